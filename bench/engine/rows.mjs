// What is measured. A contender has a function for each row, which sets the work up and gives `{ run, stored?, close? }`.
// Only `run(size)` is timed. `check` then tests its result, and what `stored()` reads back from the database.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const WAIT_MS = 200;
export const CONCURRENCY = 8;

/** What each waiting run waits on. To weigh the runs, `measure.mjs` swaps it for a wait that lasts until it has. */
export const delay = { wait: (value) => sleep(WAIT_MS, value) };

export const upTo = (size) => Array.from({ length: size }, (_, index) => index);

/** 1 KB that differs for each step, so that no store gains by keeping equal strings once. */
export const note = (index) => `${index} `.repeat(512).slice(0, 1024);

const listOf = (item) => (results, size) => assert.deepEqual(results, upTo(size).map(item));

/** A target says how many times less than a peer we must spend. */
export const ROWS = {
  cycle: {
    title: "a cycle of 10,000 steps, per step",
    size: 10_000,
    each: true,
    check: (count, size) => assert.equal(count, size),
    targets: [
      { peer: "langgraph", times: 100 },
      { peer: "mastra", times: 8 },
    ],
  },
  runs: {
    title: "2,000 runs of three nodes, per run",
    size: 2_000,
    each: true,
    check: listOf((n) => (n + 1) * 2 - 3),
    targets: [
      { peer: "langgraph", times: 65 },
      { peer: "mastra", times: 4 },
    ],
  },
  fanout: {
    title: "fan-out over 10,000 items",
    size: 10_000,
    check: listOf((n) => n * 2),
    targets: [{ peer: "mastra", times: 15 }],
  },
  sqlite: {
    title: "2,000 steps appending 1 KB, on SQLite, per step",
    size: 2_000,
    each: true,
    check: listOf(note),
    targets: [{ peer: "langgraph", times: 11 }],
  },
  waiting: {
    title: `10,000 runs at once, each waiting ${WAIT_MS} ms`,
    size: 10_000,
    memory: true,
    check: listOf((n) => n + 1),
    targets: [
      { peer: "mastra", times: 3 },
      { peer: "mastra", times: 4, of: "heldMegabytes" },
    ],
  },
  import: {
    title: "importing the engine, with zod",
    without: "plain",
    targets: [],
  },
  importAgents: { title: "importing agents and models, with zod", without: "plain", targets: [] },
};

export const CONTENDERS = {
  plain: { title: "Plain", file: "./plain.mjs" },
  loopwright: { title: "Loopwright", file: "./loopwright.mjs" },
  langgraph: { title: "LangGraph", file: "../peers/langgraph.mjs", peer: "@langchain/langgraph" },
  mastra: { title: "Mastra", file: "../peers/mastra.mjs", peer: "@mastra/core" },
};
