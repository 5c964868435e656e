// <atom-report>: draws the graph's lines, and follows a value by pointer or keyboard.

const ANSWER_RING = 3;
const ARROW = 7;
const MARGIN = 6;
const SMALLEST_FIT = 0.75;
const FOLDED = ".thinking:not([open]) *";

function svg(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function unfold(element) {
  element.closest(".thinking")?.setAttribute("open", "");
}

// Every atom that can be reached from `start`, going along each edge from its `near` end to its `far` one.
function reach(start, edges, near, far) {
  const leaving = Map.groupBy(edges, (edge) => edge[near]);
  const found = new Set([start]);
  for (const id of found) leaving.get(id)?.forEach((edge) => found.add(edge[far]));
  return found;
}

class AtomReport extends HTMLElement {
  followed = null; // the atom that is lit
  held = null; // the one to go back to when the pointer leaves
  wasShown = false;

  connectedCallback() {
    this.nodes = new Map([...this.querySelectorAll(".node")].map((node) => [Number(node.dataset.atom), node]));
    if (!this.querySelector(".trace")) return; // it has no steps
    const edges = JSON.parse(this.dataset.edges)
      .map(([from, to, kind, attention, isGuess]) => ({ from, to, kind, attention, isGuess }))
      .filter((edge) => this.nodes.has(edge.from) && this.nodes.has(edge.to));
    this.uses = edges.filter((edge) => edge.kind !== "sequential");
    // Reading order gets a line only where no value makes the same trip.
    const trips = new Set(this.uses.map((edge) => `${edge.from} ${edge.to}`));
    this.edges = [...this.uses, ...edges.filter((edge) => !trips.has(`${edge.from} ${edge.to}`))];
    const entry = this.querySelector(".first-error .node") ?? this.nodesInView()[0]?.[1];
    entry?.setAttribute("tabindex", 0);

    const atomAt = (event) => {
      const id = Number(event.target.closest("[data-atom]")?.dataset.atom);
      return this.nodes.has(id) ? id : null;
    };
    this.addEventListener("pointerover", (event) => this.follow(atomAt(event) ?? this.held));
    this.addEventListener("pointerleave", () => this.follow(this.held));
    this.addEventListener("focusin", (event) => this.follow(atomAt(event) ?? this.held));
    this.addEventListener("focusout", () => this.follow(this.held));
    // A number in the text takes no focus, so its Esc arrives at the document.
    this.onEscape = ({ key }) => key === "Escape" && this.letGo();
    document.addEventListener("keydown", this.onEscape);
    this.addEventListener("keydown", (event) => this.onKey(event, atomAt(event)));
    this.addEventListener("click", (event) => {
      const step = event.target.closest("[data-go]");
      if (step) return this.goToStep(step.dataset.go);
      const note = event.target.closest("[data-find]");
      if (note) return showMark(note.closest(".row"), Number(note.dataset.find));
      this.held = atomAt(event) === this.held ? null : atomAt(event);
      this.follow(this.held);
    });

    this.resizing = new ResizeObserver(() => {
      if (!this.offsetWidth) return;
      if (!this.wasShown) this.scrollPartsToErrors();
      this.wasShown = true;
      fitLabels(this.nodesInView().map(([, node]) => node));
      this.draw();
    });
    this.resizing.observe(this.querySelector(".sheet"));
  }

  disconnectedCallback() {
    this.resizing?.disconnect();
    document.removeEventListener("keydown", this.onEscape);
  }

  // Long thinking, and the strip of steps on a phone, scroll by themselves.
  scrollPartsToErrors() {
    const key = this.querySelector('.strip [tabindex="0"]');
    if (key) key.parentElement.scrollLeft = key.offsetLeft - key.parentElement.offsetWidth / 2;
    for (const text of this.querySelectorAll(".thinking[open] .text")) {
      const slip = text.querySelector("mark.proved") ?? text.querySelector("mark");
      if (slip) text.scrollTop = slip.offsetTop - text.clientHeight / 2;
    }
  }

  nodesInView() {
    return [...this.nodes].filter(([, node]) => !node.matches(FOLDED));
  }

  draw() {
    const lines = this.querySelector(".lines");
    if (!lines) return;
    for (const node of this.nodes.values()) node.style.translate = "";
    const origin = lines.getBoundingClientRect();
    const column = this.querySelector(".atoms").getBoundingClientRect();
    const boxes = new Map(this.nodesInView().map(([id, node]) => [id, measure(node, origin)]));
    for (const row of this.querySelectorAll(`.row:not(.problem, ${FOLDED})`)) {
      const stack = [...row.querySelectorAll(".node")].map((node) => boxes.get(Number(node.dataset.atom)));
      levelWithText(stack, row, origin);
    }
    for (const edge of this.edges) {
      edge.source = boxes.get(edge.from);
      edge.target = boxes.get(edge.to);
    }
    const downward = (edge) => edge.source?.bottom < edge.target?.top;
    const routed = this.uses.filter(downward);
    for (const edges of Map.groupBy(routed, (edge) => edge.to).values()) placeInlets(edges);
    layOut([...boxes.values()], routed, column.left - origin.left + MARGIN, origin.width - MARGIN);

    for (const { node, x, top, resting } of boxes.values()) node.style.translate = `${x - resting.x}px ${top - resting.top}px`;
    lines.replaceChildren();
    for (const edge of this.edges.filter(downward)) edge.line = drawEdge(lines, edge);
    this.follow(this.followed);
  }

  follow(id) {
    // The caption has one place on the screen, so only one report of a page follows a value at a time.
    if (id !== null) document.querySelectorAll("atom-report.tracing").forEach((other) => other !== this && other.letGo());
    this.followed = id;
    const upstream = id === null ? new Set() : reach(id, this.uses, "to", "from");
    const downstream = id === null ? new Set() : reach(id, this.uses, "from", "to");
    const sources = new Set(this.uses.filter((edge) => edge.to === id).map((edge) => edge.from));
    this.classList.toggle("tracing", id !== null);
    for (const element of this.querySelectorAll("[data-atom]")) {
      const atom = Number(element.dataset.atom);
      element.classList.toggle("lit", atom === id);
      element.classList.toggle("source", sources.has(atom));
      element.classList.toggle("related", upstream.has(atom) || downstream.has(atom));
    }
    for (const { from, to, line } of this.uses) {
      line?.classList.toggle("lit", from === id || to === id);
      line?.classList.toggle("related", upstream.has(to) || downstream.has(from));
    }
    this.querySelector(".trace").textContent = this.nodes.get(id)?.getAttribute("aria-label") ?? "";
  }

  letGo() {
    this.held = null;
    if (this.followed !== null) this.follow(null);
  }

  onKey(event, id) {
    if (id === null || event.altKey || event.ctrlKey || event.metaKey) return;
    const order = this.nodesInView().map(([id]) => id);
    const moves = {
      ArrowUp: order[order.indexOf(id) - 1],
      ArrowDown: order[order.indexOf(id) + 1],
      ArrowLeft: this.uses.find((edge) => edge.to === id)?.from,
      ArrowRight: this.uses.find((edge) => edge.from === id)?.to,
      Home: order[0],
      End: order.at(-1),
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    this.focusNode(this.nodes.get(moves[event.key]));
  }

  goToStep(number) {
    const row = this.querySelector(`[data-step="${number}"]`);
    unfold(row);
    this.focusNode(row.querySelector(".node"));
    (row.querySelector(".thinking .text mark") ?? row).scrollIntoView({ block: "center" });
  }

  // The whole graph is one stop for the Tab key.
  focusNode(node) {
    if (!node) return;
    this.querySelector('.node[tabindex="0"]')?.setAttribute("tabindex", -1);
    node.tabIndex = 0;
    unfold(node);
    node.focus();
  }
}

// Brings the underlined part of a row's text that starts at an offset into view.
function showMark(row, offset) {
  row.querySelector("mark.found")?.classList.remove("found");
  const mark = [...row.querySelectorAll(".text mark")].find((each) => Number(each.dataset.end) > offset);
  mark?.classList.add("found");
  (mark ?? row).scrollIntoView({ block: "center" });
}

// No label is cut off, as half a formula reads as another formula. Nodes are measured together, to lay out seldom.
function fitLabels(nodes) {
  const isCut = (node) => node.scrollWidth > node.clientWidth;
  for (const node of nodes) {
    node.classList.remove("stub");
    node.style.removeProperty("--fit");
  }
  const wide = nodes.filter(isCut).map((node) => [node, (node.clientWidth - 4 * MARGIN) / node.scrollWidth]);
  for (const [node, fit] of wide) node.style.setProperty("--fit", Math.max(SMALLEST_FIT, fit));
  for (const [node] of wide.filter(([node]) => isCut(node))) node.classList.add("stub");
}

// How far a part of a node's label is from the node's centre, or null if that part is not shown.
function offsetOf(part, node) {
  const inner = part?.getBoundingClientRect();
  if (!inner?.width) return null;
  const outer = node.getBoundingClientRect();
  const limit = outer.width / 2 - 10;
  return clamp(inner.left + inner.width / 2 - outer.left - outer.width / 2, -limit, limit);
}

function measure(node, origin) {
  const { left, top, width, height } = node.getBoundingClientRect();
  const resting = { x: left + width / 2 - origin.left, top: top - origin.top };
  const outlet = node.matches(".computation") ? offsetOf(node.querySelector(".label b"), node) : 0;
  return { node, resting, ...resting, bottom: resting.top + height, height, width: width + MARGIN, outlet: outlet ?? 0 };
}

// Moves each of a step's nodes towards the line of text that it stands for, as far as the others allow.
function levelWithText(stack, row, origin) {
  const lines = [...row.querySelectorAll(".text [data-start]")];
  const cell = row.querySelector(".atoms");
  const { paddingTop, rowGap } = getComputedStyle(cell);
  const [padding, gap] = [paddingTop, rowGap].map(parseFloat);
  let ceiling = cell.getBoundingClientRect().top - origin.top + padding;
  let floor = cell.getBoundingClientRect().bottom - origin.top - padding;
  for (const box of stack) {
    const line = lines.findLast((line) => Number(line.dataset.start) <= Number(box.node.dataset.start)) ?? lines[0];
    const { top, height } = (line ?? cell).getBoundingClientRect();
    box.top = Math.max(ceiling, top - origin.top + (height - box.height) / 2);
    ceiling = box.top + box.height + gap;
  }
  for (const box of stack.toReversed()) {
    box.bottom = Math.min(floor, box.top + box.height);
    box.top = box.bottom - box.height;
    floor = box.top - gap;
  }
}

// A line ends on the operand that it carries. Lines with no operand in view share the node's width.
function placeInlets(edges) {
  const { node, width } = edges[0].target;
  const operands = [...node.querySelectorAll("[data-atom]")];
  edges.forEach((edge, index) => {
    const found = operands.findIndex((operand) => Number(operand.dataset.atom) === edge.from);
    const operand = found < 0 ? null : operands.splice(found, 1)[0];
    const offset = offsetOf(operand, node);
    edge.isLoose = offset === null;
    edge.inlet = offset ?? width * ((index + 1) / (edges.length + 1) - 0.5);
  });
}

function drawEdge(lines, { source, target, kind, attention, isGuess, points }) {
  const isUse = kind !== "sequential";
  const route = isUse ? points : [[source.x - source.width / 2 + 10, source.bottom], [target.x - target.width / 2 + 10, target.top]];
  const [x, top] = route.at(-1);
  const y = target.node.matches(".answer") ? top - ANSWER_RING : top;
  const fault = isUse && ["refuted", "suspect", "inherited"].find((state) => source.node.classList.contains(state));
  const line = svg(lines, "g", { class: fault ? `${kind} from-${fault}` : kind });
  svg(line, "path", { class: "wire", d: curveThrough([...route.slice(0, -1), [x, y - ARROW], [x, y - 2]]) });
  line.classList.toggle("guessed", isGuess);
  if (isGuess) svg(line, "circle", { cx: x, cy: y - 4, r: 2.5 });
  else if (isUse) svg(line, "path", { d: `M${x - 3},${y - 5.5}l3,4l3,-4` });
  if (attention !== null) {
    line.classList.add("weighted");
    line.style.setProperty("--attention", attention);
    const label = svg(line, "text", { x: isUse ? x : x - 5, y: y - 9, "text-anchor": isUse ? "middle" : "end" });
    label.textContent = `${Math.round(attention * 100)}%`;
  }
  return line;
}

customElements.define("atom-report", AtomReport);

// In a notebook, the frame takes the height of the report.
if (window.frameElement) {
  document.documentElement.classList.add("framed");
  new ResizeObserver(() => (frameElement.style.height = `${document.body.offsetHeight + 1}px`)).observe(document.body);
}
