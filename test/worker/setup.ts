import { memoryStore, runQueue, workflow } from "loopwright";
import { testClock } from "loopwright/testing";
import { startWorker } from "loopwright/worker";
import { expect, onTestFinished, vi } from "vitest";
import { z } from "zod";

/** A workflow of one node, whose result goes to `out`. */
export const single = (node, more = {}) =>
  workflow({
    name: "single",
    state: z.object({ n: z.number().default(0), out: z.unknown().optional() }),
    start: "a",
    nodes: { a: async (state, ctx) => ({ out: await node(state, ctx) }) },
    edges: { a: "end" },
    ...more,
  });

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

export function setUp({ store = memoryStore(), start = "2027-01-04T08:00:00Z" } = {}) {
  const clock = testClock(start);
  const errors = [];
  return {
    store,
    clock,
    errors,
    queue: runQueue(store, { clock }),
    async work(options) {
      const worker = await startWorker({ store, clock, onError: ({ message }) => errors.push(message), ...options });
      onTestFinished(worker.stop);
      return worker;
    },
    /** Waits until the run has this status, and gives it. */
    reaches: (id, status) =>
      eventually(async () => {
        const run = await store.load(id);
        expect(run?.status).toBe(status);
        return run;
      }),
  };
}
