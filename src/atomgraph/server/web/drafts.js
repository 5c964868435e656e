// Examples and drafts, each a chip that holds its text. Nothing that was typed is ever replaced without a way back.

const STORAGE_KEY = "atomgraph-drafts-1";

const texts = document.getElementById("texts");
const undoBar = document.getElementById("undo");
const undoable = []; // {message, undo}, the latest last

const chips = () => [...texts.querySelectorAll("[data-text]")];
const openChip = () => texts.querySelector('[aria-pressed="true"]');
const exampleTexts = () => chips().filter((chip) => !chip.matches(".draft")).map((chip) => JSON.parse(chip.dataset.text));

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

// Typing over an example starts a draft.
function keepDraft(text) {
  const chip = openChip().matches(".draft") ? openChip() : addDraft("");
  chip.dataset.text = JSON.stringify(text);
  select(chip);
}

// Puts back the drafts from before a reload, and gives the chip that was open.
function restoreDrafts() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
    saved.drafts.forEach(addDraft);
    return chips()[saved.open] ?? chips()[0];
  } catch {
    return chips()[0];
  }
}

function showUndo() {
  undoBar.hidden = !undoable.length;
  undoBar.firstElementChild.textContent = undoable.at(-1)?.message ?? "";
}

function offerUndo(message, undo) {
  undoable.push({ message, undo });
  showUndo();
}

function forgetUndo() {
  undoable.length = 0;
  showUndo();
}

const [undoButton, dismissButton] = undoBar.querySelectorAll("button");
undoButton.addEventListener("click", () => {
  undoable.pop().undo();
  showUndo();
});
dismissButton.addEventListener("click", forgetUndo);
