// Signing out leaves nothing of that person for the next: no drafts, and no page in another tab or
// behind the Back button.
import { page, recall, remember, storageName } from "./page.js";

const LEFT = "signed-out";

// A scope is the event's name and a contestant's id, or 0 for a stranger and for someone removed.
const event = page.scope.replace(/\d+$/, "");

// Every contestant's, as one who was removed has lost their scope. A stranger's draft is a nickname.
function erase() {
  for (const name of Object.keys(localStorage)) {
    const isPersonal = name.startsWith(`${event}0/`) ? name.endsWith("/draft/join") : name.startsWith(event);
    if (isPersonal && !name.endsWith(`/${LEFT}`)) localStorage.removeItem(name);
  }
}

function leave() {
  document.body.replaceChildren();
  erase();
  location.replace("/");
}

// Such a form has `data-stay` too, so that the page lasts until all is erased.
document.addEventListener("live:sent", async ({ target, detail }) => {
  if (!("signsOut" in target.dataset)) return;
  try {
    if (page.scope !== `${event}0`) remember(LEFT, true);
    erase();
    await (await import("./vault.js")).eraseAll(event);
  } finally {
    location.assign(detail.location);
  }
});
addEventListener("storage", ({ key, newValue }) => key === storageName(LEFT) && newValue && leave());
addEventListener("pageshow", ({ persisted }) => {
  if (!recall(LEFT)) return;
  if (persisted || performance.getEntriesByType("navigation")[0].type === "back_forward") leave();
  else remember(LEFT, null); // The server has just sent this page, so they have signed in again.
});
