// expect: OLE
// Left to itself, Node queues in memory whatever a pipe cannot take at once.
for (;;) console.log("x".repeat(100_000));
