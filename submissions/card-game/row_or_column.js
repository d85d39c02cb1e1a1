// expect: AC
// judge: function
// Try every way to give each card a direction: along its suit, or along its rank.
// One long strip scores more than its pieces, so the directions fix the split:
// each unbroken run of cards that point the same way is one group.

const NEXT_RANK = 1;
const NEXT_SUIT = 10;

// The cards must be in ascending order.
function runLengths(cards, step) {
  const runs = new Map(); // the length of each run, by its last card so far
  for (const card of cards) {
    runs.set(card, (runs.get(card - step) ?? 0) + 1);
    runs.delete(card - step);
  }
  return [...runs.values()];
}

function solve(src) {
  const cards = src
    .split(",")
    .map(([suit, rank]) => "ABCDEFG".indexOf(suit) * NEXT_SUIT + Number(rank))
    .sort((a, b) => a - b);
  let best = 0;
  for (let mask = 0; mask < 2 ** cards.length; mask++) {
    const inStories = cards.filter((_, i) => mask & (1 << i));
    const inKinds = cards.filter((_, i) => !(mask & (1 << i)));
    const sizes = [...runLengths(inStories, NEXT_RANK), ...runLengths(inKinds, NEXT_SUIT)];
    if (sizes.every((size) => size >= 2)) {
      best = Math.max(best, sizes.reduce((sum, size) => sum + (size - 1) ** 2, 0));
    }
  }
  return best > 0 ? String(best) : "-";
}
