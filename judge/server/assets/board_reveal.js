// The organiser's keys for the reveal. Each press is one step, and they are sent one at a time.
const form = document.getElementById("reveal");
const headline = document.getElementById("headline");
const KEYS = { " ": "next", ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
// A press that has waited this long was made only because the one before seemed to do nothing.
const STALE_MS = 2000;
let presses = [];

const isBusy = () => "ownBusy" in form.dataset;

function sendNext() {
  presses = presses.filter(({ at }) => performance.now() - at < STALE_MS);
  if (presses.length && !isBusy()) form.requestSubmit(presses.shift().button);
}

function press(button) {
  const isCut = document.documentElement.dataset.connection === "offline";
  if (isCut && isBusy()) return;
  presses.push({ button, at: performance.now() });
  sendNext();
}

function buttonFor(event) {
  const isOurs = "reveal" in headline.dataset && !document.querySelector("dialog[open]");
  if (!isOurs || event.altKey || event.ctrlKey || event.metaKey || !(event.key in KEYS)) return null;
  event.preventDefault();
  return document.getElementById(`reveal-${KEYS[event.key]}`);
}

if (form) {
  document.addEventListener("keydown", (event) => {
    const button = buttonFor(event);
    if (button?.offsetParent && !event.repeat) press(button);
  });
  // Otherwise Space would also press whichever button has the focus.
  document.addEventListener("keyup", buttonFor);
  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    press(button);
  });
  // Stepping back from the final standings freezes them again, and ends the presentation round.
  form.addEventListener("live:sending", ({ detail }) => {
    if (headline.dataset.reveal === "over" && detail.data.has("back")) detail.data.set("ask", "");
  });
  document.addEventListener("live:connection", ({ detail }) => detail === "offline" && (presses = []));
  new MutationObserver(sendNext).observe(form, { attributeFilter: ["data-own-busy"] });
}
