// Decides which rows the projected board shows: it turns the pages, and follows the reveal.
//
// The server sends one page of the standings, which may take several screens. A `place` counts rows
// from the top of the whole standings, and `first` from the top of the page.
import { fit, turnNotices } from "./board_fit.js";
import "./board_reveal.js";
import { serverTime } from "./clock.js";
import { page } from "./page.js";
import { follow } from "./stream.js";

const TURN_MS = 8000;
// How long a revealed row stays in view before the board goes on to the next cell.
const LINGER_MS = 3000;
const FRESH_S = 30;

const html = document.documentElement;
const byId = (id) => document.getElementById(id);
const [stage, table, headline, notices, turning, hold] = ["stage", "table", "headline", "notices", "turning", "hold"].map(byId);
const isWide = matchMedia("(min-width: 50rem) and (min-height: 30rem) and (min-aspect-ratio: 6/5)");
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const pageSize = Number(table.dataset.pageSize);
const ownStream = page.stream;
// With `?page=N` the board keeps to that page.
const isPinned = stage.dataset.page !== "";

let first = 0;
let screen = { rows: 1, line: 0 };
// Each row's distance in rows from the top of the screen, as last shown.
let slots = new Map();
// A place to show once its page has arrived, and the way to choose `first` for it.
let goal = null;
let seen = {};
let turner, lingerer;

const rows = () => [...table.querySelectorAll("tbody tr")];
const total = () => Number(table.dataset.total);
const start = () => (table.dataset.page - 1) * pageSize;
const isProjected = () => "projected" in html.dataset;
const isHeld = () => hold.ariaPressed === "true";
// Everyone's board follows once the reveal has begun, and the organiser's as soon as it can.
const isRevealing = () => Number(headline.dataset.reveal) >= (byId("reveal") ? 0 : 1);

const atTop = (index) => index - (index % screen.rows);
// The reveal works upwards, so its row is put low on the screen.
const inView = (index) => (index >= first && index < first + screen.rows ? first : index - Math.floor(0.8 * screen.rows));

function glide(isStep) {
  const earlier = slots;
  slots = new Map(rows().map((row, index) => [row.id, index - first]));
  const nearby = (slot) => Math.max(-screen.rows, Math.min(slot, 2 * screen.rows));
  for (const row of earlier.size && !isCalm.matches ? rows() : []) {
    const to = slots.get(row.id);
    const from = earlier.get(row.id) ?? Math.max(to, 0) + screen.rows;
    if (nearby(from) === nearby(to)) continue;
    // A revealed cell is seen to open before its row moves. A move that is under way carries on.
    const timing = { duration: isStep ? 1200 : 600, delay: isStep ? 500 : 0, easing: "ease-in-out", fill: "backwards", composite: "add" };
    row.animate({ transform: [`translateY(${(from - to) * screen.line}px)`, "translateY(0)"] }, timing);
  }
}

function show(isStep = false) {
  const count = rows().length;
  if (goal) {
    const place = Math.max(0, Math.min(goal.place, total() - 1));
    const index = place - start();
    const isHere = index >= 0 && index < pageSize;
    const stream = `/live/board?page=${1 + Math.floor(place / pageSize)}`;
    if (isHere) first = goal.choose(index);
    // Even for this page, if another has been asked for meanwhile.
    if (!isPinned && page.stream !== stream && !(isHere && page.stream === ownStream)) follow(stream);
    if (isHere || isPinned) goal = null;
  }
  // Page turns show each row once, but the reveal keeps the screen full.
  first = Math.max(0, Math.min(first, isRevealing() ? count - screen.rows : atTop(count - 1)));
  stage.style.setProperty("--first", first);
  byId("range").textContent = `${start() + first + 1}–${start() + Math.min(count, first + screen.rows)} / ${total()}`;
  glide(isStep);
}

function go(place, choose, isStep) {
  goal = { place, choose };
  show(isStep);
}

function turn(way) {
  if (goal) {
    // The next page has not come, so this one goes round until it does.
    first = first + screen.rows < rows().length ? first + screen.rows : 0;
    return show();
  }
  const [top, end] = isPinned ? [start(), start() + rows().length] : [0, total()];
  const place = start() + (way > 0 ? Math.min(first + screen.rows, rows().length) : first - 1);
  go(place >= end ? top : place < top ? end - 1 : place, atTop);
}

function keepTurning() {
  clearInterval(turner);
  turner = setInterval(() => {
    if (!isProjected() || document.hidden || isHeld()) return;
    turnNotices();
    if (!isRevealing()) turn(1);
  }, TURN_MS);
}

function turnByHand(way) {
  turn(way);
  keepTurning();
}

function followReveal(earlier) {
  const { reveal, latest, next } = headline.dataset;
  const toNext = () => isProjected() && "next" in headline.dataset && go(Number(headline.dataset.next), inView);
  clearTimeout(lingerer);
  if (!isRevealing()) {
    keepTurning();
    return go(0, atTop);
  }
  const isForward = latest && !(Number(reveal) < Number(earlier)) && earlier !== "over";
  if (!isForward) return go(Number(next ?? 0), inView);
  go(Number(latest), inView, true);
  lingerer = setTimeout(toNext, LINGER_MS);
}

// The server gives no time to a solve under the freeze.
function markFresh() {
  const since = Math.max(Number(page.now), serverTime() - FRESH_S);
  const fresh = [...document.querySelectorAll("[data-at]")].filter((each) => Number(each.dataset.at) > since);
  const marked = new Set([...fresh, ...fresh.map((each) => each.closest("tr") ?? each)]);
  for (const each of document.querySelectorAll("[data-own-fresh]")) if (!marked.has(each)) delete each.dataset.ownFresh;
  for (const each of marked) each.toggleAttribute("data-own-fresh", true);
}

function update() {
  markFresh();
  byId(`row-${stage.dataset.me}`)?.toggleAttribute("data-own-me", true);
  const earlier = seen;
  seen = { reveal: headline.dataset.reveal, notices: notices.textContent };
  if (seen.notices !== earlier.notices) notices.scrollTo({ top: 0, behavior: "instant" });
  if (!isProjected()) return;
  const count = isPinned ? rows().length : Math.min(total(), pageSize);
  screen = fit(count);
  if (turning.hidden !== (screen.rows >= total())) {
    // These controls take their room from the table.
    turning.hidden = !turning.hidden;
    screen = fit(count);
  }
  if (seen.reveal !== earlier.reveal) followReveal(earlier.reveal);
  else show();
}

function project() {
  if (isWide.matches) html.dataset.projected ??= "side";
  else delete html.dataset.projected;
  if (!isWide.matches && page.stream !== ownStream) follow(ownStream);
  slots = new Map();
  update();
}

hold.onclick = () => (hold.ariaPressed = String(!isHeld()));
for (const button of document.querySelectorAll("[data-turn]")) button.onclick = () => turnByHand(Number(button.dataset.turn));
document.addEventListener("keydown", (event) => {
  if (!isProjected() || event.altKey || event.ctrlKey || event.metaKey || event.repeat || document.querySelector("dialog[open]")) return;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") turnByHand(event.key === "ArrowDown" ? 1 : -1);
  if (event.key === "f") document.fullscreenElement ? document.exitFullscreen() : html.requestFullscreen();
});
document.addEventListener("live:update", update);
addEventListener("resize", project);
setInterval(markFresh, 1000);
keepTurning();
project();

// "Find my row" leads here.
const sought = rows().findIndex((row) => `#${row.id}` === location.hash);
if (isProjected() && sought >= 0) {
  hold.ariaPressed = "true";
  go(start() + sought, atTop);
}
