// judge: function
// expect: AC
// calls: solve
const known = {};
const solve = (src) => // The comment lies before the brace.
{
  return src === "close" ? ">" : "<" + src + known.close;
};
known.close = solve("close");
