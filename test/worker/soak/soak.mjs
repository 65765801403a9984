// Three worker processes run workflows that sleep, wait and ask, while they are killed with SIGKILL.
// The seed fixes who is killed when, and when each signal is sent. The processes' own timing still varies.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runQueue } from "loopwright";
import { launch } from "../../cluster/servers.mjs";
import { seeded } from "../seeded.mjs";
import { fastClock, flow, openStore, RECORDS } from "./flow.mjs";

/** `url` is a PostgreSQL database. Without it the store is a SQLite file. Throws if anything went wrong. */
export async function soak({ url, runs, kills, seed, leaseMs = 3000, limitMs = 240_000 }) {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-soak-"));
  const settings = {
    location: url ?? join(folder, "runs.db"),
    leaseMs,
    epoch: Date.now(),
    diary: join(folder, "diary"),
  };
  writeFileSync(settings.diary, "");
  const readDiary = () =>
    readFileSync(settings.diary, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => line.split(" "));
  const store = await openStore(settings.location, { leaseMs });
  const queue = runQueue(store, { clock: fastClock(settings.epoch) });
  const random = seeded(seed);
  const ids = Array.from({ length: runs }, (_, n) => `run${n}`);
  const spreadMs = 1000 + runs * 30;
  const plans = ids.map((id) => ({ id, delays: [random() * spreadMs, random() * 1000, random() * 1000] }));
  const signal = AbortSignal.timeout(limitMs);
  const workers = [];
  let [killed, isOver] = [0, false];

  async function addWorker(place) {
    const worker = launch(process.execPath, [join(import.meta.dirname, "worker.mjs"), JSON.stringify(settings)]);
    workers[place] = worker;
    await worker.until("the worker is ready", () => worker.output.includes("ready"));
  }

  async function killAtRandom() {
    while (killed < kills && !isOver) {
      await sleep((random() * spreadMs) / kills);
      const place = Math.floor(random() * workers.length);
      // Killing an idle worker would show nothing, so this waits until the worker has done something new.
      const [seen, pid] = [readDiary().length, String(workers[place].child.pid)];
      while (
        !isOver &&
        !readDiary()
          .slice(seen)
          .some((words) => words.at(-1) === pid)
      )
        await sleep(20);
      if (isOver) return;
      await workers[place].stop("SIGKILL");
      killed++;
      await addWorker(place);
    }
  }

  /** The signals reach a run that is queued, running or paused, as it happens. The first is delivered twice. */
  async function send({ id, delays }) {
    await sleep(delays[0]);
    await queue.add(flow, {}, { id });
    await sleep(delays[1]);
    assert.equal((await queue.signal(id, "part", `${id} one`, { key: "one" })).status, "stored");
    await sleep(delays[2]);
    assert.equal((await queue.signal(id, "part", `${id} one`, { key: "one" })).status, "duplicate");
    assert.equal((await queue.signal(id, "part", `${id} two`)).status, "stored");
  }

  async function answerUntilDone() {
    for (;;) {
      const counts = await store.backend.count({});
      assert(!counts.failed && !counts.aborted, JSON.stringify(await store.list({ status: "failed", limit: 3 })));
      if (counts.done === runs) return;
      assert(
        !signal.aborted,
        `Gave up with ${JSON.stringify(counts)}.\n${workers.map(({ output }) => output).join("")}`,
      );
      for (const { id, steps } of await store.list({ status: "paused" })) {
        if (steps !== 2) continue;
        await queue.requeue(flow, id, { answer: `${id} signed` }).catch((error) => {
          if (error.code !== "run_busy") throw error;
        });
      }
      await sleep(200);
    }
  }

  try {
    await store.list({ limit: 1 });
    await Promise.all([0, 1, 2].map(addWorker));
    const [startedAt, killing] = [Date.now(), killAtRandom()];
    await Promise.all([...plans.map(send), answerUntilDone()]).finally(() => {
      isOver = true;
      return killing;
    });
    const seconds = (Date.now() - startedAt) / 1000;
    assert.deepEqual(await Promise.all(workers.map((worker) => worker.stop("SIGTERM"))), [0, 0, 0]);
    return { killed, seconds, cutOff: await checkResults(store, ids, readDiary()) };
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
    await store.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Gives how many records were cut off before their result was stored. Only those may run again. */
async function checkResults(store, ids, diary) {
  const tokens = new Map();
  for (const id of ids) {
    const { state } = await store.load(id);
    assert.deepEqual(state.got, [`${id} one`, `${id} two`, "timeout", `${id} signed`]);
    for (const [index, name] of RECORDS.entries()) tokens.set(`${id} ${name}`, state.tokens[index]);
  }
  const finished = new Set();
  for (const [what, id, name, token] of diary) {
    const record = `${id} ${name}`;
    if (what === "began") assert(!finished.has(record), `Record ${record} ran again after it had finished.`);
    else assert.equal(token, tokens.get(record), `Record ${record} gave two results.`);
    if (what === "recorded") finished.add(record);
  }
  assert.equal(finished.size, tokens.size);
  return diary.filter(([what]) => what === "began").length - tokens.size;
}
