import { workflow } from "loopwright";
import { expect, test } from "vitest";
import { createActor, toPromise } from "xstate";
import { toDirectedGraph } from "xstate/graph";
import { z } from "zod";
import { failure, gate, line } from "./build.ts";

const arrowsOf = ({ machine }) =>
  toDirectedGraph(machine)
    .children.flatMap(({ edges }) => edges)
    .map(({ source, target }) => `${source.description} → ${target.description ?? target.key}`)
    .sort();

test("xstate's tools see the graph's own arrows, and no others", () => {
  const flow = line(
    { plan: () => {}, "a.b #c": () => {}, review: () => {}, sorry: () => {} },
    {
      edges: { review: { to: ["review", "a.b #c", "end"], pick: () => "end" } },
      policies: { plan: { onError: "sorry" } },
    },
  );
  const drawn = flow.graph.edges.flatMap(({ from, to }) => to.map((target) => `${from} → ${target}`));
  expect(arrowsOf(flow)).toEqual(drawn.sort());
  expect(flow.machine.root.transitions.get("state").map(({ target }) => target)).toEqual([undefined]);
  expect(flow.machine.root.transitions.size).toBe(1);
});

test("an edge with undeclared targets may lead to any node", () => {
  expect(arrowsOf(line({ a: () => {}, b: () => {} }, { edges: { a: () => "b" } }))).toEqual([
    "a → a",
    "a → b",
    "a → end",
    "b → end",
  ]);
});

test("no event from outside makes an actor skip or repeat a node, or changes its state", async () => {
  const [entered, released] = [gate(), gate()];
  const ran = [];
  const first = async () => {
    entered.open(ran.push("first"));
    await released.opened;
  };
  const flow = line(
    { first, approve: () => ({ n: ran.push("approve") }), pay: () => void ran.push("pay") },
    { edges: { first: () => "approve" }, policies: { first: { onError: "pay" } } },
  );
  const overheard = [];
  const actor = createActor(flow.machine, { input: {}, inspect: ({ event }) => event && overheard.push(event) });
  const forged = flow.machine.events.map((type) => ({ type, from: "first", state: { n: -1 } }));
  const meddle = () =>
    [...forged, ...overheard.splice(0).filter(({ type }) => !type.startsWith("xstate"))].map(actor.send);
  meddle();
  const ending = toPromise(actor.start());
  await entered.opened;
  meddle();
  expect(actor.getSnapshot()).toMatchObject({ value: "first", context: { state: {} } });
  released.open();
  expect([await ending, ran]).toEqual([{ n: 2 }, ["first", "approve", "pay"]]);
});

test("an actor follows onError", async () => {
  const nodes = { a: () => JSON.parse("{"), b: () => ({ at: "b" }), sorry: () => ({ sorry: true }) };
  const actor = createActor(line(nodes, { policies: { a: { onError: "sorry" } } }).machine, { input: {} });
  const seen = new Set();
  actor.subscribe(({ value }) => seen.add(value));
  expect([await toPromise(actor.start()), [...seen]]).toEqual([{ sorry: true }, ["a", "sorry", "end"]]);
});

test("hundreds of edges with undeclared targets share their transitions, and a declared edge cannot use them", async () => {
  const names = Array.from({ length: 300 }, (_, index) => `n${index}`);
  const make = (last) =>
    workflow({
      name: "wide",
      state: z.object({}),
      start: "n0",
      maxSteps: 300,
      nodes: Object.fromEntries(names.map((name) => [name, () => {}])),
      edges: { ...Object.fromEntries(names.map((name, index) => [name, () => names[index + 1]])), n299: last },
    });
  const flow = make("end");
  expect((await flow.run({})).trace.map(({ node }) => node)).toEqual(names);
  expect(await toPromise(createActor(flow.machine, { input: {} }).start())).toEqual({});
  expect((await failure(make({ to: ["end"], pick: () => "n0" }).run({}))).code).toBe("invalid_edge");
});
