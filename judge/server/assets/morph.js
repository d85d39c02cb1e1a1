// Brings an element up to date in place, so that focus, scrolling and typed text stay as they are.
// Children are matched by id, or else by order. What has `data-own` belongs to a script, and stays.

export const isField = (node) => node.matches?.("textarea, select, input:not([type=hidden], [type=file], [type=checkbox], [type=radio])");

export function defaultOf(field) {
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

const idOf = (node) => node.getAttribute?.("id");
// These are the visitor's or a script's to set.
const isLocal = (node, name) => name === "style" || name.startsWith("data-own") || name === { details: "open", form: "autocomplete" }[node.localName];

export function morph(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  if (node.isEqualNode(fresh)) return;
  const typed = isField(node) && node.value !== defaultOf(node) ? node.value : null;
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isLocal(node, name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value && !isLocal(node, name)) node.setAttribute(name, value);
  }
  morphChildren(node, fresh);
  if (isField(node) && node.value !== (typed ?? defaultOf(node))) node.value = typed ?? defaultOf(node);
}

function morphChildren(parent, fresh) {
  const old = [...parent.childNodes].filter((node) => !node.hasAttribute?.("data-own"));
  const named = new Map(old.filter(idOf).map((node) => [idOf(node), node]));
  const unnamed = new Map(old.map((node) => [node.nodeName, []]));
  for (const node of old) if (!idOf(node)) unnamed.get(node.nodeName).push(node);
  const wanted = [...fresh.childNodes].map((node) => {
    const match = idOf(node) ? named.get(idOf(node)) : unnamed.get(node.nodeName)?.shift();
    if (match?.nodeName !== node.nodeName) return node;
    morph(match, node);
    return match;
  });
  const kept = new Set(wanted);
  for (const node of old) if (!kept.has(node)) node.remove();
  // Moving an element takes the focus from it, so the rest move around the one that has it.
  const anchor = wanted.findIndex((node) => node.contains(document.activeElement));
  const sibling = (node, side) => (node[side]?.hasAttribute?.("data-own") ? sibling(node[side], side) : node[side]);
  const start = Math.max(anchor, 0);
  if (wanted.length && wanted[start].parentNode !== parent) parent.prepend(wanted[start]);
  for (let n = start - 1; n >= 0; n--) {
    if (sibling(wanted[n + 1], "previousSibling") !== wanted[n]) wanted[n + 1].before(wanted[n]);
  }
  for (let n = start + 1; n < wanted.length; n++) {
    if (sibling(wanted[n - 1], "nextSibling") !== wanted[n]) wanted[n - 1].after(wanted[n]);
  }
}
