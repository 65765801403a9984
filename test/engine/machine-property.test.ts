import fc from "fast-check";
import { workflow } from "loopwright";
import { expect, test } from "vitest";
import { createActor, toPromise } from "xstate";
import { z } from "zod";

/** Names that xstate would read as paths, ids or inherited keys, beside plain ones. */
const NAMES = ["plan", "a.b", "#c", "constructor", "検索", "write-2"];
const STEPS = 12;

const nodePlan = fc.record({
  edge: fc.constantFrom("fixed", "declared", "open", "async"),
  /** Where the edge goes on each step. */
  picks: fc.array(fc.nat(NAMES.length), { minLength: 1, maxLength: 4 }),
  failsEvery: fc.option(fc.integer({ min: 1, max: 3 }), { nil: undefined }),
  onError: fc.nat(NAMES.length),
});

function flowOf(plans, ran) {
  const names = [...NAMES.slice(0, plans.length), "end"];
  const [nodes, edges, policies] = [{}, {}, {}];
  for (const [index, { edge, picks, failsEvery, onError }] of plans.entries()) {
    const [name, following] = names.slice(index);
    nodes[name] = (s) => {
      if (ran.push(name) % failsEvery === 0) throw new Error("planned");
      return { n: s.n + 1 };
    };
    const pick = (s) => (ran.length > STEPS ? following : names[picks[s.n % picks.length] % names.length]);
    edges[name] = { fixed: following, declared: { to: names, pick }, open: pick, async: async (s) => pick(s) }[edge];
    // A failure only ever leads forward, so every run ends.
    policies[name] = { onError: names[Math.max(index + 1, onError % names.length)] };
  }
  return workflow({ name: "generated", state: z.object({ n: z.number() }), start: names[0], nodes, edges, policies });
}

test("a run and an actor visit the same nodes of a generated graph, and end in the same state", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(nodePlan, { minLength: 1, maxLength: NAMES.length }), async (plans) => {
      const [byRun, byActor, shown] = [[], [], []];
      const { state, trace } = await flowOf(plans, byRun).run({ n: 0 });

      const { machine } = flowOf(plans, byActor);
      const inspect = ({ type, event, snapshot }) => {
        const isMove = type === "@xstate.snapshot" && /^(to:|error$)/.test(event.type);
        if (isMove) shown.push(machine.states[snapshot.value].description ?? "end");
      };
      const output = await toPromise(createActor(machine, { input: { n: 0 }, inspect }).start());

      expect([byActor, output]).toEqual([byRun, state]);
      expect(shown).toEqual(trace.map(({ next }) => next));
    }),
    { seed: 24, numRuns: 200 },
  );
});
