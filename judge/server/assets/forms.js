// Sends forms without leaving the page, and tries again until the server answers.
//
// Afterwards the page goes where the server says, unless the form has `data-stay`. With `data-clear`
// its fields are emptied, and with `data-keep` they stay a draft. With `data-repeat`, each press is
// a new action; otherwise a double tap is one. A script may change the data at `live:sending`, and
// gets the answer at `live:sent`. A button with `data-aside` sends the form on an errand of its own:
// each press has a new key, and it disturbs neither the draft nor what the form is still sending.
import { draftOf, fieldsOf, markSaved, newKey, renewKey, restoreNew, save } from "./drafts.js";
import { defaultOf } from "./morph.js";
import { SCRIPTED, page, parse, recall, recallAll, remember, storageName, tell } from "./page.js";
import { toast } from "./toasts.js";

const DOUBLE_TAP_MS = 1000;
const SLOW_MS = 600;
const PROXY_TROUBLE = [502, 503, 504];
// For each form, or button with an errand: what it has yet to deliver, oldest first.
const underWay = new Map();

const sizeOf = (data) => [...data.values()].reduce((sum, value) => sum + (value.size ?? value.length), 0);
const gistOf = (url, data) => JSON.stringify([url, ...[...data].filter(([name]) => name !== "key").map(([name, value]) => [name, value.name ?? value, value.size])]);

// It ends early when the stream shows that the server is back.
function pause(ms, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal.addEventListener("abort", resolve, { once: true });
    document.addEventListener("live:time", resolve, { once: true });
  });
}

async function deliver(form, url, data, stop) {
  const canStop = [page.stop, () => stop.abort("stopped")];
  const slow = setTimeout(() => toast(form, page.sending, "busy", canStop), SLOW_MS);
  let patience = 8000 + sizeOf(data) / 20;
  let isTold = false;
  for (let tries = 1; !stop.signal.aborted; tries++) {
    const attempt = new AbortController();
    const end = () => attempt.abort();
    const timer = setTimeout(() => ((patience *= 1.5), end()), patience);
    stop.signal.addEventListener("abort", end);
    try {
      const response = await fetch(url, { method: "POST", body: data, headers: SCRIPTED, signal: attempt.signal });
      const isJson = response.headers.get("content-type")?.includes("json");
      if (!PROXY_TROUBLE.includes(response.status)) return isJson ? { isDone: response.ok, ...(await response.json()) } : { message: page.failed };
    } catch {
      // Whether it arrived is unknown. The key makes another try safe.
    } finally {
      [timer, slow].forEach(clearTimeout);
    }
    // A server that is slow to answer is not a cut network. A new stream tells which it is.
    const isSlow = attempt.signal.aborted && document.documentElement.dataset.connection === "online";
    if (attempt.signal.aborted) tell(document, "unanswered");
    if (!isSlow && !isTold && !stop.signal.aborted) (isTold = true), toast(form, page.retrying, "busy", canStop);
    await pause(Math.min(250 * 2 ** tries, 4000), stop.signal);
  }
  return null;
}

function confirmed(html) {
  const dialog = document.body.appendChild(parse(html).firstElementChild);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => (dialog.remove(), resolve(dialog.returnValue === "yes"))));
}

// A file that is edited after it was chosen can no longer be read, so each try sends a copy.
async function detached(data) {
  const copy = new FormData();
  for (const [name, value] of data) {
    if (value instanceof File) copy.append(name, new File([await value.arrayBuffer()], value.name));
    else copy.append(name, value);
  }
  return copy;
}

function settle(form, sent) {
  if ("keep" in form.dataset) return save(form, { isSpent: true });
  const untouched = fieldsOf(form).filter((each) => sent.get(each) === each.value);
  if ("clear" in form.dataset) {
    for (const field of untouched) field.value = defaultOf(field);
    for (const input of form.querySelectorAll("[type=file]")) input.value = "";
  } else markSaved(form, untouched);
  save(form, { isSpent: true });
  const { key } = draftOf(form);
  if ("repeat" in form.dataset) renewKey(form);
  else setTimeout(() => draftOf(form).key === key && renewKey(form), DOUBLE_TAP_MS);
}

