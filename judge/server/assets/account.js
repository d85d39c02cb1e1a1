// Signing out leaves nothing of that person for the next: no drafts, and no page in another tab or
// behind the Back button.
import { page, recall, remember, storageName } from "./page.js";

const LEFT = "signed-out";

function erase() {
  // The nickname that they typed was kept under a stranger's scope, which ends in 0.
  const nickname = `${page.scope.replace(/\d+$/, "0")}/draft/join`;
  for (const storage of [localStorage, sessionStorage]) {
    for (const name of Object.keys(storage)) {
      if (name === nickname || (name.startsWith(storageName("")) && name !== storageName(LEFT))) storage.removeItem(name);
    }
  }
}

function leave() {
  document.body.replaceChildren();
  erase();
  location.replace("/");
}

document.addEventListener("live:sent", ({ target }) => {
  if (!("signsOut" in target.dataset) || page.scope.endsWith("-0")) return;
  erase();
  remember(LEFT, true);
});
addEventListener("storage", ({ key, newValue }) => key === storageName(LEFT) && newValue && leave());
addEventListener("pageshow", ({ persisted }) => {
  if (!recall(LEFT)) return;
  if (persisted || performance.getEntriesByType("navigation")[0].type === "back_forward") leave();
  else remember(LEFT, null); // The server has just sent this page, so they have signed in again.
});
