// Places the graph's nodes and routes its lines. Each node's place from top to bottom is fixed, beside its step.
// Going down, every value that is still to be used keeps a lane, and lanes and nodes make room for each other.

const LANE_GAP = 9;
const PULL_TO_CENTRE = 0.35;

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const clamp = (number, low, high) => Math.max(low, Math.min(high, number));

// Sets each item's x as near its wish as it can be, with no overlap, between left and right.
// Items that collide join into a block, which moves as one.
function spread(items, left, right) {
  items.sort((a, b) => a.wish - b.wish);
  const spare = right - left - items.reduce((sum, item) => sum + item.width, 0);
  const gap = clamp(spare / items.length, 0, LANE_GAP);
  const blocks = [];
  for (const item of items) {
    let block = { items: [item], width: item.width + gap, start: item.wish - (item.width + gap) / 2 };
    const fit = () => (block.start = clamp(block.start, left, right - block.width));
    fit();
    while (blocks.length && blocks.at(-1).start + blocks.at(-1).width > block.start) {
      const before = blocks.pop();
      const share = block.items.length / (block.items.length + before.items.length);
      block = {
        items: [...before.items, ...block.items],
        width: before.width + block.width,
        start: before.start * (1 - share) + (block.start - before.width) * share,
      };
      fit();
    }
    blocks.push(block);
  }
  for (let { items, start } of blocks) {
    for (const item of items) {
      item.x = start + (item.width + gap) / 2;
      start += item.width + gap;
    }
  }
}

// Deals the edges' inlets out again, in the order of their lanes.
function uncross(edges, lanes) {
  const inlets = edges.map((edge) => edge.inlet);
  edges.sort((a, b) => lanes.get(a.source).x - lanes.get(b.source).x);
  edges.forEach((edge, index) => (edge.inlet = inlets[index]));
}

// Nodes come top to bottom, as {x, top, bottom, width, outlet}; edges as {source, target, inlet, isLoose}.
// Outlets and inlets are offsets from a node's centre. Moves each node's x, and gives each edge its points.
function layOut(nodes, edges, left, right) {
  const incoming = Map.groupBy(edges, (edge) => edge.target);
  const outgoing = Map.groupBy(edges, (edge) => edge.source);
  const lanes = new Map();

  for (const level of Map.groupBy(nodes, (node) => Math.round(node.top)).values()) {
    for (const node of level) {
      uncross((incoming.get(node) ?? []).filter((edge) => edge.isLoose), lanes);
      const wishes = (incoming.get(node) ?? []).map((edge) => {
        const lane = lanes.get(edge.source);
        edge.points = [...lane.points];
        lane.usesLeft -= 1;
        return lane.x - edge.inlet;
      });
      node.wish = wishes.length ? mean(wishes) + PULL_TO_CENTRE * ((left + right) / 2 - mean(wishes)) : node.x;
    }
    for (const [source, lane] of lanes) {
      if (!lane.usesLeft) lanes.delete(source);
      lane.wish = lane.x;
    }
    spread([...lanes.values(), ...level], left, right);

    const [{ top }] = level;
    const bottom = Math.max(...level.map((node) => node.bottom));
    for (const lane of lanes.values()) lane.points.push([lane.x, top], [lane.x, bottom]);
    for (const node of level) {
      for (const edge of incoming.get(node) ?? []) edge.points.push([node.x + edge.inlet, top]);
      const x = node.x + node.outlet;
      const usesLeft = outgoing.get(node)?.length;
      if (usesLeft) lanes.set(node, { x, width: 0, usesLeft, points: [[x, node.bottom], [x, bottom]] });
    }
  }
}

// An SVG path that passes through each point heading straight down.
function curveThrough([start, ...rest]) {
  let [x, y] = start;
  let path = `M${x},${y}`;
  for (const [nextX, nextY] of rest) {
    const middle = (y + nextY) / 2;
    path += nextX === x ? `V${nextY}` : `C${x},${middle} ${nextX},${middle} ${nextX},${nextY}`;
    [x, y] = [nextX, nextY];
  }
  return path;
}
