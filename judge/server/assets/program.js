// The program on a workbench: the code box or the files, and the drafts that others have replaced.
// A draft is { text, language } or { files, language }.
import { sizeOf, textOf } from "./chosen.js";
import { renewKey } from "./drafts.js";
import { recall, remember, tell } from "./page.js";
import { toast } from "./toasts.js";
import { fetchKept, keep, whenKeptElsewhere } from "./vault.js";

const SHELF_SIZE = 20;
const STORED_SIZE = 200;

export const form = document.querySelector("form.program");
export const words = form.dataset;
export const { source: box, language: menu } = form.elements;
export const part = (name) => form.querySelector(`[data-part=${name}]`);
export const nameOf = (what) => `${what}/${form.getAttribute("id")}`;

let files = [];
let shelf = [];
let sendsFiles = false;

const copyOf = (name) => part(name).content.firstElementChild.cloneNode(true);
const suffixOf = (path) => /\.[^./]*$/.exec(path)?.[0] ?? "";
const lists = (option, suffix) => option.dataset.suffixes?.split(" ").includes(suffix);
// `.C` is C++, but `.PY` is Python.
const knownAs = (suffix) => ([...menu.options].some((option) => lists(option, suffix)) ? suffix : suffix.toLowerCase());
const claims = (option, path) => lists(option, knownAs(suffixOf(path)));
const saysNoLanguage = (path) => ["", ".txt"].includes(suffixOf(path).toLowerCase()) && !/(^|\/)run$/.test(path);
const languageOf = (path) => [...menu.selectedOptions, ...menu.options].find((option) => claims(option, path));

export const current = () => (sendsFiles ? { files, language: menu.value } : { text: box.value, language: menu.value });

// Equal for equal code. There is no `crypto.subtle` over plain HTTP.
export function markOf({ text, files: own }) {
  const encoder = new TextEncoder();
  const pieces = own ? own.flatMap(({ path, bytes }) => [encoder.encode(`\0${path}\0`), bytes]) : [encoder.encode(text)];
  let [low, high] = [0x811c9dc5, 1];
  for (const piece of pieces) {
    for (const byte of piece) [low, high] = [Math.imul(low ^ byte, 0x01000193), Math.imul(high ^ (low >>> 15), 0x5bd1e995) + byte];
  }
  return `${low}/${high}`;
}

// The server has this code, so it need not be set aside.
export const noteStored = (mark) => remember(nameOf("stored"), [mark, ...(recall(nameOf("stored")) ?? [])].slice(0, STORED_SIZE));

async function store(what, value) {
  if (!(await keep(nameOf(what), value))) toast(part("files"), words.notKept, "failed");
}

function showWhatIsSent() {
  const [picked] = menu.selectedOptions;
  const only = sendsFiles && files.length === 1 && files[0].path;
  const usesMenu = !sendsFiles || (only && (saysNoLanguage(only) || claims(picked, only)));
  const what = sendsFiles ? only || words.someFiles.replace("{}", files.length) : words.theBox;
  part("what").textContent = usesMenu ? `${what} · ${picked.text}` : what;
  form.dataset.sends = sendsFiles ? "files" : "code";
  for (const radio of part("files").querySelectorAll("[type=radio]")) radio.checked = radio.value === form.dataset.sends;
  const used = usesMenu ? [picked] : files.map(({ path }) => languageOf(path)).filter(Boolean);
  if (part("report")) part("report").hidden = used.length > 0 && used.every((option) => "runs" in option.dataset);
}

function choose(wantsFiles) {
  sendsFiles = wantsFiles && files.length > 0;
  remember(nameOf("sends-files"), sendsFiles || null);
  showWhatIsSent();
}

