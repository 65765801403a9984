// What a step costs, beside LangGraph.js and Mastra: `npm run bench -- step sync`.
import { join } from "node:path";
import { compare, inFreshProcess, inTurns } from "../harness.mjs";
import { CONTENDERS } from "./rows.mjs";

const ROUNDS = 3;

/** How many times as fast as each peer a step must be. */
const FLOORS = { LangGraph: 100, Mastra: 8 };

function measure(row, field) {
  const script = join(import.meta.dirname, "measure.mjs");
  return inTurns(ROUNDS, Object.keys(CONTENDERS), (name) => inFreshProcess(script, [row, name])[field]);
}

async function step() {
  const times = await measure("cycle", "micros");
  for (const [beside, timesAsFast] of Object.entries(FLOORS)) {
    compare({ work: "a step", beside, ours: times.loopwright, theirs: times[beside], timesAsFast });
  }
}

/** By the clock, since waiting for a disk takes no CPU time. */
async function sync() {
  const times = {};
  for (const row of ["unsynced", "synced"]) {
    times[row] = await measure(row, "clockMicros");
    const { loopwright: ours, ...peers } = times[row];
    for (const [peer, theirs] of Object.entries(peers)) {
      compare({ work: `a stored step, ${row}`, beside: `${peer}, ${row}`, ours, theirs });
    }
  }
  const [ours, theirs] = [times.synced.loopwright, times.unsynced.loopwright];
  compare({ work: "a stored step, synced", beside: "Loopwright, unsynced", ours, theirs });
}

await (process.argv[2] === "sync" ? sync() : step());
