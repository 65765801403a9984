// A process that does what its parent says on a shared SQLite file. Each piece of work is a line in the ledger.
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createJiti } from "jiti";
import { sqliteStore } from "loopwright/sqlite";

const { finishTour, tour } = await createJiti(import.meta.url).import("./tour.ts");

process.on("message", async ({ action, path, ledger, id, killAfterMs, startAt = 0 }) => {
  const store = sqliteStore(path);
  const flow = tour(async (name) => {
    appendFileSync(ledger, `${name}\n`);
    await sleep(2);
  });
  await store.list();
  while (Date.now() < startAt);
  if (killAfterMs !== undefined) setTimeout(() => process.kill(process.pid, "SIGKILL"), killAfterMs);
  const outcome = await (action === "answer"
    ? flow.resume(id, { store, answer: true })
    : finishTour(flow, store, id)
  ).then(
    (result) => result.status,
    (error) => error.code ?? String(error),
  );
  await store.close();
  process.send(outcome);
});
process.send("ready");
