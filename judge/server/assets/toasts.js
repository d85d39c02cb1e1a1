// Says how sending a form went, at the foot of the window. Each form has one line.
import { page } from "./page.js";

const DONE_MS = 5000;
const shelf = Object.assign(document.createElement("div"), { className: "toasts", role: "status" });
document.body.append(shelf);
const lines = new WeakMap();

// `tone` is "busy", "done" or "failed". With no text, the line goes. With `href`, the text is a link.
export function toast(form, text, tone, [label, press] = [page.close], href) {
  lines.get(form)?.remove();
  if (!text) return;
  const line = Object.assign(document.createElement("p"), { className: tone });
  const button = Object.assign(document.createElement("button"), { textContent: label, onclick: press ?? (() => line.remove()) });
  const words = Object.assign(document.createElement(href ? "a" : "span"), { textContent: text }, href && { href });
  line.append(words, button);
  shelf.append(line);
  lines.set(form, line);
  if (tone === "done") setTimeout(() => line.remove(), DONE_MS);
}
