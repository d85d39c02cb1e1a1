// Keeps each message in the bar until its reader dismisses it, in this tab or another.
import { recall, remember, storageName, tell } from "./page.js";

const list = document.getElementById("news");
let read = {};
let arrivals = 0;

function show() {
  read = recall("read") ?? read;
  for (const item of [...list.children].reverse()) {
    const { mark } = item.dataset;
    if (!(item.id in read) && "onlyChanges" in item.dataset) remember("read", (read = { ...read, [item.id]: mark }));
    if (read[item.id] === mark) delete item.dataset.ownUnread;
    else if (item.dataset.ownUnread !== mark) {
      item.dataset.ownUnread = mark;
      // An answer to an old question is still the latest news.
      item.style.order = -++arrivals;
      list.scrollTop = 0;
    }
  }
  tell(document, "news");
}

if (list) {
  list.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-dismiss], a")) return;
    const item = target.closest("li");
    remember("read", (read = { ...read, [item.id]: item.dataset.mark }));
    show();
  });
  document.addEventListener("live:update", show);
  addEventListener("storage", ({ key }) => key === storageName("read") && show());
  show();
}
