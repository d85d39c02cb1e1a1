// What the server told this page, and what the browser keeps for its visitor.
export const page = document.getElementById("live").dataset;

export const storageName = (name) => `${page.scope}/${name}`;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(storageName(name)));
  } catch {
    return null;
  }
}

// Pairs of a name and a value, for each name that starts so.
export function recallAll(start) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(storageName(start)));
    return names.map((name) => name.slice(storageName("").length)).map((name) => [name, recall(name)]);
  } catch {
    return [];
  }
}

// Null forgets it. Returns whether that worked: a browser may refuse, or be full.
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(storageName(name));
    else localStorage.setItem(storageName(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const tell = (target, type, detail) => target.dispatchEvent(new CustomEvent(`live:${type}`, { detail, bubbles: true }));

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// The server answers this with JSON in place of a page. Another tab may have chosen another language.
export const SCRIPTED = { "X-Requested-With": "fetch", "X-Page-Language": document.documentElement.lang };
