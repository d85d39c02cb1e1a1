// Keeps what is typed into a form that has an id, across reloads and restarts, with the key under
// which it is sent. The key lasts until the server has answered, so that sending again is safe.
import { defaultOf, isField } from "./morph.js";
import { recall, remember, storageName, tell } from "./page.js";

const drafts = new WeakMap();
let isAtRisk = false;

const nameOf = (form) => form.getAttribute("id") && `draft/${form.getAttribute("id")}`;
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
export const fieldsOf = (form) => [...form.elements].filter((field) => isField(field) && field.name && !field.readOnly);

// `isUnsure` is set from the first try until an answer. `isSpent` is set from then until an edit.
export function draftOf(form) {
  if (!drafts.has(form)) drafts.set(form, { key: newKey(), ...(nameOf(form) && recall(nameOf(form))) });
  return drafts.get(form);
}

export function save(form, changes = {}) {
  const typed = fieldsOf(form).filter((field) => field.value !== defaultOf(field));
  // A menu's default may have changed by the time that a lasting draft is read again.
  const kept = "keep" in form.dataset ? fieldsOf(form) : typed;
  const draft = Object.assign(draftOf(form), changes, { values: Object.fromEntries(kept.map((field) => [field.name, field.value])) });
  const matters = typed.length > 0 || (draft.isUnsure && fieldsOf(form).length > 0);
  if (nameOf(form)) isAtRisk = !remember(nameOf(form), matters ? draft : null) && matters;
}

export const renewKey = (form) => save(form, { key: newKey(), isSpent: false });

function restore(form) {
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
addEventListener("storage", ({ key }) => {
  for (const form of allForms().filter((each) => key === storageName(nameOf(each)))) {
    drafts.set(form, { key: newKey(), values: {}, ...recall(nameOf(form)) });
    restore(form);
  }
});
addEventListener("beforeunload", (event) => isAtRisk && event.preventDefault());
