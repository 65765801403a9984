import { memoryStore, runQueue } from "loopwright";
import { expect, test } from "vitest";
import { z } from "zod";
import { confirm, failure, gate, line, never } from "./build.ts";

const flow = line(
  { ask: async (_s, ctx) => ({ ok: await ctx.deps.before().then(() => confirm(ctx)) }) },
  { deps: z.object({ before: z.any().refine(Boolean) }) },
);
const deps = { before: async () => {} };

async function queued() {
  const store = memoryStore();
  const queue = runQueue(store);
  const id = await queue.add(flow, { n: 1 });
  return { store, queue, id, status: async () => (await store.load(id)).status };
}

test("a run is queued with no deps, spared by prune, and taken once", async () => {
  const { store, queue, id, status } = await queued();
  expect([await status(), await store.prune()]).toEqual(["queued", []]);
  expect((await failure(queue.add(flow, {}, { id }))).code).toBe("run_exists");
  expect((await failure(queue.add(flow, 5))).code).toBe("invalid_input");
  expect(await queue.take(flow, id, { deps })).toMatchObject({ status: "paused", state: { n: 1 } });
  expect(await queue.take(flow, id, { deps })).toBeUndefined();
});

test("an answer waits in the store through a worker that stops, and a bad one is dropped", async () => {
  const { queue, id, status } = await queued();
  await queue.take(flow, id, { deps });
  await queue.requeue(flow, id, { answer: "yes" });
  expect((await failure(queue.take(flow, id, { deps }))).code).toBe("invalid_answer");
  await queue.requeue(flow, id);
  expect((await queue.take(flow, id, { deps })).status).toBe("paused");

  await queue.requeue(flow, id, { answer: false });
  await failure(queue.take(flow, id, { deps, signal: AbortSignal.abort() }));
  expect(await status()).toBe("queued");
  expect((await queue.take(flow, id, { deps })).state).toEqual({ n: 1, ok: false });
});

test("cancel ends a live run, whose worker can commit nothing more", async () => {
  const { queue, id, status } = await queued();
  const [entered, release] = [gate(), gate()];
  const taken = failure(queue.take(flow, id, { deps: { before: () => entered.open() ?? release.opened } }));
  await entered.opened;
  expect((await failure(queue.take(flow, id, { deps: { before: never } }))).code).toBe("run_busy");
  expect([await queue.cancel(id), await queue.cancel(id)]).toEqual([true, false]);
  release.open();
  expect([(await taken).code, await status()]).toEqual(["run_busy", "aborted"]);
});

test("a second approver cannot replace an answer that waits", async () => {
  const { store, queue, id } = await queued();
  await queue.take(flow, id, { deps });
  await queue.requeue(flow, id, { answer: false });
  expect((await failure(queue.requeue(flow, id, { answer: true }))).code).toBe("run_busy");
  expect((await failure(flow.resume(id, { store, deps, answer: true }))).code).toBe("run_busy");
  expect((await queue.take(flow, id, { deps })).state.ok).toBe(false);
});

test("a run keeps the limits that it was queued with", async () => {
  const queue = runQueue(memoryStore());
  const count = (s, ctx) => ctx.count({ tokens: 1 }) ?? { n: s.n + 1 };
  const loop = line({ count }, { edges: { count: (s) => (s.n < 150 ? "count" : "end") } });
  const id = await queue.add(loop, { n: 0 }, { budget: { tokens: 2 } });
  expect((await failure(queue.take(loop, id))).code).toBe("budget_exceeded");
  await queue.requeue(loop, id, { maxSteps: Infinity, budget: { tokens: Infinity } });
  expect((await queue.take(loop, id)).state).toEqual({ n: 150 });
});

test("a late answer does not revive a cancelled run", async () => {
  const { queue, id, status } = await queued();
  await queue.take(flow, id, { deps });
  await queue.cancel(id);
  expect((await failure(queue.requeue(flow, id, { answer: true }))).code).toBe("invalid_answer");
  expect(await status()).toBe("aborted");
});
