import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { each, memoryStore, runQueue } from "loopwright";
import { generate, model } from "loopwright/nodes";
import { expect, test } from "vitest";
import { confirm, line, watchWrites } from "./build.ts";

const TOKENS_A_CALL = 10;

const { work } = fc.letrec((tie) => ({
  work: fc.oneof(
    { maxDepth: 3, depthSize: "small" },
    fc.record({ kind: fc.constantFrom("call", "call with no ctx", "ask") }),
    fc.record({
      kind: fc.constantFrom("in turn", "at once", "each", "nested", "nested with no ctx"),
      parts: fc.array(tie("work"), { minLength: 2, maxLength: 4 }),
    }),
  ),
}));

const scenario = fc.record({
  work,
  allowedCalls: fc.nat(8),
  concurrent: fc.integer({ min: 1, max: 4 }),
  /** The numbers of the writes at which the process dies. */
  crashes: fc.uniqueArray(fc.integer({ min: 2, max: 40 }), { maxLength: 3 }),
  byWorker: fc.boolean(),
});

async function perform({ kind, parts }, name, llm, ctx) {
  const part = (index, own) => perform(parts[index], `${name}.${index}`, llm, own);
  const inTurn = async (own) => {
    for (const index of parts.keys()) await part(index, own);
  };
  if (kind === "ask") await confirm(ctx, name);
  if (kind.startsWith("call")) await generate({ model: llm, prompt: name, ...(kind === "call" && { ctx }) });
  if (kind === "in turn") await inTurn(ctx);
  if (kind === "at once")
    await Promise.all(parts.map((_, index) => ctx.scope(`${name}.${index}`, (own) => part(index, own))));
  if (kind === "each") {
    const all = each({
      items: () => [...parts.keys()],
      run: (index, _s, own) => part(index, own).then(() => 0),
      into: "all",
    });
    await ctx.scope(name, (own) => all({}, own));
  }
  if (kind.startsWith("nested"))
    await line({ inner: (_s, own) => inTurn(own) }).run({ name }, kind === "nested" ? { ctx } : {});
}

test("under pauses, crashes, queues and nesting, only calls that were under way pass a budget", async () => {
  let [servers, stopped] = [0, 0];
  await fc.assert(
    fc.asyncProperty(scenario, async ({ work, allowedCalls, concurrent, crashes, byWorker }) => {
      let [sent, writes, lost] = [0, 0, 0];
      async function fetch() {
        sent++;
        await tick();
        const usage = { prompt_tokens: TOKENS_A_CALL, completion_tokens: 0, total_tokens: TOKENS_A_CALL };
        return Response.json({
          choices: [{ message: { role: "assistant", content: "ok" }, finish_reason: "stop" }],
          usage,
        });
      }
      const llm = model({ baseUrl: `http://server${servers++}.invalid`, name: "m", fetch, limit: { concurrent } });
      const flow = line({ a: (_s, ctx) => perform(work, "a", llm, ctx), b: (_s, ctx) => perform(work, "b", llm, ctx) });
      const store = watchWrites(memoryStore(), () => {
        if (crashes.includes(++writes)) throw new Error("The process died.");
      });
      const queue = runQueue(store);
      const cap = allowedCalls * TOKENS_A_CALL;
      const countedCalls = async () => ((await store.load("r")).usage.totalTokens ?? 0) / TOKENS_A_CALL;

      // No later start is given the budget again.
      let outcome = await flow.run({}, { store, id: "r", budget: { totalTokens: cap } }).catch((error) => error);
      for (let refusals = 0; outcome.status !== "done" && refusals < 2; ) {
        if (outcome.code === "budget_exceeded") refusals++;
        else if (outcome.code) expect(outcome.code).toBe("store_failed");
        // What a dead or stopped runner had sent and not stored was under way.
        const uncounted = sent - (await countedCalls());
        expect(uncounted - lost).toBeLessThanOrEqual(outcome.code ? 2 * concurrent : 0);
        lost = uncounted;
        const { questions, status } = await store.load("r");
        const answers = Object.fromEntries((status === "paused" ? questions : []).map(({ id }) => [id, true]));
        const goingOn =
          byWorker && status === "paused"
            ? queue.requeue(flow, "r", { answers }).then(() => queue.take(flow, "r"))
            : flow.resume("r", { store, answers, takeOver: true });
        outcome = await goingOn.catch((error) => error);
      }

      if (outcome.code) stopped++;
      expect(sent - lost).toBeLessThanOrEqual(allowedCalls + concurrent);
      if (!outcome.code) expect(outcome.usage.totalTokens ?? 0).toBeLessThanOrEqual(cap);
    }),
    { seed: 25, numRuns: 120 },
  );
  expect(stopped).toBeGreaterThan(20);
});
