// The playground: verifies the form's text again whenever typing pauses.

const PAUSE_MS = 200;

const form = document.querySelector(".editor");
const solutions = document.getElementById("solutions");
const results = document.getElementById("results");
const fault = document.getElementById("fault");
const examples = [...form.querySelectorAll("[data-example]")];

let shown = 0;
let timer;
let latest;

function addSolution(text) {
  solutions.append(document.getElementById("solution").content.cloneNode(true));
  const field = solutions.lastElementChild.querySelector("textarea");
  field.value = text;
  return field;
}

function markExample(chosen) {
  for (const button of examples) button.setAttribute("aria-pressed", button === chosen);
}

function openExample(button) {
  const example = JSON.parse(button.dataset.example);
  form.elements.problem.value = example.problem;
  form.elements.reference.value = example.reference ?? "";
  solutions.replaceChildren();
  example.solutions.forEach(addSolution);
  markExample(button);
  shown = 0;
  refresh();
}

function show(index) {
  shown = index;
  results.querySelectorAll("atom-report").forEach((report, at) => (report.hidden = at !== index));
  for (const button of results.querySelectorAll("[data-show]")) {
    button.setAttribute("aria-pressed", Number(button.dataset.show) === index);
  }
}

async function fetchResults(signal) {
  const { problem, reference, token } = form.elements;
  const response = await fetch("playground", {
    method: "POST",
    signal,
    headers: { "Content-Type": "application/json", ...(token.value && { Authorization: `Bearer ${token.value}` }) },
    body: JSON.stringify({
      problem: problem.value,
      solutions: [...solutions.querySelectorAll("textarea")].map((field) => field.value),
      reference: reference.value.trim() || null,
    }),
  }).catch(() => Promise.reject(new Error("The service does not answer. Is it still running?")));
  if (response.status === 401) {
    document.getElementById("token").hidden = false;
    throw new Error("This service needs its token. Enter it in the form.");
  }
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.detail);
  return reply.html;
}

async function refresh() {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  try {
    const html = await fetchResults(signal);
    const hadAttention = Boolean(results.querySelector(".attention :checked"));
    results.innerHTML = html; // the service has escaped every user's word
    results.querySelectorAll(".attention input").forEach((box) => (box.checked = hadAttention));
    show(shown);
    fault.hidden = true;
  } catch (error) {
    if (signal.aborted) return;
    fault.textContent = error.message;
    fault.hidden = false;
  }
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  markExample(null);
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
});
form.addEventListener("click", ({ target }) => {
  if (target.dataset.example) return openExample(target);
  if (target.id === "add") addSolution("").focus();
  else if (target.matches(".remove")) {
    target.parentElement.remove();
    shown = 0;
  } else return;
  markExample(null);
  refresh();
});
solutions.addEventListener("focusin", ({ target }) => show([...solutions.children].indexOf(target.closest(".solution"))));
results.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-show]");
  if (button) show(Number(button.dataset.show));
});

openExample(examples[0]);
