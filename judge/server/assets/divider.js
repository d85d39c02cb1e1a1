// The line between the code and the results, which a pointer or the arrow keys move.
import { recall, remember } from "./page.js";

const STEP = 5;
const divider = document.querySelector(".divider");
const pane = divider.parentElement;

// `percent` is how much of the pane the results may take.
function place(percent) {
  const share = Math.round(Math.min(Math.max(percent, divider.ariaValueMin), divider.ariaValueMax));
  divider.ariaValueNow = share;
  pane.style.setProperty("--results", `${share}%`);
  remember("divider", share);
}

divider.addEventListener("pointerdown", ({ pointerId }) => divider.setPointerCapture(pointerId));
divider.addEventListener("pointermove", ({ pointerId, clientY }) => {
  const { bottom, height } = pane.getBoundingClientRect();
  if (divider.hasPointerCapture(pointerId)) place((100 * (bottom - clientY)) / height);
});
divider.addEventListener("keydown", ({ key }) => {
  const step = { ArrowUp: STEP, ArrowDown: -STEP }[key];
  if (step) place(Number(divider.ariaValueNow) + step);
});
place(recall("divider") ?? divider.ariaValueNow);
