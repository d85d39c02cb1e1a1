// Sends forms without leaving the page, and tries again until the server answers.
//
// Afterwards the page goes where the server says, unless the form has `data-stay`. With `data-clear`
// its fields are emptied, and with `data-keep` they stay a draft. With `data-repeat`, each press is
// a new action; otherwise a double tap is one. A script may change the data at `live:sending`, and
// gets the answer at `live:sent`. A button with `data-aside` sends the form on an errand of its own:
// each press has a new key, and it disturbs neither the draft nor what the form is still sending.
import { draftOf, fieldsOf, newKey, renewKey, restoreNew, save } from "./drafts.js";
import { defaultOf } from "./morph.js";
import { SCRIPTED, page, parse, tell } from "./page.js";
import { toast } from "./toasts.js";

const DOUBLE_TAP_MS = 1000;
const SLOW_MS = 600;
const PROXY_TROUBLE = [502, 503, 504];
const underWay = new Map();

const sizeOf = (data) => [...data.values()].reduce((sum, value) => sum + (value.size ?? value.length), 0);
const gistOf = (url, data) => JSON.stringify([url, ...[...data].map(([name, value]) => [name, value.name ?? value, value.size])]);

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
    if (tries === 1 && !stop.signal.aborted) toast(form, page.retrying, "busy", canStop);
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
  for (const field of fieldsOf(form).filter((each) => sent.get(each) === each.value)) {
    if ("clear" in form.dataset) field.value = defaultOf(field);
    else if (field.options) for (const option of field.options) option.defaultSelected = option.selected;
    else field.defaultValue = field.value;
  }
  if ("clear" in form.dataset) for (const input of form.querySelectorAll("[type=file]")) input.value = "";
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

async function send(form, submitter) {
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;
  const sent = new Map(fieldsOf(form).map((field) => [field, field.value]));
  const asked = new FormData(form, submitter);
  const sender = submitter?.hasAttribute("data-aside") ? submitter : form;
  if (asked.has("key") && sender === form) asked.set("key", draftOf(form).key);
  tell(form, "sending", { data: asked, submitter });
  const gist = gistOf(url, asked);
  if (underWay.get(sender)?.gist === gist) return;
  underWay.get(sender)?.stop.abort();
  if (sender !== form) asked.set("key", newKey());
  const own = { gist, stop: new AbortController() };
  underWay.set(sender, own);
  sender.dataset.ownBusy = "";
  toast(sender);
  if (sender === form) save(form, { isUnsure: true });
  const data = await detached(asked).catch(() => null);
  let answer = data ? await deliver(sender, url, data, own.stop) : { message: page.unreadable };
  if (answer?.confirm) {
    toast(sender);
    data.delete("ask");
    answer = (await confirmed(answer.confirm)) ? await deliver(sender, url, data, own.stop) : {};
  }
  if (underWay.get(sender) !== own) return;
  underWay.delete(sender);
  delete sender.dataset.ownBusy;
  if (!answer) return toast(sender, page.unsure, "failed");
  if (sender === form) save(form, { isUnsure: false });
  toast(sender, answer.message, answer.isDone ? "done" : "failed");
  if (!answer.isDone) return;
  if (sender === form) settle(form, sent);
  tell(form, "sent", { ...answer, submitter });
  if (!("stay" in form.dataset)) go(answer.location);
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[method=post]") || event.defaultPrevented) return;
  event.preventDefault();
  send(event.target, event.submitter);
});
document.addEventListener("live:restored", ({ target }) => {
  if (draftOf(target).isUnsure && !underWay.has(target) && document.hasFocus()) toast(target, page.unsure, "failed");
});
addEventListener("beforeunload", (event) => underWay.size && event.preventDefault());
// After the page's other modules, which may be listening.
addEventListener("DOMContentLoaded", restoreNew);
