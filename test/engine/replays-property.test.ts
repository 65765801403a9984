// Generates a node, runs it straight through, then with a pause at each question and with a crash at each write.
import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { memoryStore } from "loopwright";
import { expect, test } from "vitest";
import { z } from "zod";
import { gate, line, watchWrites } from "./build.ts";

const name = fc.constantFrom("a", "b");
const leaf = fc.oneof(
  { weight: 4, arbitrary: fc.record({ do: fc.constant("record"), name, ticks: fc.nat(6), input: fc.boolean() }) },
  { weight: 1, arbitrary: fc.record({ do: fc.constantFrom("ask", "race", "inner"), name }) },
  { weight: 1, arbitrary: fc.record({ do: fc.constant("catch"), name, ticks: fc.nat(6) }) },
);
const { part } = fc.letrec((tie) => ({
  part: fc.oneof(
    { maxDepth: 2, depthSize: "medium" },
    leaf,
    fc.record({
      do: fc.constantFrom("inOrder", "together", "together", "scope", "nested"),
      name,
      parts: fc.array(tie("part"), { minLength: 2, maxLength: 3 }),
    }),
  ),
}));
const program = fc.record({ parts: fc.array(part, { minLength: 1, maxLength: 2 }), retry: fc.boolean() });

async function ticks(count) {
  for (let done = 0; done < count; done++) await tick();
}

/** The workflow of a program. Each call is named for its place in the program, and gives that name as its result. */
function build({ parts, retry }, world) {
  const effect = (place, count) => async (call) => {
    world.ran(place, call.key);
    await ticks(count);
    return place;
  };

  async function inOrder(ctx, list, place) {
    const results = [];
    for (const [index, next] of list.entries()) results.push(await perform(ctx, next, `${place}.${index}`));
    return results;
  }

  const inner = line({ only: async (s, ctx) => ({ got: await inOrder(ctx, s.parts, s.place) }) });

  async function perform(ctx, step, place) {
    const record = (at, count = 0, options?) => ctx.record(step.name, effect(at, count), options);
    if (step.do === "record") return record(place, step.ticks, step.input ? { input: place } : undefined);
    if (step.do === "ask") return ctx.ask(step.name, { prompt: place, schema: z.string() });
    if (step.do === "inOrder") return inOrder(ctx, step.parts, place);
    if (step.do === "together") return Promise.all(step.parts.map((next, at) => perform(ctx, next, `${place}.${at}`)));
    if (step.do === "scope") return ctx.scope(step.name, (own) => inOrder(own, step.parts, place));
    if (step.do === "inner") return ctx.record(step.name, () => ticks(1).then(() => record(place)));
    if (step.do === "nested") return (await inner.run({ place, parts: step.parts }, { ctx })).state.got;
    if (step.do === "race") {
      const decided = gate();
      const loser = ctx.record(step.name, (call) => decided.opened.then(() => effect(`${place} loser`, 1)(call)));
      const winner = record(`${place} winner`).finally(decided.open);
      return Promise.race([loser, winner]);
    }
    // The card would go through if it were tried again after its refusal had been stored.
    const card = async () => {
      await ticks(step.ticks);
      if (retry || !world.stored.has(`${place} declined`)) throw new Error(`${place} declined`);
      return `${place} card`;
    };
    return ctx
      .record(step.name, card)
      .catch((error) => (error.name === "Pause" ? Promise.reject(error) : record(place)));
  }

  const a = async (_s, ctx) => {
    const got = await inOrder(ctx, parts, "0");
    if (retry) await ctx.record("flaky", () => (world.flaked++ === 0 ? Promise.reject(new Error("503")) : null));
    return { got };
  };
  return line({ a }, { policies: { a: { maxAttempts: retry ? 2 : 1, backoffMs: 0 } } });
}

/** Runs a program to its end. `crashAt` is the number of the write from which the first process's writes all fail. */
async function play(generated, { pausing = false, crashAt = Infinity }) {
  const keys = new Map();
  const repeated = [];
  const world = {
    flaked: 0,
    stored: new Set(),
    ran(place, key) {
      keys.set(place, (keys.get(place) ?? new Set()).add(key));
      if (world.stored.has(place)) repeated.push(place);
    },
  };
  const flow = build(generated, world);
  const store = memoryStore();
  let writes = 0;
  const dying = watchWrites(store, () => writes++ >= crashAt && Promise.reject(new Error("crashed")));
  const onQuestion = pausing ? undefined : ({ prompt }) => prompt;

  let result = await flow.run({}, { store: dying, id: "run", onQuestion }).catch((error) => {
    if (error.code !== "store_failed") throw error;
  });
  for (let resumes = 0; result?.status !== "done"; resumes++) {
    expect(resumes).toBeLessThan(100);
    for (const { value, error } of (await store.load("run")).records) world.stored.add(error?.message ?? value);
    const [question] = result?.questions ?? [];
    const answers = question && { [question.id]: question.prompt };
    result = await flow.resume("run", { store, onQuestion, answers, takeOver: true });
  }
  const effects = [...keys]
    .filter(([place]) => !place.endsWith("loser"))
    .map(([place, all]) => `${place} ×${all.size}`);
  return { writes, outcome: { state: result.state, effects: effects.sort(), repeated } };
}

/** What a part must give: every call its own name. */
function expected(step, place) {
  if (step.parts) return step.parts.map((next, index) => expected(next, `${place}.${index}`));
  return step.do === "race" ? `${place} winner` : place;
}

test("a node ends with the same state and the same effects, wherever it pauses or crashes", async () => {
  const property = fc.asyncProperty(program, async (generated) => {
    const straight = await play(generated, {});
    expect(straight.outcome.state.got).toEqual(expected(generated, "0"));
    expect(straight.outcome.effects.filter((effect) => !effect.endsWith("×1"))).toEqual([]);
    expect((await play(generated, { pausing: true })).outcome).toEqual(straight.outcome);
    for (let crashAt = 1; crashAt < straight.writes; crashAt++) {
      expect((await play(generated, { crashAt, pausing: crashAt % 4 === 0 })).outcome).toEqual(straight.outcome);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
