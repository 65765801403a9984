import { callModel } from "@loopwright/models";
import { memoryStore, workflow } from "loopwright";
import { cascade, generate, ModelError, modelCache, structured } from "loopwright/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { folder, single } from "../batch/setup.ts";

const Trip = z.object({ port: z.string().optional(), ship: z.string().optional() });
const call = { schema: Trip, prompt: "Extract." };

/** Gives the replies in turn, and the last for ever. A reply is [value, probability?]. */
function replying(id, ...replies) {
  const requests = [];
  function model(request) {
    const [value, probability] = replies[Math.min(requests.push(request), replies.length) - 1];
    if (value instanceof Error) throw value;
    const content = JSON.stringify(value);
    const logprobs = probability && request.logprobs && [{ token: content, logprob: Math.log(probability) }];
    return { message: { role: "assistant", content }, finish: "stop", ...(logprobs && { logprobs }) };
  }
  return Object.assign(model, { id, requests });
}

const confidenceOf = async (replies, options = {}) =>
  (await generate({ ...call, model: replying("m", ...replies), ...options })).confidence;

const flowOf = (options) =>
  workflow({
    name: "trips",
    state: z.object({ trip: Trip.optional(), confidence: z.number().optional() }),
    start: "read",
    nodes: {
      async read(state, ctx) {
        const into = (draft, trip, { confidence }) => void Object.assign(draft, { trip, confidence });
        const recipe = await structured({ ...call, ...options, into })(state, ctx);
        if (ctx.canAsk) await ctx.ask("go", { prompt: "Go?", schema: z.boolean() });
        return recipe;
      },
    },
    edges: { read: "end" },
  });

describe("confidence", () => {
  const [brest, cork] = [{ port: "Brest" }, { port: "Cork" }];

  test("is undefined with nothing to go by", async () => {
    expect(await confidenceOf([[brest]])).toBeUndefined();
    expect(await confidenceOf([[{}]], { source: "To Brest" })).toBeUndefined();
    expect(await confidenceOf([["Hello", 0.9]], { schema: undefined })).toBeUndefined();
  });

  test("is that of the reply that was taken, and is lower after a retry", async () => {
    expect(await confidenceOf([[brest, 0.8]])).toBeCloseTo(0.8);
    const retried = await confidenceOf([
      [{ port: [] }, 0.99],
      [brest, 0.8],
    ]);
    expect(retried).toBeGreaterThan(0);
    expect(retried).toBeLessThan(0.8);
  });

  test("falls with an invented value, and with voters who disagree", async () => {
    const source = "To Brest";
    const grounded = await confidenceOf([[brest]], { source });
    expect(grounded).toBeLessThan(1);
    expect(await confidenceOf([[{ ...brest, ship: "Aurora" }]], { source })).toBeLessThan(grounded);
    const agreed = await confidenceOf([[brest]], { votes: 3 });
    expect(agreed).toBeLessThan(1);
    expect(await confidenceOf([[cork], [brest]], { votes: 3 })).toBeLessThan(agreed);
  });

  test("falls when a word is left over that the examples would have taken, but not for a document's other words", async () => {
    const trips = [
      ["Cork", "Sirius"],
      ["Oban", "Vega"],
      ["Hull", "Orion"],
    ];
    const examplesWith = (rest) =>
      trips.map(([port, ship], n) => ({ input: `To ${port} on the ${ship} ${rest(n)}`, output: { port, ship } }));
    const whole = { ...brest, ship: "Aurora" };
    const short = { source: "To Brest on the Aurora", examples: examplesWith(() => "") };
    expect(await confidenceOf([[whole, 0.9]], short)).toBeGreaterThan(0.6);
    expect(await confidenceOf([[brest, 0.9]], short)).toBeLessThan(0.1);
    const smallPrint = (n) => Array.from({ length: 50 }, (_, word) => n * 100 + word).join(" ");
    const long = { source: `${short.source} ${smallPrint(9)}`, examples: examplesWith(smallPrint) };
    expect(await confidenceOf([[whole, 0.9]], long)).toBeGreaterThan(0.8);
  });

  test("reaches a recipe and the stored event, and a resume gives the same", async () => {
    const [store, model] = [memoryStore(), replying("m", [brest, 0.8])];
    const flow = flowOf({ model });
    const { id } = await flow.run({}, { store });
    expect((await store.load(id)).events.findLast(({ type }) => type === "heal").confidence).toBeCloseTo(0.8);
    expect((await flow.resume(id, { store, answer: true })).state.confidence).toBeCloseTo(0.8);
    expect(model.requests).toHaveLength(1);
  });

  test("is kept with a cached reply, which is found whether or not probabilities are asked for", async () => {
    const [cache, model] = [modelCache(folder().path("cache.db")), replying("m", [brest, 0.8])];
    const run = (flow) => flow.run({}, { deps: { cache } });
    for (const _ of [1, 2]) expect((await run(flowOf({ model }))).state.confidence).toBeCloseTo(0.8);
    const { messages, schema } = model.requests[0];
    await run(single({}, async (_, ctx) => void (await callModel(model, { messages, schema }, ctx))));
    expect(model.requests).toHaveLength(1);
    cache.close();
  });
});

describe("cascade", () => {
  const source = "To Brest on the Aurora";
  const right = { port: "Brest", ship: "Aurora" };
  const invented = { port: "Brest", ship: "Titanic" };

  test("leaves the dearer model alone when the first answer has no doubts", async () => {
    const large = replying("large", [right]);
    const result = await generate({ ...call, source, model: cascade([replying("small", [right]), large]) });
    expect(result).toMatchObject({ answeredBy: "small", usage: { requests: 1, "answeredBy small": 1 } });
    expect(large.requests).toEqual([]);
  });

  test.each([
    ["doubts", invented],
    ["no usable reply", { port: [] }],
  ])("goes on after %s, and a resume asks and counts nothing again", async (_, first) => {
    const [store, small, large] = [memoryStore(), replying("small", [first]), replying("large", [right])];
    const flow = flowOf({ source, maxAttempts: 1 });
    const deps = { model: cascade([small, large]) };
    const { id } = await flow.run({}, { store, deps });
    const { state, usage } = await flow.resume(id, { store, deps, answer: true });
    expect(state.trip).toEqual(right);
    expect(usage).toEqual({ requests: 2, "answeredBy large": 1 });
    expect((await store.load(id)).events.filter(({ type }) => type === "cascade")).toMatchObject([
      { model: "small", answered: false },
      { model: "large", answered: true },
    ]);
  });

  test("does not send everything to the dearer model while the first is down", async () => {
    const large = replying("large", [right]);
    const model = cascade([replying("small", [new ModelError("provider_error", "Down.")]), large]);
    await expect(generate({ ...call, model })).rejects.toThrow("Down.");
    expect(large.requests).toEqual([]);
  });

  test("fails with what every model spent", async () => {
    const model = cascade([replying("small", [{ port: [] }]), replying("large", [{ port: [] }])]);
    const failure = { code: "invalid_output", usage: { requests: 2 } };
    await expect(generate({ ...call, model, maxAttempts: 1 })).rejects.toMatchObject(failure);
  });

  test("says what is wrong with one model, and with a call that has no answer to judge", () => {
    expect(() => cascade(["local"])).toThrow("two models or more");
    expect(() => cascade([replying("a"), replying("b")])({ messages: [] })).toThrow("fallback()");
  });
});
