// Started by make.mjs. Fills one store, writes down what happened, and kills itself so that some runs crash.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { memoryStore, runQueue } from "loopwright";
import { postgresStore } from "loopwright/postgres";
import { sqliteStore } from "loopwright/sqlite";
import { exportRun } from "loopwright/testing";
import { runBatch } from "./batch/run.mjs";
import { BATCHES, runsOf, SESSIONS } from "./cases.mjs";
import { fillLasting } from "./lasting.mjs";
import { createWorld, nextMonth } from "./world.mjs";

const [format, storeUrl, folder, backend] = process.argv.slice(2);
const store = (backend === "sqlite" ? sqliteStore : postgresStore)(storeUrl, { leaseMs: 2000 });
const save = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value));

/** What the run does when nothing stops it. */
async function runStraight(id, { flow, input, signal }) {
  const [{ deps, effects }, store] = [createWorld(), memoryStore()];
  const result = await flow.run(input, { id, store, deps, onQuestion: () => true });
  if (signal) await runQueue(store).signal(id, signal, "at the door");
  const { state, usage } = result.waits ? await flow.resume(id, { store, deps, clock: nextMonth }) : result;
  return { effects, state, usage };
}

async function runUntilStopped(id, { flow, input, status, answered = 0, failAt, crashAt, signal }) {
  let onCutOff;
  const cutOff = new Promise((resolve) => {
    onCutOff = resolve;
  });
  const { deps, effects } = createWorld((what) => {
    if (what === failAt) throw new Error("The service is down.");
    if (what === crashAt) return new Promise(onCutOff);
  });
  if (status === "queued" && answered === 0) {
    await runQueue(store).add(flow, input, { id, maxSteps: 7 });
    return effects;
  }
  const running = flow.run(input, { id, store, deps });
  let result = await Promise.race([failAt ? running.catch(() => {}) : running, cutOff]);
  for (let count = 0; count < answered; count++) {
    const answers = { [result.questions[0].id]: true };
    if (status === "queued") await runQueue(store).requeue(flow, id, { answers });
    else result = await flow.resume(id, { store, deps, answers });
  }
  if (signal) await runQueue(store).signal(id, signal, "at the door");
  return effects;
}

const facts = { runs: {}, sessions: {}, batches: {} };

for (const [name, { failAt }] of Object.entries(BATCHES)) facts.batches[name] = await runBatch(name, storeUrl, failAt);

for (const [id, { agent, turns }] of Object.entries(SESSIONS)) {
  const [session, { deps }] = [agent.session({ store, id }), createWorld()];
  for (const turn of turns) await session.run(turn, { deps });
  facts.sessions[id] = { transcript: await session.transcript(), usage: await session.usage() };
}

facts.lasting = await fillLasting(store, backend === "sqlite" ? join(folder, "knowledge.db") : storeUrl);

for (const [id, run] of runsOf(Number(format))) {
  const straight = await runStraight(id, run);
  const effects = await runUntilStopped(id, run);
  // Lets the events of a call that is under way reach the store.
  if (run.crashAt) await sleep(500);
  const { state, next, trace, questions, records, events } = await store.load(id);
  const stored = { state, next, trace, questions, records: records.length, events: events.length };
  facts.runs[id] = { effects, stored, straight };
  if (backend === "sqlite" && run.status !== "queued") save(`recordings/${id}.json`, await exportRun(store, id));
}

save(`${backend}.json`, facts);
process.kill(process.pid, "SIGKILL");
