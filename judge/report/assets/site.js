// Conveniences only: every page works without this file.
"use strict";
const html = document.documentElement;
html.classList.add("scripted");

// A browser may refuse storage, as some do for pages opened from a folder.
function stored(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return value;
  }
}
if (stored("theme")) html.dataset.theme = stored("theme");

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-theme-switch]")) {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    html.dataset.theme = stored("theme", (html.dataset.theme || system) === "dark" ? "light" : "dark");
  }
  if (target.matches("[data-keep-hash]")) target.hash = location.hash;
  if (target.matches("[data-copy]")) {
    const field = document.getElementById(target.dataset.copy);
    field.select();
    // The clipboard API is absent over plain HTTP.
    await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).catch(() => document.execCommand("copy"));
    target.textContent = target.dataset.done;
  }
});

let zoom = 1;
document.addEventListener("keydown", (event) => {
  const slide = document.querySelector(".slide:target") ?? document.querySelector(".slide");
  if (!slide || event.altKey || event.ctrlKey || event.metaKey) return;
  const follow = (rel) => slide.querySelector(`[rel=${rel}]`)?.click();
  const scroll = (lines) => slide.querySelector(".body").scrollBy(0, (lines * innerHeight) / 8);
  const resize = (factor) => html.style.setProperty("--zoom", (zoom *= factor));
  const action = {
    ArrowRight: () => follow("next"),
    PageDown: () => follow("next"),
    ArrowLeft: () => follow("prev"),
    PageUp: () => follow("prev"),
    ArrowDown: () => scroll(1),
    ArrowUp: () => scroll(-1),
    "+": () => resize(1.1),
    "=": () => resize(1.1),
    "-": () => resize(1 / 1.1),
    f: () => (document.fullscreenElement ? document.exitFullscreen() : html.requestFullscreen()),
  }[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
});
