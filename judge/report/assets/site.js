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
