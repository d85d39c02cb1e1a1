// Follows the page's stream. Each element that it sends updates the one with the same id.
import { morph } from "./morph.js";
import { SCRIPTED, page, parse, tell } from "./page.js";

// The server sends its time at once, and then at least every 5 s.
const GREETING_MS = 6000;
const SILENCE_MS = 12_000;
const PAUSE_MS = 2000;
// A browser gives a site six connections, and forms need some. So only the tabs that were used
// last hold a stream open. The others look in now and then.
const HOLDERS = 4;
const me = Math.random();
const usedSince = new Set();
const tabs = new BroadcastChannel("streams");
let source, timer;

function showState(state, reason = "") {
  if (document.documentElement.dataset.connection === state) return;
  document.documentElement.dataset.connection = state;
  for (const label of document.querySelectorAll(".connection > *")) {
    label.hidden = label.className !== state;
    if (label.className === "refused") label.textContent = reason;
  }
  tell(document, "connection", state);
}

function later(step, ms) {
  clearTimeout(timer);
  timer = setTimeout(step, ms);
}

function rest() {
  source.close();
  later(connect, PAUSE_MS);
}

// EventSource does not say why it was turned away.
async function askWhy() {
  const asking = new AbortController();
  later(() => asking.abort(), SILENCE_MS);
  try {
    const response = await fetch(page.stream, { headers: SCRIPTED, signal: asking.signal });
    if (!response.ok) showState("refused", (await response.json()).message);
  } catch {
    showState("offline");
  }
  asking.abort();
}

function connect() {
  source?.close();
  const url = new URL(page.stream, location.href);
  url.searchParams.set("lang", document.documentElement.lang);
  const own = (source = new EventSource(url));
  const expectMore = (ms) => later(() => (showState("offline"), connect()), ms);
  expectMore(GREETING_MS);
  own.addEventListener("time", ({ data }) => {
    expectMore(SILENCE_MS);
    showState("online");
    tell(document, "time", Number(data));
  });
  own.onmessage = ({ data }) => {
    for (const part of [...parse(data).children]) {
      const shown = document.getElementById(part.getAttribute("id"));
      if (shown) morph(shown, part);
    }
    tell(document, "update");
    if (usedSince.size >= HOLDERS) rest();
  };
  own.onerror = async () => {
    const wasRefused = own.readyState === EventSource.CLOSED;
    own.close();
    if (wasRefused) await askWhy();
    else showState("offline");
    if (own === source) rest();
  };
}

// The page wants another part of what it shows.
export function follow(url) {
  page.stream = url;
  connect();
}

function claim() {
  usedSince.clear();
  tabs.postMessage({ tab: me, isOpen: true });
  if (source?.readyState !== EventSource.OPEN) connect();
}

if (page.stream) {
  tabs.onmessage = ({ data }) => {
    if (data.isOpen) usedSince.add(data.tab);
    else usedSince.delete(data.tab);
    if (usedSince.size >= HOLDERS && source.readyState === EventSource.OPEN) rest();
  };
  addEventListener("pagehide", () => {
    tabs.postMessage({ tab: me, isOpen: false });
    clearTimeout(timer);
    source.close();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && claim());
  addEventListener("focus", claim);
  addEventListener("online", connect);
  document.addEventListener("live:sent", claim);
  document.addEventListener("live:unanswered", connect);
  document.addEventListener("visibilitychange", () => document.hidden || claim());
  claim();
}
