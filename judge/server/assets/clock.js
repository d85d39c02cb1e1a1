// Counts the clock down, and keeps the tab's title saying what the bar says.
import { page } from "./page.js";

const title = document.title;
// The server's time decides, whatever this device believes.
let ahead = Number(page.now) - Date.now() / 1000;

export const serverTime = () => Date.now() / 1000 + ahead;

function tick() {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const left = Math.max(0, Math.ceil(clock.dataset.until - serverTime()));
    const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
    const text = `${Math.floor(left / 3600)}:${two(left / 60)}:${two(left)}`;
    if (clock.textContent !== text) clock.textContent = text;
  }
  const due = [...document.querySelectorAll(".bar :is([data-count], [data-own-unread])")];
  const count = due.reduce((sum, each) => sum + Number(each.dataset.count ?? 1), 0);
  const isCut = ["offline", "refused"].includes(document.documentElement.dataset.connection);
  const clock = [...document.querySelectorAll(".bar .clock :is(b, [data-titled])")].map((each) => each.textContent);
  const status = [count && `(${count})`, isCut && `⚠ ${page.offline}`, ...clock].filter(Boolean).join(" ");
  const text = status ? `${status} · ${title}` : title;
  if (document.title !== text) document.title = text;
}

document.addEventListener("live:time", ({ detail }) => (ahead = detail - Date.now() / 1000));
// A hidden tab's timers are slowed, but its stream is not.
for (const type of ["time", "update", "connection", "news"]) document.addEventListener(`live:${type}`, tick);
setInterval(tick, 250);
tick();
