/** Draws a tree's arcs beside a list with a bunsetsu a row, which suits a narrow side bar. */

import type { Diagram } from "./messages";

export const ROW = 26;
const WIDEST_STEP = 10;
const WIDEST_GUTTER = 70;
const ARROW = 4;

export function drawArcs({ heads, moved }: Diagram): SVGElement {
  // An arc stands one level further out than any arc that it spans. Those start below it.
  const levels = heads.map(() => 0);
  for (const [from, to] of [...heads.entries()].reverse()) {
    if (to > from) levels[from] = 1 + Math.max(0, ...levels.slice(from + 1, to));
  }
  const depth = Math.max(1, ...levels);
  const step = Math.min(WIDEST_STEP, WIDEST_GUTTER / depth);
  const right = Math.ceil(depth * step) + ARROW + 2;
  const drawing = svg("svg", {
    width: right + 1,
    height: heads.length * ROW,
    "aria-hidden": "true",
  });

  for (const [from, to] of heads.entries()) {
    if (to <= from) continue;
    const x = right - ARROW - (levels[from] ?? 0) * step;
    // Arcs leave a row just below its middle, and arrive just above.
    const [start, end] = [(from + 0.5) * ROW + 3, (to + 0.5) * ROW - 3];
    const arc = `M${right} ${start} H${x + 6} q-6 0 -6 6 V${end - 6} q0 6 6 6 H${right}`;
    const tip = `m${-ARROW} -3 l${ARROW} 3 l${-ARROW} 3`;
    const path = svg("path", { d: `${arc} ${tip}` });
    if (moved.includes(from) && !moved.includes(to)) {
      path.classList.add("moved");
      drawing.append(path);
    } else {
      drawing.prepend(path); // Under the moved phrase's arc.
    }
  }
  return drawing;
}

function svg(tag: string, attributes: Record<string, string | number>): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}