function fileRow(file) {
  const text = textOf(file.bytes);
  const row = copyOf(text === null ? "data-row" : "text-row");
  row.querySelector("code").textContent = file.path;
  row.querySelector("small").textContent = `${file.bytes.length.toLocaleString()} B`;
  const editor = row.querySelector("textarea");
  if (!editor) return row;
  editor.value = text;
  editor.setAttribute("aria-label", file.path);
  editor.oninput = () => {
    file.bytes = new TextEncoder().encode(editor.value);
    choose(true);
    store("files", files);
  };
  return row;
}

function shelfRow(draft) {
  const row = copyOf("shelf-row");
  const time = new Date(draft.at).toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
  row.querySelector("small").textContent = time;
  row.querySelector("code").textContent = (draft.files?.map(({ path }) => path).join(" ") ?? draft.text).slice(0, 200);
  row.querySelector("button").onclick = () => inTurn(() => open(draft));
  return row;
}

function showLists() {
  part("files").hidden = !files.length;
  part("files").querySelector("ul").replaceChildren(...files.map(fileRow));
  part("shelf").hidden = !shelf.length;
  part("shelf").querySelector("span").textContent = shelf.length;
  part("shelf").querySelector("ul").replaceChildren(...shelf.map(shelfRow));
}

// Returns whether there was anything that would have been lost.
async function setAside(old, next) {
  const [mark, coming] = [markOf(old), markOf(next)];
  const isAtRisk = (old.files ? sizeOf(old.files) : old.text.trim()) && mark !== coming && !recall(nameOf("stored"))?.includes(mark);
  shelf = shelf.filter((each) => each.mark !== mark && each.mark !== coming);
  if (isAtRisk) shelf = [{ ...old, mark, at: Date.now() }, ...shelf].slice(0, SHELF_SIZE);
  await store("shelf", shelf);
  return isAtRisk;
}

// Puts a draft on the bench. What it replaces is set aside first.
export async function open(draft, said = "") {
  const old = { language: menu.value, ...(draft.files ? { files } : { text: box.value }) };
  const wasSetAside = await setAside(old, draft);
  if (draft.files) await store("files", (files = draft.files));
  else box.value = draft.text;
  if ([...menu.options].some(({ value }) => value === draft.language)) menu.value = draft.language;
  renewKey(form);
  choose(Boolean(draft.files));
  showLists();
  tell(form, "opened");
  const bringBack = [words.bringBack, () => inTurn(() => open(old))];
  if (wasSetAside) toast(box, `${said} ${words.setAside}`, "done", bringBack);
  else toast(box, said, "done");
}

// One text file in a language that is plain opens in the box.
export function take(found) {
  if (!found.length) return toast(box, words.noFiles, "failed");
  const [{ path, bytes }] = found;
  const isAlone = found.length === 1;
  const option = isAlone ? languageOf(path) : undefined;
  const text = isAlone && (option || saysNoLanguage(path)) ? textOf(bytes) : null;
  if (text === null) return open({ files: found, language: option?.value });
  return open({ text, language: option?.value }, words.opened.replace("{}", () => path));
}

// Changes happen one after another, and a press of Submit waits for them.
let changes = Promise.resolve();
export let waiting = 0;
export function inTurn(change) {
  waiting++;
  return (changes = changes.then(change).catch(reportError).finally(() => waiting--));
}

async function load() {
  [files = [], shelf = []] = await Promise.all(["files", "shelf"].map((what) => fetchKept(nameOf(what))));
  choose(Boolean(recall(nameOf("sends-files"))));
  showLists();
}

box.addEventListener("input", () => choose(false));
menu.addEventListener("change", showWhatIsSent);
form.addEventListener("live:restored", showWhatIsSent);
part("files").addEventListener("change", ({ target }) => target.type === "radio" && choose(target.value === "files"));
part("remove").onclick = () => inTurn(() => open({ files: [] }));
for (const what of ["files", "shelf"]) whenKeptElsewhere(nameOf(what), () => inTurn(load));
// After the typed draft is back.
inTurn(() => new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)).then(load));