function go(target) {
  const url = new URL(target, location.href);
  const isHere = url.pathname + url.search === location.pathname + location.search;
  location.assign(url);
  if (isHere && url.hash) location.reload();
}

// The answer, once the `earlier` one has come. It is null if the visitor gives up.
async function exchange(sender, url, asked, stop, earlier) {
  const data = await detached(asked).catch(() => null);
  await earlier;
  if (!data) return { message: page.unreadable };
  toast(sender);
  const answer = await deliver(sender, url, data, stop);
  if (!answer?.confirm) return answer;
  toast(sender);
  data.delete("ask");
  const { unsure } = draftOf(sender);
  save(sender, { unsure: null }); // Nothing is under way while the question stands.
  if (!(await confirmed(answer.confirm))) return {};
  save(sender, { unsure });
  return deliver(sender, url, data, stop);
}

async function send(form, submitter) {
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;
  const sent = new Map(fieldsOf(form).map((field) => [field, field.value]));
  const asked = new FormData(form, submitter);
  const sender = submitter?.hasAttribute("data-aside") ? submitter : form;
  if (asked.has("key") && sender === form) asked.set("key", draftOf(form).key);
  tell(form, "sending", { data: asked, submitter });
  const gist = gistOf(url, asked);
  const label = `${submitter?.textContent.trim() ?? ""} (${page.title})`;
  const line = underWay.get(sender) ?? [];
  if (line.at(-1)?.gist === gist) return;
  // Going back to what an earlier press said is a change too.
  if (line.length && asked.get("key") === draftOf(form).key) asked.set("key", (renewKey(form), draftOf(form).key));
  if (sender === form) save(form, { unsure: { label, path: location.pathname } });
  else {
    asked.set("key", newKey());
    for (const each of line) each.stop.abort(); // Only the latest errand is of use.
  }
  const own = { gist, stop: new AbortController() };
  own.answered = exchange(sender, url, asked, own.stop, line.at(-1)?.answered);
  line.push(own);
  underWay.set(sender, line);
  sender.dataset.ownBusy = "";
  const answer = await own.answered;
  line.shift();
  const isLast = !line.length;
  if (isLast) {
    underWay.delete(sender);
    delete sender.dataset.ownBusy;
  }
  // What a later press says must not replace a refusal.
  const speaker = isLast ? sender : own;
  toast(sender);
  if (!answer) return (isLast || sender === form) && toast(speaker, page.unsure.replace("{}", () => label), "failed");
  toast(speaker, answer.message, answer.isDone ? "done" : "failed");
  if (sender === form && isLast) save(form, { unsure: null });
  if (!answer.isDone) return;
  if (sender === form && isLast) settle(form, sent);
  tell(form, "sent", { ...answer, submitter, key: asked.get("key") });
  if (isLast && !("stay" in form.dataset)) go(answer.location);
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[method=post]") || event.defaultPrevented) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

// An earlier page was left while it was still trying. Later ones say so, but not to the whole room.
function warnOfUnsure() {
  if (!document.querySelector("body:not(.round) .bar")) return;
  for (const [name, { unsure }] of recallAll("draft/").filter(([, each]) => each.unsure)) {
    const form = document.getElementById(name.slice("draft/".length));
    const speaker = form ?? unsure;
    const forget = () => (form ? save(form, { unsure: null }) : remember(name, { ...recall(name), unsure: null }));
    toast(speaker, page.unsure.replace("{}", () => unsure.label), "failed", [page.close, () => (toast(speaker), forget())], !form && unsure.path);
    // Another tab may be trying still.
    addEventListener("storage", ({ key }) => key === storageName(name) && !recall(name)?.unsure && toast(speaker));
  }
}
addEventListener("beforeunload", (event) => underWay.size && event.preventDefault());
// After the page's other modules, which may be listening.
addEventListener("DOMContentLoaded", () => (restoreNew(), warnOfUnsure()));
