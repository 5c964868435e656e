// The playground: verifies the form's text again whenever typing pauses.

const PAUSE_MS = 200;
const PATIENCE_MS = 5000;
const STORAGE_KEY = "atomgraph-drafts-1";

const form = document.querySelector(".editor");
const [solutions, texts, results, status, fault] = ["solutions", "texts", "results", "status", "fault"].map((id) =>
  document.getElementById(id),
);

let pause;
let request;

// Drafts. Typing over an example starts one, so nothing that was typed is ever replaced.

const chips = () => [...texts.querySelectorAll("[data-text]")];
const openChip = () => texts.querySelector('[aria-pressed="true"]');

function formText() {
  return {
    problem: form.elements.problem.value,
    solutions: [...solutions.querySelectorAll("textarea")].map((field) => field.value),
    reference: form.elements.reference.value,
  };
}

function addSolution(text) {
  solutions.append(document.getElementById("solution").content.cloneNode(true));
  const field = solutions.lastElementChild.querySelector("textarea");
  field.value = text;
  return field;
}

function addDraft(json) {
  const chip = texts.appendChild(document.createElement("button"));
  Object.assign(chip, { type: "button", className: "draft" });
  chip.textContent = `Your draft ${texts.querySelectorAll(".draft").length}`;
  chip.dataset.text = json;
  return chip;
}

function select(chosen) {
  for (const chip of chips()) chip.setAttribute("aria-pressed", chip === chosen);
  const drafts = [...texts.querySelectorAll(".draft")].map((chip) => chip.dataset.text);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ drafts, open: chips().indexOf(chosen) }));
  } catch {
    // Storage is full or switched off, so drafts last only until the page is left.
  }
}

function keepDraft() {
  const chip = openChip().matches(".draft") ? openChip() : addDraft("");
  chip.dataset.text = JSON.stringify(formText());
  select(chip);
}

function savedDrafts() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}

function openText(chip) {
  const text = JSON.parse(chip.dataset.text);
  form.elements.problem.value = text.problem;
  form.elements.reference.value = text.reference ?? "";
  solutions.replaceChildren();
  text.solutions.forEach(addSolution);
  select(chip);
  refresh();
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

// `state` is a verdict, "waiting" or "failed". Results are current only under a verdict.
function setStatus(state, text) {
  status.className = state;
  status.firstElementChild.textContent = text;
  results.setAttribute("aria-busy", state === "waiting");
  fault.hidden = state !== "failed";
}

async function fetchResults(signal) {
  const token = form.elements.token.value.trim();
  const text = formText();
  // A header holds bytes, each written as one character.
  const tokenBytes = String.fromCharCode(...new TextEncoder().encode(token));
  const response = await fetch("playground", {
    method: "POST",
    signal,
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${tokenBytes}` }) },
    body: JSON.stringify({ ...text, reference: text.reference.trim() || null }),
  }).catch(() => Promise.reject(new Error("The service does not answer. Is it still running?")));
  if (response.status === 401) {
    document.getElementById("token").hidden = false;
    throw new Error(token ? "That token is wrong." : "This service needs its token. Enter it in the form.");
  }
  const reply = await response.json().catch(() => ({}));
  if (response.ok && reply.html) return reply;
  throw new Error(reply.detail ?? `The reply (HTTP ${response.status}) is not AtomGraph's. It may be down, behind a proxy.`);
}

async function refresh() {
  clearTimeout(pause);
  request?.abort();
  const { signal } = (request = new AbortController());
  setStatus("waiting", "Checking…");
  const patience = setTimeout(() => setStatus("waiting", "Still waiting for the service…"), PATIENCE_MS);
  try {
    const reply = await fetchResults(signal);
    const hadAttention = Boolean(results.querySelector(".attention :checked"));
    results.innerHTML = reply.html; // the service has escaped the user's text
    results.querySelectorAll(".attention input").forEach((box) => (box.checked = hadAttention));
    show(solutionInFocus() < 0 ? reply.first : solutionInFocus());
    setStatus(reply.verdict, reply.summary);
  } catch (error) {
    if (signal.aborted) return;
    fault.firstElementChild.textContent = error.message;
    setStatus("failed", "Not checked");
  } finally {
    clearTimeout(patience);
  }
}

function onEdit() {
  request?.abort();
  clearTimeout(pause);
  setStatus("waiting", "Checking…");
  pause = setTimeout(refresh, PAUSE_MS);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  if (target.name !== "token") keepDraft();
  onEdit();
});
form.addEventListener("click", ({ target }) => {
  if (target.dataset.text) return openText(target);
  if (target.id === "add") addSolution("").focus();
  else if (target.matches(".remove")) target.parentElement.remove();
  else return;
  keepDraft();
  onEdit();
});
solutions.addEventListener("focusin", () => results.querySelectorAll("atom-report")[solutionInFocus()] && show(solutionInFocus()));
results.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-show]");
  if (button) show(Number(button.dataset.show));
});
status.querySelector("button").addEventListener("click", () => results.scrollIntoView());
fault.querySelector("button").addEventListener("click", refresh);

const saved = savedDrafts();
saved?.drafts.forEach(addDraft);
openText(chips()[saved?.open] ?? chips()[0]);
