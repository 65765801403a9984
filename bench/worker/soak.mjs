// The worker under SIGKILL, and the races against deadlines, at full size on SQLite and on PostgreSQL. It throws if a
// run ends wrong. Run `npm run build && node bench/worker/soak.mjs [runs] [seed]`. It starts its own PostgreSQL.
import { join } from "node:path";
import { startPostgres } from "../../test/cluster/servers.mjs";
import { raceDeadlines } from "../../test/worker/deadline-races.mjs";
import { openStore } from "../../test/worker/soak/flow.mjs";
import { soak } from "../../test/worker/soak/soak.mjs";
import { inTempFolder } from "../harness.mjs";

const [runs = 1000, seed = 1] = process.argv.slice(2).map(Number);
const postgres = await startPostgres();
await inTempFolder(async (folder) => {
  for (const [name, url] of [["SQLite"], ["PostgreSQL", await postgres.database()]]) {
    const { killed, cutOff, seconds } = await soak({ url, runs, kills: Math.ceil(runs / 80), seed });
    console.log(
      `${name}: ${runs} runs ended right in ${seconds} s, with ${killed} kills that cut off ${cutOff} records.`,
    );

    const location = url ?? join(folder, "runs.db");
    const [senderStore, workerStore] = [await openStore(location), await openStore(location)];
    const wins = await raceDeadlines({ senderStore, workerStore, races: Math.ceil(runs * 0.3), seed });
    await Promise.all([senderStore.close(), workerStore.close()]);
    console.log(
      `${name}: the sender won ${wins.sender} races and the deadline ${wins.deadline}, each as the sender was told.`,
    );
  }
}).finally(postgres.stop);
