// Keeps one region of the page, and the clock, up to date.
"use strict";
const region = document.querySelector("[data-live]");
// The server's time decides, whatever this device believes.
let ahead = Number(document.currentScript.dataset.now) - Date.now() / 1000;
let source, held;

function tick() {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const left = Math.max(0, Math.ceil(clock.dataset.until - ahead - Date.now() / 1000));
    const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
    clock.textContent = `${Math.floor(left / 3600)}:${two(left / 60)}:${two(left)}`;
  }
}

function show() {
  // Never take away what someone is pressing or typing.
  if (region?.matches(":active")) return;
  const fields = [...(region?.querySelectorAll("input:not([type=hidden])") ?? [])];
  if (!held || fields.some((f) => f === document.activeElement || f.value !== f.defaultValue)) return;
  const focusable = () => [...region.querySelectorAll("a, button, [tabindex]")];
  const focus = focusable().indexOf(document.activeElement);
  const scrolled = [...region.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
  region.innerHTML = held;
  held = null;
  region.querySelectorAll(".scroll").forEach((box, n) => (box.scrollLeft = scrolled[n] ?? 0));
  focusable()[focus]?.focus({ preventScroll: true });
  region.querySelector(".latest")?.scrollIntoView({ block: "center" });
  tick();
}

// A browser allows a site six connections, so a hidden tab gives its one up.
function connect() {
  source?.close();
  if (!region || document.hidden) return;
  const offline = document.querySelector(".offline");
  source = new EventSource(region.dataset.live);
  source.addEventListener("time", ({ data }) => (ahead = Number(data) - Date.now() / 1000));
  source.onopen = () => (offline.hidden = true);
  source.onerror = () => {
    offline.hidden = false;
    if (source.readyState === EventSource.CLOSED) setTimeout(connect, 5000);
  };
  source.onmessage = ({ data }) => {
    held = data;
    show();
  };
}

document.addEventListener("visibilitychange", connect);
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
for (const select of document.querySelectorAll("[data-remember]")) {
  if ([...select.options].some((option) => option.value === stored(select.name))) select.value = stored(select.name);
  select.addEventListener("change", () => stored(select.name, select.value));
}
setInterval(() => (show(), tick()), 250);
tick();
connect();
