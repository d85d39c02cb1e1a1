// Makes a textarea of the class `editor` fit for code. Escape gives Tab back to the page.

// Unlike setting the value, this keeps the browser's undo working.
const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);
const lineStart = (text, at) => (at ? text.lastIndexOf("\n", at - 1) + 1 : 0);

// One level, as the code already writes it.
function levelOf(text) {
  const first = /^(\t| {2,})\S/m.exec(text)?.[1] ?? (/^\t/m.test(text) ? "\t" : "    ");
  return first.length > 4 ? "    " : first;
}

function shift(box, isOutwards) {
  const { value, selectionStart: start, selectionEnd: end } = box;
  const level = levelOf(value);
  if (!isOutwards && start === end) return type(level);
  const from = lineStart(value, start);
  // A selection that ends at a line's start leaves that line alone.
  const last = end > start && value[end - 1] === "\n" ? end - 1 : end;
  const to = `${value}\n`.indexOf("\n", last);
  const old = value.slice(from, to).split("\n");
  const leading = new RegExp(`^(\t| {1,${level === "\t" ? 4 : level.length}})`);
  const lines = old.map((line) => (isOutwards ? line.replace(leading, "") : line && level + line));
  const text = lines.join("\n");
  const growth = text.length - (to - from);
  if (!growth) return;
  box.setSelectionRange(from, to);
  type(text);
  const moved = start === from ? from : Math.max(from, start + lines[0].length - old[0].length);
  box.setSelectionRange(moved, Math.max(moved, end + growth));
}

document.addEventListener("keydown", (event) => {
  const { target: box, key } = event;
  // While an input method converts, these keys are its own. Safari says so only by the code.
  const isConverting = event.isComposing || event.keyCode === 229;
  if (!box.matches("textarea.editor") || isConverting || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Tab") {
    event.preventDefault();
    shift(box, event.shiftKey);
  } else if (key === "Enter") {
    const [indent] = /^[ \t]*/.exec(box.value.slice(lineStart(box.value, box.selectionStart), box.selectionStart));
    if (indent && type(`\n${indent}`)) event.preventDefault();
  } else if (key === "Escape") {
    // Focus on a button would let the next key press it. Tab goes on from here, past the box.
    box.tabIndex = -1;
    box.blur();
    document.addEventListener("focusin", () => box.removeAttribute("tabindex"), { once: true });
  }
});
