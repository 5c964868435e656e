// The playground: verifies the form's text again whenever typing pauses.

const PAUSE_MS = 200;
const PATIENCE_MS = 5000;
const EMPTY = { problem: "", solutions: [""], reference: "" };

const form = document.querySelector("form");
const [solutions, results, output, status, fault, importFault] = ["solutions", "results", "output", "status", "fault", "import-fault"].map(
  (id) => document.getElementById(id),
);
const { problem, reference, table } = form.elements;
const fileInput = form.querySelector("[type=file]");
const classTable = new ClassTable(document.querySelector(".classroom"), onChange);

// What the open text holds beside the form's fields: `lesson` if it is a class, `isNoClass` if it only looks
// like one, and `hasBorrowedReference` while the reference is still an example's.
let extras = {};
let pause;
let request;

// The form.

function formText() {
  const fields = [...solutions.querySelectorAll("textarea")];
  return { ...extras, problem: problem.value, solutions: fields.map((field) => field.value), reference: reference.value };
}

function addSolution(text) {
  solutions.append(document.getElementById("solution").content.cloneNode(true));
  const field = solutions.lastElementChild.querySelector("textarea");
  field.value = text;
  return field;
}

function removeSolution(solution) {
  const index = [...solutions.children].indexOf(solution);
  solution.remove();
  onChange();
  offerUndo(`Solution ${index + 1} was removed.`, () => {
    solutions.insertBefore(solution, solutions.children[index] ?? null);
    onChange();
  });
}

// An example's reference is no answer to another problem.
function dropBorrowedReference() {
  const borrowed = reference.value;
  if (!extras.hasBorrowedReference) return;
  extras.hasBorrowedReference = false;
  reference.value = "";
  offerUndo("The example’s reference was removed.", () => {
    reference.value ||= borrowed;
    onChange();
  });
}

function openText(chip, changes = {}) {
  const text = { ...JSON.parse(chip.dataset.text), ...changes };
  const hasBorrowedReference = chip.matches(".draft") ? text.hasBorrowedReference : Boolean(text.reference);
  extras = { lesson: text.lesson, isNoClass: text.isNoClass, hasBorrowedReference };
  problem.value = text.problem;
  reference.value = text.reference ?? "";
  solutions.replaceChildren();
  text.solutions.forEach(addSolution);
  solutions.hidden = document.getElementById("add").hidden = results.hidden = Boolean(text.lesson);
  classTable.open(text.lesson);
  forgetUndo();
  select(chip);
  if (chip.matches(".draft")) keepDraft(formText());
  return refresh();
}

function clear() {
  const isEmpty = (text) => !text.lesson && !(text.problem + text.solutions.join("") + (text.reference ?? ""));
  openText(chips().find((chip) => isEmpty(JSON.parse(chip.dataset.text))) ?? addDraft(JSON.stringify(EMPTY)), EMPTY);
  problem.focus();
}

// A class.

// Whether a problem is left over from an example, and is not the one that the pupils worked on.
function isLeftOver(text, pupils) {
  const numbersIn = (words) => words.match(/\d+/g) ?? [];
  const used = new Set(pupils.flatMap((pupil) => numbersIn(pupil.solution)));
  const given = numbersIn(text);
  return exampleTexts().some((example) => example.problem === text) && given.filter((n) => used.has(n)).length <= (given.length * 2) / 3;
}

// It opens as a new draft, so what was in the form stays in the old one.
async function openClass({ lesson: { solutions: pupils, headings, ...read }, notice }, fileName) {
  const bringsProblem = read.problem || pupils.some((pupil) => pupil.problem);
  const keepsForm = bringsProblem ? read.problem === problem.value : !isLeftOver(problem.value, pupils);
  const typed = keepsForm ? formText() : EMPTY;
  const text = {
    ...EMPTY,
    problem: read.problem || typed.problem,
    reference: read.reference ?? typed.reference,
    hasBorrowedReference: !read.reference && typed.hasBorrowedReference,
    lesson: { pupils, headings, notice, fileName },
  };
  await openText(addDraft(JSON.stringify(text)));
  if (output.offsetTop > form.offsetTop + form.offsetHeight) output.scrollIntoView(); // as on a phone
}

