// A presenter's keys. They only follow a slide's links, so the slides work without this file.
"use strict";
let zoom = 1;

document.addEventListener("keydown", (event) => {
  const slide = document.querySelector(".slide:target") ?? document.querySelector(".slide");
  if (!slide || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (event.target.closest("form, button") && event.key === " ") return;
  const root = document.documentElement;
  const body = slide.querySelector(".body");
  const follow = (rel) => slide.querySelector(`.steps [rel=${rel}]`)?.click();
  const scroll = (share) => body.scrollBy(0, share * body.clientHeight);
  // A remote control has only these two keys, so they go through a long program before they leave it.
  const forward = () => (body.scrollHeight - body.clientHeight - body.scrollTop > 24 ? scroll(0.8) : follow("next"));
  const back = () => (body.scrollTop > 24 ? scroll(-0.8) : follow("prev"));
  const resize = (factor) => root.style.setProperty("--zoom", (zoom = Math.min(Math.max(zoom * factor, 0.4), 4)));
  const action = {
    arrowright: () => follow("next"),
    arrowleft: () => follow("prev"),
    " ": event.shiftKey ? back : forward,
    pagedown: forward,
    pageup: back,
    home: () => follow("first"),
    end: () => follow("last"),
    arrowdown: () => scroll(1 / 6),
    arrowup: () => scroll(-1 / 6),
    "+": () => resize(1.1),
    "=": () => resize(1.1),
    "-": () => resize(1 / 1.1),
    f: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
  }[event.key.toLowerCase()];
  if (action) {
    event.preventDefault();
    action();
  }
});
