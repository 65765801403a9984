// What is measured. A contender has a function for each kind of work, which sets it up and gives `{ run, stored?, close? }`.
// Only `run(size)` is timed. `check` then tests its result, and what `stored()` reads back from the database.
import assert from "node:assert/strict";

export const upTo = (size) => Array.from({ length: size }, (_, index) => index);

/** 1 KB that differs for each step, so that no store gains by keeping equal strings once. */
export const note = (index) => `${index} `.repeat(512).slice(0, 1024);

const stored = { work: "sqlite", size: 500, check: (notes, size) => assert.deepEqual(notes, upTo(size).map(note)) };

export const ROWS = {
  cycle: { work: "cycle", size: 10_000, check: (count, size) => assert.equal(count, size) },
  unsynced: { ...stored, isSynced: false },
  synced: { ...stored, isSynced: true },
};

export const CONTENDERS = {
  loopwright: "./loopwright.mjs",
  LangGraph: "../peers/langgraph.mjs",
  Mastra: "../peers/mastra.mjs",
};
