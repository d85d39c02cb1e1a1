// Says how sending a form went, at the foot of the window. Each form has one line.
import { page } from "./page.js";

const DONE_MS = 5000;
const shelf = Object.assign(document.createElement("div"), { className: "toasts", role: "status" });
document.body.append(shelf);
const lines = new WeakMap();

// `tone` is "busy", "done" or "failed". With no text, the line goes.
export function toast(form, text, tone, [label, press] = [page.close]) {
  lines.get(form)?.remove();
  if (!text) return;
  const line = Object.assign(document.createElement("p"), { className: tone });
  const button = Object.assign(document.createElement("button"), { textContent: label, onclick: press ?? (() => line.remove()) });
  line.append(Object.assign(document.createElement("span"), { textContent: text }), button);
  shelf.append(line);
  lines.set(form, line);
  if (tone === "done") setTimeout(() => line.remove(), DONE_MS);
}
