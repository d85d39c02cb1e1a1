// Narrows the list of people as the organiser types. With scripts off, the server does it.
const form = document.getElementById("people-search");
const box = form.elements.q;

// Hiragana finds katakana too.
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));

function narrow() {
  const wanted = folded(box.value).trim();
  for (const row of document.getElementById("people-list").children) {
    row.toggleAttribute("data-own-hidden", !folded(row.dataset.name).includes(wanted));
  }
}

// A list that the server has narrowed lacks the others, so only it can search again.
if (!box.defaultValue) {
  form.querySelector("button").hidden = true;
  form.addEventListener("submit", (event) => event.preventDefault());
  box.addEventListener("input", narrow);
  document.addEventListener("live:update", narrow);
  addEventListener("pageshow", narrow);
}
