// Keeps what is typed into a form that has an id, across reloads and restarts, with the key under
// which it is sent. The key lasts until the server has answered, so that sending again is safe.
import { defaultOf, isField } from "./morph.js";
import { page, recall, remember, storageName, tell } from "./page.js";
import { toast } from "./toasts.js";

// The server would refuse more, and it could crowd the rest out of the browser's storage.
const LONGEST = 2 ** 20;
const drafts = new WeakMap();
const atRisk = new Set();
const tabs = new BroadcastChannel("drafts");

const nameOf = (form) => form.getAttribute("id") && `draft/${form.getAttribute("id")}`;
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
export const fieldsOf = (form) => [...form.elements].filter((field) => isField(field) && field.name && !field.readOnly);
const valuesOf = (fields) => Object.fromEntries(fields.map((field) => [field.name, field.value]));

// `unsure` is set from the first try until an answer. `isSpent` is set from then until an edit.
export function draftOf(form) {
  if (!drafts.has(form)) drafts.set(form, { key: newKey(), ...(nameOf(form) && recall(nameOf(form))) });
  return drafts.get(form);
}

export function save(form, changes = {}) {
  const typed = fieldsOf(form).filter((field) => field.value !== defaultOf(field));
  // A menu's default may have changed by the time that a lasting draft is read again.
  const kept = ("keep" in form.dataset ? fieldsOf(form) : typed).filter((field) => field.value.length <= LONGEST);
  const draft = Object.assign(draftOf(form), changes, { values: valuesOf(kept) });
  const matters = typed.length > 0 || (draft.unsure && fieldsOf(form).length > 0);
  if (!nameOf(form) || remember(nameOf(form), matters ? draft : null) || !matters) return atRisk.delete(form);
  if (!atRisk.has(form)) toast(atRisk, page.notKept, "failed");
  atRisk.add(form);
}

function setDefaults(form, values) {
  for (const field of fieldsOf(form).filter(({ name }) => name in values)) {
    if (field.options) for (const option of field.options) option.defaultSelected = option.value === values[field.name];
    else field.defaultValue = values[field.name];
  }
}

// The server now holds what these fields do, so it is no longer a draft, here or in another tab.
export function markSaved(form, fields) {
  setDefaults(form, valuesOf(fields));
  tabs.postMessage({ name: storageName(nameOf(form)), values: valuesOf(fields) });
}

export const renewKey = (form) => save(form, { key: newKey(), isSpent: false });

function restore(form) {
  // After Back, the browser would put its own, older copy over the draft.
  if (nameOf(form)) form.setAttribute("autocomplete", "off");
  const { values } = draftOf(form);
  if (!values) return;
  for (const field of fieldsOf(form)) {
    const value = values[field.name] ?? defaultOf(field);
    const isOffered = !field.options || [...field.options].some((option) => option.value === value);
    if (isOffered && field.value !== value) field.value = value;
    if (value !== defaultOf(field) && "revealsDraft" in (field.closest("details")?.dataset ?? {})) field.closest("details").open = true;
  }
  tell(form, "restored");
}

const allForms = () => [...document.querySelectorAll("form[method=post]")];

export function restoreNew() {
  for (const form of allForms()) if (!drafts.has(form)) restore(form);
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[method=post]")) return;
  if (draftOf(form).isSpent) renewKey(form);
  else save(form);
});
document.addEventListener("live:update", restoreNew);

// Otherwise an older tab would save its text over the newer one's.
function reread(form) {
  drafts.set(form, { key: newKey(), values: {}, ...recall(nameOf(form)) });
  restore(form);
}
const formsKeptAs = (name) => allForms().filter((form) => name === storageName(nameOf(form)));
addEventListener("storage", ({ key }) => formsKeptAs(key).forEach(reread));
addEventListener("pageshow", ({ persisted }) => persisted && allForms().filter((form) => nameOf(form) && !atRisk.has(form)).forEach(reread));
tabs.onmessage = ({ data: { name, values } }) => formsKeptAs(name).forEach((form) => (setDefaults(form, values), reread(form)));
addEventListener("beforeunload", (event) => atRisk.size && event.preventDefault());
