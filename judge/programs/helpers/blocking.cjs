// Node queues writes to a full pipe in memory, and drops the queue at process.exit().
for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
