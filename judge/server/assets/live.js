// What every live page does. Each one also works with scripts off.
import "./account.js";
import "./clock.js";
import "./news.js";
import "./forms.js";
import "./stream.js";

// After the first tap, another button may have moved under the finger.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && button.form && !("repeat" in button.form.dataset)) event.preventDefault();
});

// A phone's keyboard pans the page, and would take the bar out of view with it.
const bar = document.querySelector(".bar");
for (const type of bar ? ["scroll", "resize"] : []) {
  visualViewport.addEventListener(type, () => {
    const isZoomed = visualViewport.scale > 1.01;
    bar.style.top = `${isZoomed ? 0 : visualViewport.offsetTop}px`;
  });
}
// So that a link within the page does not end up under the bar.
if (bar) new ResizeObserver(() => document.documentElement.style.setProperty("--bar", `${bar.offsetHeight}px`)).observe(bar);
