// Reads what is chosen or dropped into copies: a list of { path, bytes }.

export class TooLarge extends Error {}

export const sizeOf = (files) => files.reduce((sum, { bytes }) => sum + bytes.length, 0);

// Null unless it is UTF-8 text. The server knows the other encodings.
export function textOf(bytes) {
  try {
    return bytes.includes(0) ? null : new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    return null;
  }
}

const ask = (method) => new Promise(method);

async function* walk(entry, isClutter) {
  if (entry.isFile) return yield [entry.fullPath.slice(1), await ask(entry.file.bind(entry))];
  const reader = entry.createReader();
  // A reader gives a folder's entries some at a time.
  for (let some; (some = await ask(reader.readEntries.bind(reader))).length; ) {
    for (const child of some) if (!isClutter(child.name)) yield* walk(child, isClutter);
  }
}

// `limits` has `clutter`, `maxFiles`, `maxBytes` and `maxZipBytes`.
export function reader(limits) {
  const clutter = new RegExp(`^(${limits.clutter})$`, "s");
  const isClutter = (name) => clutter.test(name);

  async function copies(found) {
    const files = [];
    for await (const [path, file] of found) {
      const room = /\.zip$/i.test(path) ? limits.maxZipBytes : limits.maxBytes;
      if (files.length >= limits.maxFiles || sizeOf(files) + file.size > room) throw new TooLarge();
      files.push({ path, bytes: new Uint8Array(await file.arrayBuffer()) });
    }
    return files.sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  return {
    chosen(list) {
      const named = [...list].map((file) => [file.webkitRelativePath || file.name, file]);
      return copies(named.filter(([path]) => !path.split("/").slice(1).some(isClutter)));
    },
    dropped({ items }) {
      // They can be asked for only while the event lasts.
      const tops = [...items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
      async function* all() {
        for (const [entry, file] of tops) yield* entry?.isDirectory ? walk(entry, isClutter) : [[file.name, file]];
      }
      return copies(all());
    },
  };
}
