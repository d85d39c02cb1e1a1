// A problem's page: taking files in, sending the program, and copying samples.
import "./divider.js";
import "./editor.js";
import { TooLarge, reader, textOf } from "./chosen.js";
import { newKey, save } from "./drafts.js";
import { SCRIPTED, page, recall, remember } from "./page.js";
import { box, current, form, inTurn, markOf, menu, nameOf, noteStored, open, part, take, waiting, words } from "./program.js";
import { toast } from "./toasts.js";

const PATIENCE_MS = 15_000;
const COPIED_MS = 2000;
const outcomes = document.querySelector(".outcomes");
const read = reader(words);

function takeIn(reading) {
  const outcome = reading.catch((error) => error);
  inTurn(async () => {
    const found = await outcome;
    if (Array.isArray(found)) return take(found);
    toast(box, found instanceof TooLarge ? words.tooLarge : page.unreadable, "failed");
    isPressVoid = true;
  });
}

// A file that is dropped on the box for an input is that input, and not a program.
async function fill(field, reading) {
  const found = await reading.catch(() => []);
  const text = found.length === 1 ? textOf(found[0].bytes) : null;
  if (text === null) return toast(field, words.notText, "failed");
  field.value = text;
  save(form);
}

form.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.files.length) return;
  takeIn(read.chosen(target.files));
  target.value = "";
});

const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  form.dataset.ownDropping = "";
});
document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || delete form.dataset.ownDropping);
document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  delete form.dataset.ownDropping;
  const reading = read.dropped(event.dataTransfer);
  if (event.target.matches?.("[name=input], [name=outputs]")) return fill(event.target, reading);
  takeIn(reading);
  form.scrollIntoView({ block: "nearest" });
});

async function get(url) {
  try {
    const response = await fetch(url, { headers: SCRIPTED, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) return await response.text();
    toast(box, (await response.json()).message, "failed");
  } catch {
    toast(box, words.unreachable, "failed");
  }
  return null;
}

async function edit(number) {
  const answer = await get(`/submissions/${number}/source`);
  if (answer === null) return;
  const { language, text, files } = JSON.parse(answer);
  const decoded = files.map(([path, data]) => ({ path, bytes: Uint8Array.from(atob(data), (each) => each.charCodeAt(0)) }));
  const draft = files.length ? { files: decoded, language } : { text, language };
  await inTurn(() => open(draft, words.opened.replace("{}", `#${number}`)));
  noteStored(markOf(draft));
  form.scrollIntoView({ block: "nearest" });
}

let starter = null;
async function openStarter() {
  const language = menu.value;
  const text = await get(`${starterMenu.form.action}?${new URLSearchParams({ in: language })}`);
  if (text === null) return;
  await open({ text, language }, words.starterOpened);
  starter = box.value;
  // Until it is changed it can be had again, so it need not be set aside.
  noteStored(markOf({ text }));
  const at = text.search(/["']TODO["']/);
  box.setSelectionRange(at, at + '"TODO"'.length);
  box.focus();
  box.scrollTop = 0;
}

// Both ways to a starter follow the language of the code box.
function followMenu() {
  const isOffered = [...starterMenu.options].some(({ value }) => value === menu.value);
  part("starter").disabled = !isOffered;
  if (isOffered) starterMenu.value = menu.value;
}

const starterMenu = document.querySelector("#starter select");
if (starterMenu) {
  part("starter").onclick = () => inTurn(openStarter);
  for (const type of ["change", "live:restored", "live:opened"]) form.addEventListener(type, followMenu);
  followMenu();
  // One that is still untouched gives way to the new language's.
  menu.addEventListener("change", () => inTurn(() => box.value === starter && !part("starter").disabled && openStarter()));
}

// The server has filled the box in for a browser with no scripts. Here the draft comes first.
if (words.editing) {
  box.defaultValue = "";
  history.replaceState(null, "", location.pathname + location.hash);
  edit(words.editing);
}

async function copy(button) {
  const text = button.dataset.text ?? (await get(button.dataset.sample));
  if (text === null) return;
  // The clipboard API is absent over plain HTTP.
  const field = Object.assign(document.createElement("textarea"), { className: "unseen", value: text, readOnly: true });
  button.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  button.focus();
  if (!isCopied) return toast(box, words.notCopied, "failed");
  button.dataset.ownCopied = words.copied;
  setTimeout(() => delete button.dataset.ownCopied, COPIED_MS);
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-input]")) return;
  const { input } = form.elements;
  input.closest("details").open = true;
  input.focus();
  input.select();
  // Unlike setting the value, this can be undone.
  document.execCommand("insertText", false, target.dataset.input);
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-edit], [data-sample]");
  if (!target) return;
  event.preventDefault();
  if (target.dataset.edit) edit(target.dataset.edit);
  else copy(target);
});

// A press that waited for files which could not be read would send the code from before.
let isPressVoid = false;
form.addEventListener("submit", async (event) => {
  if (waiting) {
    event.preventDefault();
    isPressVoid = false;
    await inTurn(() => {});
    if (!isPressVoid) setTimeout(() => form.requestSubmit(event.submitter));
  } else if (new Blob([current().text ?? ""]).size > words.maxBytes) {
    event.preventDefault();
    toast(form, words.tooLarge, "failed");
  }
});

const isRun = (submitter) => submitter?.hasAttribute("formaction");

form.addEventListener("live:sending", ({ detail: { data, submitter } }) => {
  const draft = current();
  for (const name of ["files", "folder", "sends"]) data.delete(name);
  if (submitter?.name !== "own") data.delete("input");
  if (isRun(submitter) || part("report")?.hidden) data.delete("outputs");
  if (draft.files) data.delete("source");
  for (const { path, bytes } of draft.files ?? []) data.append("files", new Blob([bytes]), path);
  if (isRun(submitter)) return;
  // The key lasts as long as the code does, whatever else is typed, so a second press stores nothing.
  const [mark, last] = [markOf(draft), recall(nameOf("sent"))];
  const sent = last?.mark === mark ? last : { mark, key: newKey() };
  if (remember(nameOf("sent"), sent)) data.set("key", sent.key);
  if (sent.id) data.set("sent_as", sent.id);
});

function reveal() {
  const result = document.getElementById(outcomes.dataset.ownFirst);
  // Its head comes last, so that the verdict shows even when the whole does not fit the screen.
  for (const each of [result, result?.firstElementChild]) each?.scrollIntoView({ block: "nearest" });
  outcomes.scrollTop = 0;
}

// The result grows when its verdict comes. It is followed until the visitor does something else.
let isFollowing = false;
for (const type of ["keydown", "pointerdown", "wheel"]) document.addEventListener(type, () => (isFollowing = false), { passive: true });
form.addEventListener("live:sending", () => (isFollowing = true));
document.addEventListener("live:update", () => isFollowing && reveal());
form.addEventListener("live:sent", ({ detail: { submitter, key, id, stored_key } }) => {
  const sent = recall(nameOf("sent"));
  if (sent?.key === key) {
    noteStored(sent.mark);
    remember(nameOf("sent"), { ...sent, id, key: stored_key });
  }
  outcomes.dataset.ownFirst = isRun(submitter) ? "runs" : "latest";
  if (isFollowing) reveal();
});
