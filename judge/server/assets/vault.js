// Keeps what is too large for `remember`, such as files, across reloads and restarts.
import { storageName } from "./page.js";

const TABLE = "kept";
const tabs = new BroadcastChannel("vault");
const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open("judge");
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function transact(mode, ask) {
  const transaction = (await opened).transaction(TABLE, mode);
  const request = ask(transaction.objectStore(TABLE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const fetchKept = (name) => transact("readonly", (table) => table.get(storageName(name))).catch(() => undefined);

// Returns whether that worked: a browser may refuse, or be full.
export async function keep(name, value) {
  try {
    await transact("readwrite", (table) => table.put(value, storageName(name)));
    tabs.postMessage(storageName(name));
    return true;
  } catch {
    return false;
  }
}

export const eraseAll = (prefix) => transact("readwrite", (table) => table.delete(IDBKeyRange.bound(prefix, `${prefix}\uffff`)));

export const whenKeptElsewhere = (name, react) => tabs.addEventListener("message", ({ data }) => data === storageName(name) && react());
