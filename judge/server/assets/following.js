// Keeps this screen on the projector's slide, or, in the tab that is the projector, says where it is.
import { morph } from "./morph.js";
import { SCRIPTED, parse } from "./page.js";

const PATIENCE_MS = 8000;
const REPORT_MS = 200;
const RETRY_MS = 1000;
const round = document.getElementById("round").dataset;
const stage = document.getElementById("stage");
const asked = new URLSearchParams(location.search);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// A tab keeps its name over a reload. It is stored only in between, or a duplicate would share it.
function tabName() {
  let name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  try {
    name = sessionStorage.getItem("tab") ?? name;
    addEventListener("pageshow", () => sessionStorage.removeItem("tab"));
    addEventListener("pagehide", () => sessionStorage.setItem("tab", name));
  } catch {
    // After a reload it has to take over again.
  }
  return name;
}

const tab = tabName();
let wantsProjector = asked.has("projector");
// A viewer who scrolls still follows to the next slide. One who changes the slide has wandered off.
let hasWandered = asked.has("slide");
let hasScrolled = false;
let wasProjector = false;
let mark = round.mark;
// The slide that is on its way, and the keys that were pressed meanwhile.
let loading = null;
let steps = [];
let told = "";
let isReporting = false;
let placed = null;

const isOn = () => round.stage === "on";
const isProjector = () => isOn() && round.tab === tab;
const body = () => stage.querySelector(".body");
// Screens differ in size, so the place on a slide is a line, whichever file it is in.
const lines = () => [...stage.querySelectorAll(".note > *, .line, li:not(.note *)")];
const topOf = (line) => line.getBoundingClientRect().top - body().getBoundingClientRect().top - (stage.querySelector(".file-name")?.offsetHeight ?? 0);
const lineInView = () => (body()?.scrollTop > 0 ? lines().findIndex((line) => topOf(line) > -line.offsetHeight / 2) + 1 : 0);
const shape = () => [body().clientWidth, body().clientHeight, body().scrollHeight].join();

function scrollToProjector() {
  if (!body() || stage.dataset.slide !== round.slide) return;
  const line = lines()[round.line - 1];
  body().scrollTop = line ? body().scrollTop + topOf(line) : 0;
  placed = { top: body().scrollTop, shape: shape() };
}

function showRole() {
  const role = isProjector() ? "projecting" : hasWandered || hasScrolled ? "away" : "following";
  document.documentElement.dataset.role = role;
  const query = hasWandered && stage.dataset.slide ? `?slide=${stage.dataset.slide}` : "";
  if (query !== location.search && !wantsProjector) history.replaceState(null, "", `/presentation${query}`);
}

// The slide stays as it is until the new one has come. With no `slide`, it is the projector's.
async function load(slide) {
  const own = (loading = { slide });
  // If this slide has gone, another by its author takes its place.
  const author = (slide === stage.dataset.slide && stage.dataset.author) || "";
  while (loading === own) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const html = await fetch(`/presentation/slide?${new URLSearchParams({ slide, author })}`, { headers: SCRIPTED, signal })
      .then((response) => (response.ok ? response.text() : response.status < 500 ? "" : null))
      .catch(() => null);
    if (loading !== own) return;
    if (html !== null) {
      loading = null;
      if (html) arrive(parse(html).firstElementChild);
    } else {
      own.hasFailed = true;
      steps = [];
      await sleep(RETRY_MS);
    }
  }
}

function arrive(fresh) {
  if (fresh.dataset.slide !== stage.dataset.slide) {
    stage.replaceChildren();
    hasScrolled = false;
    placed = null;
  }
  morph(stage, fresh);
  if (isProjector()) report();
  else if (!hasWandered && !hasScrolled) scrollToProjector();
  showRole();
  while (steps.length && !loading) stage.querySelector(`.steps [rel=${steps.shift()}]`)?.click();
}

function position(data = new FormData(document.getElementById("take-over"))) {
  const { slide, author } = stage.dataset;
  for (const [name, value] of Object.entries({ tab, slide, author, line: lineInView() })) data.set(name, value);
  return data;
}

// With no `instead_of`, it cannot take over from another tab. It is true once the server has answered.
async function send() {
  const data = position();
  data.delete("instead_of");
  const options = { method: "POST", body: data, headers: SCRIPTED, signal: AbortSignal.timeout(PATIENCE_MS) };
  return fetch("/presentation/projector", options).then(({ status }) => status < 500, () => false);
}

// One request at a time, and only the latest place, however many were passed during a cut.
async function report() {
  if (isReporting) return;
  isReporting = true;
  const here = () => `${stage.dataset.slide} ${lineInView()}`;
  const isDue = () => (isProjector() ? here() !== told : wantsProjector && isOn());
  while (stage.dataset.slide && isDue()) {
    const sent = here();
    const isAnswered = await send();
    if (isAnswered) [told, wantsProjector] = [sent, false];
    await sleep(isAnswered ? REPORT_MS : RETRY_MS);
  }
  isReporting = false;
}

function update() {
  const isStale = mark !== round.mark;
  mark = round.mark;
  if (!isOn()) {
    [loading, steps, hasWandered, hasScrolled, stage.dataset.slide] = [null, [], false, false, ""];
    stage.replaceChildren();
  } else {
    // The console's link makes a tab the projector only if there is none.
    if (round.tab || !document.getElementById("take-over")) wantsProjector = false;
    if (isProjector() || wasProjector) hasWandered = hasScrolled = false;
    const current = loading?.slide ?? stage.dataset.slide;
    const wanted = (isProjector() || hasWandered) && current ? current : round.slide;
    if (isStale || (wanted && wanted !== current)) load(wanted);
    else if (!isProjector() && !hasWandered && !hasScrolled) scrollToProjector();
    // The server may have restarted, or taken two requests in the wrong order.
    if (round.slide) told = `${round.slide} ${round.line}`;
    report();
  }
  wasProjector = isProjector();
  showRole();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("#follow, #stage a[href^='/presentation?slide=']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.id === "follow") {
    [hasWandered, hasScrolled, steps] = [false, false, []];
    return update();
  }
  if (loading?.isStep && link.rel) return loading.hasFailed || steps.push(link.rel);
  hasWandered = !isProjector();
  load(new URL(link.href).searchParams.get("slide"));
  loading.isStep = true;
  showRole();
});

stage.addEventListener("scroll", ({ target }) => {
  if (target !== body()) return;
  if (isProjector()) return report();
  // Turning a phone, or a message in the bar, moves the slide too.
  if (placed && placed.shape !== shape() && !hasScrolled && !hasWandered) return scrollToProjector();
  hasScrolled ||= Math.abs(target.scrollTop - (placed?.top ?? 0)) > 2;
  showRole();
}, true);

document.addEventListener("live:sending", ({ target, detail }) => target.matches("#take-over") && position(detail.data));
// A new server counts its marks from the start.
document.addEventListener("live:connection", ({ detail }) => detail !== "online" && (mark = null));
document.addEventListener("live:update", update);
wasProjector = isProjector();
showRole();
if (!hasWandered) scrollToProjector();
update();
