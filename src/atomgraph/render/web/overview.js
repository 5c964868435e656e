// The overview: closing a row without losing one's place, and listing the rows behind a figure.

const chosen = document.querySelector(".chosen");
let chooser; // the figure whose rows are listed

// An open row can be taller than the screen. Its heading stays where it was seen, or else comes into view.
function closeRow(row) {
  const heading = row.querySelector("summary");
  const { top } = heading.getBoundingClientRect();
  row.open = false;
  scrollBy(0, heading.getBoundingClientRect().top - Math.max(top, chosen.offsetHeight));
  heading.focus({ preventScroll: true });
}

// With no figure, every row is listed again.
function listRowsOf(figure) {
  const { topic, group, count, title } = figure?.dataset ?? {};
  const entries = [...document.querySelectorAll(".entry")];
  for (const entry of entries) {
    const belongs = JSON.parse(entry.dataset.topics).includes(topic) && [undefined, entry.dataset.group].includes(group);
    entry.hidden = Boolean(figure) && !belongs;
  }
  for (const section of document.querySelectorAll(".rows")) {
    section.hidden = Boolean(figure) && !section.querySelector(".entry:not([hidden])");
    section.querySelector(".more")?.toggleAttribute("open", Boolean(figure));
  }
  const listed = entries.filter((entry) => !entry.hidden).length;
  chosen.hidden = !figure;
  chosen.firstElementChild.textContent = `${title}: ${listed} of ${Number(count).toLocaleString("en")} listed`;
  document.body.style.setProperty("--pinned", `${chosen.offsetHeight}px`);
  if (figure) scrollBy(0, chosen.previousElementSibling.getBoundingClientRect().bottom);
  (figure ? chosen : chooser).focus();
  chooser = figure;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const figure = target.closest("[data-topic]");
  if (figure) listRowsOf(figure);
  else if (target.matches(".chosen button")) listRowsOf(null);
  else if (target.matches(".close") || target.closest(".entry[open] > summary")) {
    event.preventDefault();
    closeRow(target.closest("details"));
  }
});
