import { each, parallel, workflow } from "loopwright";
import { expect, test } from "vitest";
import { z } from "zod";
import { line } from "./build.ts";

const nothing = () => {};
const good = { name: "w", state: z.object({ n: z.number() }), start: "plan", nodes: { plan: nothing, write: nothing } };
const edges = { plan: "write", write: "end" };
const maybe = z.number().optional();

test.each([
  ["an unknown target", { edges: { ...edges, plan: "wrte" } }, /node "plan" leads to "wrte".*Did you mean "write"/],
  ["an unknown declared target", { edges: { ...edges, plan: { to: ["edn"], pick: nothing } } }, /Did you mean "end"/],
  ["a target on the prototype", { edges: { ...edges, plan: "toString" } }, /"toString", which is not a node/],
  ["a missing edge", { edges: { plan: "write" } }, /node "write" has no edge/],
  ["an edge from nowhere", { edges: { ...edges, pln: "end" } }, /"edges" names "pln".*Did you mean "plan"/],
  ["a list for an edge", { edges: { ...edges, plan: ["write"] } }, /use parallel/],
  ["an unknown start", { start: "pla" }, /"start" names "pla"/],
  ["an unreachable node", { edges: { plan: "end", write: "end" } }, /no edge leads from the start to node "write"/],
  ["no way to the end", { edges: { plan: "write", write: "plan" } }, /no way leads from node "plan" to "end"/],
  ["a trap behind a function", { edges: { plan: () => "end", write: "write" } }, /no way leads from node "write"/],
  ["a node named end", { nodes: { plan: nothing, end: nothing } }, /"end" is reserved/],
  ["a node that is no function", { nodes: { plan: {}, write: nothing } }, /node "plan" is an object/],
  ["an unknown option", { maxStep: 3 }, /no option "maxStep". Did you mean "maxSteps"/],
  ["a bad limit", { maxSteps: 0 }, /"maxSteps" must be a whole number from 1/],
  ["an unknown policy option", { policies: { plan: { timeout: 1 } } }, /Did you mean "timeoutMs"/],
  ["an unknown fallback", { policies: { plan: { onError: "rite" } } }, /Did you mean "write"/],
  ["a merge of an unknown key", { merge: { m: nothing } }, /"merge" names "m"/],
  ["a state that is no object", { state: z.string() }, /must be a zod object/],
  [
    "a transform",
    { state: z.object({ a: z.array(z.object({ b: z.string().transform(Number) })).default([]) }) },
    /state\.a\.b has a transform/,
  ],
  ["an optional inherited key", { state: z.object({ n: maybe, valueOf: maybe }) }, /state\.valueOf may be left out/],
  [
    "an inherited key with a default",
    { state: z.object({ cars: z.array(z.object({ constructor: z.string().default("") })) }) },
    /state\.cars\.constructor may be left out.*Rename it/,
  ],
])("%s is refused when the workflow is made", (_, change, message) => {
  expect(() => workflow({ ...good, edges, ...change })).toThrow(
    expect.objectContaining({ code: "invalid_workflow", message: expect.stringMatching(message) }),
  );
});

test("a required key may have an inherited name", async () => {
  const state = z.object({ constructor: z.string().nullable() });
  const result = await line({ name: () => ({ constructor: "Lotus" }) }, { state }).run({ constructor: null });
  expect(result.state.constructor).toBe("Lotus");
});

test("the options of parallel, each and node are checked too", () => {
  expect(() => parallel({ a: 1 })).toThrow('"a" must be a function');
  expect(() => each({ items: nothing, run: nothing, into: "a", concurency: 2 })).toThrow('Did you mean "concurrency"');
  expect(() => line({ nothing }).node({ input: nothing })).toThrow('"into" must be a key or a function');
});

test("the graph is plain data, and counts an onError route", () => {
  const inner = line({ only: nothing });
  const pick = () => "end";
  const { graph } = line(
    { fan: parallel({ sub: inner.node({ input: nothing, into: "x" }) }), mend: nothing },
    { edges: { fan: { to: ["end"], pick } }, policies: { fan: { onError: "mend" } } },
  );
  expect(JSON.parse(JSON.stringify(graph))).toStrictEqual({
    name: "test",
    start: "fan",
    nodes: [
      { name: "fan", kind: "parallel", branches: [{ name: "sub", kind: "workflow", graph: inner.graph }] },
      { name: "mend", kind: "node" },
    ],
    edges: [
      { from: "fan", kind: "computed", to: ["end"], source: String(pick) },
      { from: "mend", kind: "static", to: ["end"] },
      { from: "fan", kind: "error", to: ["mend"] },
    ],
  });
});
