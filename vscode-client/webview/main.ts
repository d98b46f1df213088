/** The side view's page. Text goes in as text nodes only, never as HTML. */

import { drawArcs, ROW } from "./arcs";
import type { Content, FromPage, ToPage } from "./messages";

const host = acquireVsCodeApi();

function send(message: FromPage): void {
  host.postMessage(message);
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function figure({ caption, diagram }: Content["figures"][number]): HTMLElement {
  const rows = diagram.bunsetsu.map((text, index) => {
    const row = element("li", "", diagram.moved.includes(index) ? element("mark", "", text) : text);
    const head = diagram.bunsetsu[diagram.heads[index] ?? -1];
    row.title = head ? `${text} → ${head}` : text;
    return row;
  });
  const tree = element("div", "tree", drawArcs(diagram), element("ol", "", ...rows));
  return element("figure", "", element("figcaption", "", caption), tree);
}

function render({ serial, message, detail, button, figures }: ToPage): HTMLElement[] {
  const parts = [element("p", button || detail ? "" : "quiet", message)];
  if (detail) parts.push(element("p", "quiet", detail));
  if (button) {
    const apply = element("button", "", button);
    apply.addEventListener("click", () => {
      send({ type: "apply", serial });
    });
    parts.push(apply);
  }
  return [...parts, element("div", "figures", ...figures.map(figure))];
}

document.body.style.setProperty("--row", `${ROW}px`);
window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  document.querySelector("main")?.replaceChildren(...render(data));
});
send({ type: "loaded" });