async function importClass(blob) {
  importFault.textContent = "";
  try {
    openClass(await readTable(blob), blob.name);
    if (!blob.name) table.value = "";
  } catch (error) {
    importFault.textContent = error.message;
    importFault.scrollIntoView({ block: "nearest" });
  }
}

// Results.

function show(index) {
  results.querySelectorAll("atom-report").forEach((report, at) => (report.hidden = at !== index));
  for (const button of results.querySelectorAll("[data-show]")) {
    button.setAttribute("aria-pressed", Number(button.dataset.show) === index);
  }
}

// -1 unless the caret is in a solution.
const solutionInFocus = () => [...solutions.children].indexOf(document.activeElement.closest(".solution"));

// `state` is a verdict, "marked" for a class, "waiting" or "failed". Under the last two, results are out of date.
function setStatus(state, text) {
  status.className = state;
  status.firstElementChild.textContent = text;
  output.setAttribute("aria-busy", state === "waiting");
  fault.hidden = state !== "failed";
  classTable.saveButton.disabled = state !== "marked";
}

async function checkSolutions(asked, signal) {
  const reply = await post("playground", { ...asked, solutions: formText().solutions, is_no_class: Boolean(extras.isNoClass) }, signal);
  if (reply.lesson) {
    const asTyped = openChip();
    openClass(reply);
    return offerUndo(`Read as a class of ${reply.lesson.solutions.length}.`, () => openText(asTyped, { isNoClass: true }));
  }
  const hadAttention = Boolean(results.querySelector(".attention :checked"));
  results.innerHTML = reply.html; // the service has escaped the user's text
  results.querySelectorAll(".attention input").forEach((box) => (box.checked = hadAttention));
  show(solutionInFocus() < 0 ? reply.first : solutionInFocus());
  setStatus(reply.verdict, reply.summary);
}

async function checkClass(asked, signal) {
  const { pupils, headings } = extras.lesson;
  const reply = await post("playground/class", { ...asked, solutions: pupils, headings }, signal);
  setStatus("marked", reply.summary);
  classTable.show(reply);
}

async function refresh() {
  clearTimeout(pause);
  request?.abort();
  const { signal } = (request = new AbortController());
  setStatus("waiting", "Checking…");
  const patience = setTimeout(() => setStatus("waiting", "Still waiting for the service…"), PATIENCE_MS);
  try {
    const asked = { problem: problem.value, reference: reference.value.trim() || null };
    await (extras.lesson ? checkClass : checkSolutions)(asked, signal);
  } catch (error) {
    if (signal.aborted) return;
    fault.firstElementChild.textContent = error.message;
    setStatus("failed", "Not checked");
  } finally {
    clearTimeout(patience);
  }
}

function refreshSoon() {
  request?.abort();
  clearTimeout(pause);
  setStatus("waiting", "Checking…");
  pause = setTimeout(refresh, PAUSE_MS);
}

function onChange() {
  keepDraft(formText());
  refreshSoon();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target, inputType }) => {
  if (target === fileInput) return;
  if (target === table) return inputType?.startsWith("insertFrom") && importClass(new Blob([table.value]));
  if (target.name === "token") return refreshSoon();
  if (target === problem) dropBorrowedReference();
  if (target === reference) extras.hasBorrowedReference = false;
  onChange();
});
form.addEventListener("click", ({ target, detail }) => {
  if (detail > 1) return; // the first click may have moved another button under the pointer
  if (target.dataset.text) openText(target);
  else if (target.matches(".remove")) removeSolution(target.parentElement);
  else if (target.id === "clear") clear();
  else if (target.id === "choose-file") fileInput.click();
  else if (target.id === "read-table") importClass(new Blob([table.value]));
  else if (target.id === "add") {
    addSolution("").focus();
    onChange();
  }
});
fileInput.addEventListener("change", async () => {
  if (fileInput.files.length) await importClass(fileInput.files[0]);
  fileInput.value = ""; // so that the same file, once mended, can be chosen again
});
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  importClass(event.dataTransfer.files[0]);
});
solutions.addEventListener("focusin", () => results.querySelectorAll("atom-report")[solutionInFocus()] && show(solutionInFocus()));
results.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-show]");
  if (button) show(Number(button.dataset.show));
});
status.querySelector("button").addEventListener("click", () => output.scrollIntoView());
fault.querySelector("button").addEventListener("click", refresh);

openText(restoreDrafts());
