// Makes the projected board as large as its screen allows, with nothing cut off.
const html = document.documentElement;
const [stage, table, notices, legend, turning] = ["stage", "table", "notices", "legend", "turning"].map((id) => document.getElementById(id));

// Sizes of type, as shares of the screen's height: the least that is used to keep everyone on one
// screen, the size once pages have to turn anyway, and the most.
const SMALLEST = 0.026;
const PAGED = 0.031;
const LARGEST = 0.085;
// In ems: a row's least and greatest height, the head's height, and the least room for names.
const LINE = 1.4;
const TALLEST_LINE = 2.2;
const HEAD = 1.3;
const NAME = 9.5;
// What a problem's column may take of the spare width, before the names get the rest.
const SPARE = 2.5;
const TRIAL_PX = 20;

const names = () => [...table.querySelectorAll("tbody th > span")];
const setPx = (sizes) => Object.entries(sizes).forEach(([name, px]) => stage.style.setProperty(`--${name}`, `${px}px`));
const isTooTall = (box) => box.scrollHeight > box.clientHeight + 1;

// In ems: each name on one line, and all the other columns together.
function measure() {
  for (const name of names()) {
    name.style.removeProperty("--fit");
    delete name.dataset.ownWrapped;
  }
  setPx({ size: TRIAL_PX, name: 0 });
  const grid = table.firstElementChild;
  grid.style.width = "0";
  const others = (grid.offsetWidth - grid.rows[0].cells[1].offsetWidth) / TRIAL_PX;
  const range = document.createRange();
  const lengths = names().map((name) => (range.selectNodeContents(name), range.getBoundingClientRect().width / TRIAL_PX));
  grid.style.width = "";
  // Type does not scale exactly.
  return { others: others * 1.04, lengths: lengths.map((length) => length * 1.04) };
}

// The size of type and the rows on a screen, with the panel beside the table or above it.
function plan(layout, ems, count) {
  html.dataset.projected = layout;
  delete legend.dataset.ownCrowded;
  legend.toggleAttribute("data-own-crowded", legend.offsetHeight > (turning.hidden ? 0.065 : 0.1) * innerHeight);
  const { clientWidth: width, clientHeight: height } = stage;
  const most = Math.min(width / ems, LARGEST * innerHeight);
  const sizeFor = (rows) => Math.min(most, height / (HEAD + rows * LINE));
  const capacity = (share) => Math.max(1, Math.floor((height / Math.min(most, share * innerHeight) - HEAD) / LINE));
  const rows = count <= capacity(SMALLEST) ? count : Math.ceil(count / Math.ceil(count / capacity(PAGED)));
  return { layout, width, height, rows, size: sizeFor(rows), isWhole: rows === count };
}

// Each name stays whole, so that no two look the same.
function fitNames(lengths, room, line) {
  // A name that would have to shrink further than this takes two lines.
  const wrapped = Math.min(0.8, (line - 0.05) / 2.15);
  names().forEach((name, n) => {
    const share = Math.min(1, room / lengths[n]);
    name.style.setProperty("--fit", share < wrapped ? Math.min(wrapped, 1.85 * share) : share);
    if (share < wrapped) name.dataset.ownWrapped = "words";
  });
  const isOnThreeLines = (name) => name.scrollHeight > 2.7 * parseFloat(getComputedStyle(name).fontSize);
  // A little smaller is better than a break within a word.
  for (const name of names().filter(isOnThreeLines)) name.style.setProperty("--fit", 0.8 * name.style.getPropertyValue("--fit"));
  for (const name of names().filter(isOnThreeLines)) name.dataset.ownWrapped = "letters";
}

function fitWords() {
  for (const line of document.querySelectorAll("#headline p > *")) {
    line.style.removeProperty("--fit");
    if (line.scrollWidth > line.clientWidth) line.style.setProperty("--fit", (0.97 * line.clientWidth) / line.scrollWidth);
  }
  const { scrollTop } = notices;
  delete notices.dataset.ownLong;
  for (const share of [1, 0.9, 0.8, 0.7]) {
    notices.style.setProperty("--fit", share);
    if (!isTooTall(notices)) return;
  }
  notices.dataset.ownLong = "";
  notices.scrollTo({ top: scrollTop, behavior: "instant" });
}

// Fits `count` rows, on several screens if need be. Returns the rows on a screen, and their height.
export function fit(count) {
  html.dataset.projected ??= "side";
  const { others, lengths } = measure();
  const longest = Math.max(3, ...lengths) + 0.5;
  const ems = others + Math.min(longest, NAME);
  const earlier = html.dataset.projected;
  const [side, wide] = ["side", "wide"].map((layout) => plan(layout, ems, Math.max(1, count)));
  // The panel moves only for a clear gain, so that it does not hop about as cells fill or pages turn.
  const worth = (each) => (each.isWhole ? 1.3 * each.size : Math.min(each.size, PAGED * innerHeight)) * (each.layout === earlier ? 1.12 : 1);
  const { width, height, rows, size } = plan(worth(wide) > worth(side) ? "wide" : "side", ems, Math.max(1, count));
  const head = Math.floor(HEAD * size);
  const line = Math.floor(Math.min((height - head) / rows, TALLEST_LINE * size));
  const room = width / size - others;
  const name = Math.floor(size * Math.min(room, Math.max(longest, room - SPARE * table.querySelectorAll("[data-label]").length)));
  setPx({ size, head, line, name });
  stage.style.setProperty("--rows", rows);
  fitNames(lengths, name / size - 0.5, line / size);
  fitWords();
  return { rows, line };
}

// Announcements that are too long for their box come into view piece by piece.
export function turnNotices() {
  const isAtEnd = notices.scrollTop + notices.clientHeight >= notices.scrollHeight - 2;
  notices.scrollTop = isAtEnd ? 0 : notices.scrollTop + 0.75 * notices.clientHeight;
}
