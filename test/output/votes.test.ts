import { memoryStore, workflow } from "loopwright";
import { generate, ModelError } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const Trip = z.object({ port: z.string().optional(), ship: z.string().optional(), days: z.number().optional() });
const vote = (schema, answers, options = {}) => {
  const model = scripted(answers.map((answer) => JSON.stringify(answer)));
  return generate({ model, schema, prompt: "Extract.", votes: answers.length, maxAttempts: 1, ...options });
};

test("each field goes by majority, absence too, and a tie to the first voter", async () => {
  const answers = [
    { port: "Cork", ship: "Aurora", days: 1 },
    { port: "Brest", days: 2 },
    { port: "Brest", days: 3 },
  ];
  const { output, unsure, usage, attempts } = await vote(Trip, answers);
  expect(output).toEqual({ port: "Brest", days: 1 });
  expect(unsure).toEqual([["port"], ["ship"], ["days"]]);
  expect([usage.requests, attempts.length]).toEqual([3, 3]);
});

test("answers are compared after grounding, so a spelling or an invention is no disagreement", async () => {
  const answers = [{ port: "brest" }, { port: "BREST", ship: "Aurora" }, { port: "Brest", ship: "Aurora" }];
  expect(await vote(Trip, answers, { source: "To Brest" })).toMatchObject({
    output: { port: "Brest" },
    spans: [{ path: ["port"], start: 3, end: 8 }],
    rejected: [{ path: ["ship"], value: "Aurora" }],
    unsure: [],
  });
});

test("lists are matched item by item, though one voter skips an item and another adds one", async () => {
  const [a, b, c] = ["Brest", "Cork", "Hull"].map((port, days) => ({ port, days }));
  const { output, unsure } = await vote(z.array(Trip), [[a, { ...b, days: 9 }], [b], [a, b, c]]);
  expect(output).toEqual([a, b]);
  expect(unsure).toEqual([[], [1, "days"]]);
});

test("a list keeps its repeats, and another order is a disagreement", async () => {
  const Numbers = z.array(z.number());
  expect(
    await vote(Numbers, [
      [1, 1, 2],
      [1, 1, 2],
    ]),
  ).toMatchObject({ output: [1, 1, 2], unsure: [] });
  expect(
    await vote(Numbers, [
      [1, 2],
      [2, 1],
    ]),
  ).toMatchObject({ output: [1, 2], unsure: [[]] });
});

test("a majority that fails the check gives way to a whole answer that passed", async () => {
  const answers = [
    [0, 1, 1],
    [1, 0, 1],
    [1, 1, 0],
  ].map(([a, b, c]) => ({ a, b, c }));
  const check = ({ a, b, c }) => (a + b + c === 2 ? undefined : "They must add up to 2.");
  const { output, unsure } = await vote(z.record(z.string(), z.number()), answers, { check });
  expect(output).toEqual(answers[0]);
  expect(unsure).toContainEqual([]);
});

test("a voter with no usable answer makes the whole unsure, and three of them fail", async () => {
  const result = await vote(Trip, [{ days: 1 }, "no", { days: 1 }]);
  expect(result).toMatchObject({ output: { days: 1 }, unsure: [[]], usage: { requests: 3 } });
  await expect(vote(Trip, ["no", "no", "no"])).rejects.toMatchObject({
    code: "invalid_output",
    usage: { requests: 3 },
  });
});

test.each([0, 1, 30])("voters' requests differ, with %d examples", async (length) => {
  const examples = Array.from({ length }, (_, i) => ({ input: `to port ${i}`, output: { port: `${i}` } }));
  const model = scripted(Array(5).fill("{}"));
  await generate({ model, schema: Trip, prompt: "to port", examples, votes: 5, settings: { temperature: 0 } });
  const distinct = (from) => new Set(model.requests.map(({ messages }) => JSON.stringify(messages.slice(from)))).size;
  expect([distinct(0), distinct(1)]).toEqual([5, length > 1 ? 5 : 1]);
});

test("when one voter's provider fails, a resume asks only that voter", async () => {
  const down = new ModelError("provider_error", "Down", { reason: "quota" });
  const model = scripted(['{"days": 1}', down, '{"days": 2}', '{"days": 2}']);
  const flow = workflow({
    name: "trip",
    state: Trip,
    start: "read",
    nodes: { read: async (_, ctx) => (await generate({ model, schema: Trip, prompt: "Go", votes: 3, ctx })).output },
    edges: { read: "end" },
  });
  const store = memoryStore();
  await expect(flow.run({}, { store, id: "r" })).rejects.toMatchObject({ cause: { reason: "quota" } });
  expect((await flow.resume("r", { store })).state).toEqual({ days: 2 });
  expect(model.requests).toHaveLength(4);
  expect((await store.load("r"))?.events.findLast(({ type }) => type === "heal")).toMatchObject({ unsure: [["days"]] });
});

test("a list comes in the order that most voters gave", async () => {
  const ranks = [
    ["Oslo", "Rome"],
    ["Rome", "Oslo"],
    ["Rome", "Oslo"],
  ];
  expect(await vote(z.array(z.string()), ranks)).toMatchObject({ output: ["Rome", "Oslo"], unsure: [[]] });
});
