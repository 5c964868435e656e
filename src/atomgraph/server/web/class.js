// The table of a class. The chosen pupil's editor and report open under their row, and stay put as results arrive.

class ClassTable {
  pupils = [];
  chosen = null; // a pupil
  marked = null; // the service's last reply, and the pupils that it was for

  // `onChange` is called whenever a pupil is edited, added or removed.
  constructor(element, onChange) {
    Object.assign(this, { element, onChange });
    this.opened = element.querySelector("#opened");
    this.fields = [...this.opened.querySelectorAll("[data-part]")];
    this.saveButton = element.querySelector("#save");
    element.addEventListener("click", (event) => this.onClick(event));
    this.opened.addEventListener("input", ({ target }) => {
      if (!target.dataset.part) return;
      this.chosen[target.dataset.part] = target.value;
      if (target.dataset.part === "solution") this.chosen.error = "";
      onChange();
    });
  }

  // With no lesson, the table is hidden.
  open(lesson) {
    this.element.hidden = !lesson;
    this.pupils = lesson?.pupils ?? [];
    this.marked = null;
    this.fileName = lesson?.fileName;
    this.element.querySelector("#source").textContent = lesson?.notice ?? "";
    this.element.querySelector("header").replaceChildren();
    this.rows().forEach((row) => row.remove());
    this.choose(null);
  }

  rows() {
    return [...this.element.querySelectorAll(".pupil")];
  }

  rowOf(pupil) {
    return this.element.querySelector(`.pupil[data-pupil="${this.marked?.pupils.indexOf(pupil)}"]`);
  }

  // The service has escaped the user's text.
  show(reply) {
    const { top, bottom } = this.opened.getBoundingClientRect();
    const focused = this.marked?.pupils[document.activeElement.closest(".pupil")?.dataset.pupil];
    this.marked = { ...reply, pupils: [...this.pupils] };

    const header = this.element.querySelector("header");
    const folds = new Map([...header.querySelectorAll(".shared")].map((fold) => [fold.dataset.name, fold.open]));
    header.innerHTML = reply.html;
    for (const fold of header.querySelectorAll(".shared")) fold.open = folds.get(fold.dataset.name) ?? fold.open;

    // The rows go round the editor, which would lose the caret if it were moved.
    this.rows().forEach((row) => row.remove());
    this.opened.insertAdjacentHTML("afterend", reply.rows);
    this.opened.before(...this.rows().slice(0, this.pupils.indexOf(this.chosen) + 1));
    this.showReport();
    this.rowOf(focused)?.querySelector("button").focus({ preventScroll: true });
    if (bottom > 0 && top < innerHeight) scrollBy(0, this.opened.getBoundingClientRect().top - top);
  }

  showReport() {
    const chosenRow = this.rowOf(this.chosen);
    for (const row of this.rows()) row.querySelector("button").setAttribute("aria-expanded", row === chosenRow);
    this.opened.querySelector("#pupil-report").innerHTML = this.marked?.reports[chosenRow?.dataset.pupil] ?? "";
  }

  choose(pupil) {
    this.chosen = pupil;
    this.opened.hidden = !pupil;
    for (const field of this.fields) {
      field.value = pupil?.[field.dataset.part] ?? "";
      field.parentElement.hidden = (pupil?.[field.dataset.part] ?? null) === null; // the class's applies
    }
    if (pupil) (this.rowOf(pupil) ?? this.rows().at(-1))?.after(this.opened);
    this.showReport();
  }

  onClick({ target, detail }) {
    const link = target.closest("[data-pupil]");
    if (detail > 1) return; // a double click is one click
    if (link) this.follow(link);
    else if (target === this.saveButton) this.save();
    else if (target.id === "add-pupil") this.add();
    else if (target.id === "remove-pupil") this.remove(this.chosen);
  }

  // A pupil's row opens or closes where it stands. A name among the shared mistakes leads to its row.
  follow(link) {
    const pupil = this.marked.pupils[link.dataset.pupil];
    const row = this.rowOf(pupil);
    if (!row) return;
    const { top } = row.getBoundingClientRect();
    this.choose(link === row && pupil === this.chosen ? null : pupil);
    scrollBy(0, row.getBoundingClientRect().top - top);
    if (this.chosen && (link !== row || top > innerHeight * 0.6)) row.scrollIntoView();
    row.querySelector("button").focus({ preventScroll: true });
  }

  add() {
    const { problem = null, reference = null } = this.pupils.at(-1) ?? {};
    this.pupils.push({ name: "", solution: "", problem, reference });
    this.choose(this.pupils.at(-1));
    this.fields[0].focus();
    this.onChange();
  }

  remove(pupil) {
    const index = this.pupils.indexOf(pupil);
    this.pupils.splice(index, 1);
    this.rowOf(pupil)?.remove();
    this.choose(null);
    this.onChange();
    offerUndo(`${pupil.name || "A pupil"} was removed.`, () => {
      this.pupils.splice(index, 0, pupil);
      this.onChange();
    });
  }

  save() {
    // Without a byte-order mark, Excel misreads names and signs that are not ASCII.
    const href = URL.createObjectURL(new Blob(["\ufeff", this.marked.sheet], { type: "text/csv" }));
    const download = `${(this.fileName ?? "class").replace(/\.\w+$/, "")}-marked.csv`;
    Object.assign(document.createElement("a"), { href, download }).click();
    URL.revokeObjectURL(href);
  }
}
