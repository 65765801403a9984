// handler(workflow).
import { Validator } from "@cfworker/json-schema";
import { each, memoryStore, workflow } from "loopwright";
import { handler } from "loopwright/serve";
import { startWorker } from "loopwright/worker";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { clerk, OPEN, order, refund, single } from "./flows.ts";
import { eventsIn, gate, serve, until } from "./setup.ts";

/** Starts a run, and follows it until it pauses or ends. */
async function started(server, input = {}) {
  const { body } = await server.post("/runs", input);
  const path = `/runs/${body.id}`;
  const events = [];
  async function follow() {
    const { body } = await server.get(`${path}/events`, { headers: { "last-event-id": events.at(-1)?.eventId ?? "" } });
    events.push(...eventsIn(body));
    return events.at(-1);
  }
  return { ...server, id: body.id, path, events, follow, first: await follow() };
}

test("a run is started, followed, answered and signalled, and shows only what was declared", async () => {
  const { id, path, first, events, follow, get, post } = await started(serve(order, OPEN), { euros: 40 });
  const [question] = first.questions;
  expect(question).toMatchObject({ name: "confirm", prompt: "Pay €40?", schema: { type: "boolean" } });
  expect((await get(path)).body).toEqual({ id, status: "paused", output: {}, questions: [question], signals: [] });

  expect((await post(`${path}/answers`, { [question.id]: true })).status).toBe(202);
  expect((await follow()).signals).toMatchObject([{ name: "delivered", schema: { required: ["by"] } }]);
  expect(await post(`${path}/signals/delivered`, { by: "boat" })).toEqual({ status: 202, body: { status: "stored" } });
  expect(await follow()).toMatchObject({
    type: "run.end",
    status: "done",
    output: { receipt: "€40, delivered by boat" },
  });

  expect(events.map(({ type, node }) => node ?? type).join(" ")).toBe(
    "run.start confirm run.end run.start confirm answer confirm deliver run.end run.start deliver deliver run.end",
  );
  expect(JSON.stringify([events, await get(path), await get("/openapi.json")])).not.toMatch(/SECRET|approved|risk/);
  expect((await get(`${path}/events`, { headers: { "last-event-id": events.at(-1).eventId } })).status).toBe(204);
});

test("a follower of a paused run waits for it to go on, on whichever instance", async () => {
  const { path, first, follow, store } = await started(serve(order, OPEN), { euros: 40 });
  const next = follow();
  await serve(order, { ...OPEN, store }).post(`${path}/answers`, { [first.questions[0].id]: false });
  expect((await next).status).toBe("done");
});

test("progress is counted without naming the items", async () => {
  const node = each({ items: () => ["SECRET a", "SECRET b"], run: (item) => item.length, into: "result" });
  const { events } = await started(serve(single(node)));
  expect(events.findLast(({ type }) => type === "node.progress")).toMatchObject({ node: "work", done: 2, total: 2 });
  expect(JSON.stringify(events)).not.toContain("SECRET");
});

test("with no `input` only required keys are taken, and with no `output` no state is shown", async () => {
  const state = z.object({ topic: z.string(), isAdmin: z.boolean().default(false) });
  const server = serve(workflow({ name: "bare", state, start: "a", nodes: { a() {} }, edges: { a: "end" } }));
  expect((await server.post("/runs", { topic: "x", isAdmin: true })).body.error.message).toBe(
    'The input has no key "isAdmin". Its keys are "topic".',
  );
  expect((await started(server, { topic: "x" })).first).toMatchObject({ status: "done", output: {} });
});

test("a failure shows its code alone, and its cause goes to onError", async () => {
  const { path, first, follow, post, get, errors } = await started(serve(order, OPEN), { euros: 13 });
  await post(`${path}/answers`, { [first.questions[0].id]: true });
  expect((await follow()).error).toEqual({ code: "node_failed" });
  expect(JSON.stringify(await get(path))).not.toContain("SECRET");
  await until(() => expect(errors.map(String)).toEqual([expect.stringContaining("SECRET failure")]));
});

test.each([
  ["`user` throws", order, { user: () => Promise.reject(new Error("SECRET")) }],
  ["`deps` throws", order, { deps: () => Promise.reject(new Error("SECRET")) }],
  [
    "the deps do not fit",
    workflow({
      name: "d",
      state: z.object({ euros: z.number() }),
      deps: z.object({ SECRET: z.string() }),
      start: "a",
      nodes: { a() {} },
      edges: { a: "end" },
    }),
    {},
  ],
])("when %s, it is a 500 that names nothing", async (_, flow, options) => {
  const { post, errors } = serve(flow, options);
  const response = await post("/runs", { euros: 1 });
  expect([response.status, JSON.stringify(response).includes("SECRET"), String(errors)]).toEqual([
    500,
    false,
    expect.stringContaining("SECRET"),
  ]);
});

test.each([
  [
    "throws",
    () => {
      throw new Error("The log is down.");
    },
  ],
  ["rejects", () => Promise.reject(new Error("The log is down."))],
])("an onError that %s does not break the server, and both errors are printed", async (_, onError) => {
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const { post } = serve(order, { onError, deps: () => Promise.reject(new Error("No database.")) });
  expect((await post("/runs", { euros: 1 })).status).toBe(500);
  await until(() =>
    expect(printed.mock.calls.flat().map(String)).toEqual(["Error: No database.", "Error: The log is down."]),
  );
});

test("a question or a signal that is not named can be neither seen nor answered", async () => {
  const { id, path, first, follow, post, store } = await started(serve(order, OPEN), { euros: 2000 });
  await post(`${path}/answers`, { [first.questions[0].id]: true });
  expect(await follow()).toMatchObject({ status: "paused", questions: [] });
  const [manager] = (await store.load(id)).questions;
  const refused = await post(`${path}/answers`, { [manager.id]: true });
  expect([refused.status, JSON.stringify(refused).includes("manager")]).toEqual([409, false]);

  const closed = serve(order, { store });
  expect((await closed.post(`${path}/answers`, { [manager.id]: true })).status).toBe(403);
  expect((await closed.post(`${path}/signals/delivered`, { by: "me" })).status).toBe(403);
});

test("an answer or a signal that does not fit is refused, and changes nothing", async () => {
  const { path, first, follow, post, snapshot } = await started(serve(order, OPEN), { euros: 40 });
  const { id } = first.questions[0];
  let before = await snapshot();
  expect((await post(`${path}/answers`, { [id]: "yes" })).body.error).toMatchObject({
    code: "invalid_answer",
    message: expect.stringContaining("boolean"),
  });
  expect((await post(`${path}/answers`, {})).status).toBe(400);
  expect(await snapshot()).toEqual(before);

  await post(`${path}/answers`, { [id]: true });
  await follow();
  before = await snapshot();
  expect((await post(`${path}/signals/delivered`, { by: 7 })).body.error.message).toMatch(/by: .*string/);
  expect(await snapshot()).toEqual(before);
});

test("an answer that comes twice never reaches the next question, though that has the same name and words", async () => {
  const ask = (ctx) => ctx.ask("pay", { prompt: "Pay?", schema: z.boolean() });
  const flow = single(async (_, ctx) => ({ result: [await ask(ctx), await ask(ctx)] }));
  const { path, first, follow, post, get } = await started(serve(flow, { answers: ["pay"] }));
  const answer = () => post(`${path}/answers`, { [first.questions[0].id]: true });
  expect((await Promise.all([answer(), answer()])).map(({ status }) => status).sort()).toEqual([202, 409]);
  const { questions } = await follow();
  expect((await answer()).body.error.code).toBe("question_closed");
  expect((await get(path)).body).toMatchObject({ status: "paused", questions });
});

test("an answer that only a refinement refuses leaves the question open", async () => {
  const schema = z.number().refine((n) => n % 2 === 0, "must be even");
  const flow = single(async (_, ctx) => ({ result: await ctx.ask("n", { prompt: "?", schema }) }));
  const { path, first, post } = await started(serve(flow, { answers: ["n"] }));
  const answer = (n) => post(`${path}/answers`, { [first.questions[0].id]: n });
  expect(await answer(1)).toMatchObject({
    status: 400,
    body: { error: { message: expect.stringContaining("must be even") } },
  });
  expect((await answer(2)).status).toBe(202);
});

test("an approval of an agent inside a workflow cannot change the call's arguments", async () => {
  const { agent, refunds } = clerk([refund(40), "Done."]);
  const { path, first, follow, post } = await started(
    serve(single(agent.node({ prompt: "Go", into: "result" })), { answers: ["approve"] }),
  );
  const answer = (value) => post(`${path}/answers`, { [first.questions[0].id]: value });
  expect((await answer({ allowed: true, args: { euros: 4000 } })).status).toBe(400);
  expect((await answer({ allowed: false, "\ud800": 1 })).status).toBe(400);
  await answer(true);
  expect([(await follow()).output, refunds]).toEqual([{ result: "Done." }, [40]]);
});

test("starts with one Idempotency-Key are one run, for each user", async () => {
  const first = serve(order);
  const second = serve(order, { store: first.store });
  const headers = { "idempotency-key": "k1" };
  const starts = await Promise.all([
    first.post("/runs", { euros: 1, note: "a" }, { headers }),
    second.post("/runs", { note: "a", euros: 1 }, { headers }),
    first.post("/runs", { euros: 1, note: "a" }, { headers }),
  ]);
  expect(starts).toEqual(Array(3).fill({ status: 202, body: { id: (await first.store.list())[0].id } }));
  expect((await first.post("/runs", { euros: 2 }, { headers })).body.error.code).toBe("key_reused");
  await first.post("/runs", { euros: 2 }, { headers, user: "bob" });
  expect((await first.store.list()).map(({ user }) => user).sort()).toEqual(["ada", "bob"]);
});

test("a signal may come early, and counts once for each Idempotency-Key", async () => {
  const { path, first, follow, post } = await started(serve(order, OPEN), { euros: 40 });
  const signal = async (by) =>
    (await post(`${path}/signals/delivered`, { by }, { headers: { "idempotency-key": "d1" } })).body;
  expect([await signal("boat"), await signal("bike")]).toEqual([{ status: "stored" }, { status: "duplicate" }]);
  await until(async () => expect((await post(`${path}/answers`, { [first.questions[0].id]: true })).status).toBe(202));
  expect((await follow()).output).toEqual({ receipt: "€40, delivered by boat" });
  expect((await post(`${path}/signals/delivered`, { by: "late" })).status).toBe(409);
});

test("cancel aborts the node, and a dropped connection does not", async () => {
  const signals = [];
  const { post, get, send, errors } = serve(order, {
    deps: { before: (ctx) => signals.push(ctx.signal) && gate().opened },
  });
  const path = `/runs/${(await post("/runs", { euros: 1 })).body.id}`;
  const reader = (await send("GET", `${path}/events`)).body.getReader();
  await reader.read();
  await reader.cancel();
  await until(() => expect(signals[0].aborted).toBe(false));

  expect((await post(`${path}/cancel`)).body).toEqual({ cancelled: true });
  expect((await get(path)).body.status).toBe("aborted");
  // On another instance, the node hears of it when its lease is next renewed.
  await until(() => expect(signals[0].aborted).toBe(true));
  expect([(await post(`${path}/cancel`)).body, errors]).toEqual([{ cancelled: false }, []]);
});

test("maxSteps holds across an answer", async () => {
  const { path, first, follow, post } = await started(serve(order, { ...OPEN, maxSteps: 1 }), { euros: 40 });
  await post(`${path}/answers`, { [first.questions[0].id]: true });
  expect((await follow()).error).toEqual({ code: "step_limit" });
});

test("a server with higher limits does not raise those of a stored run that it is given an answer for", async () => {
  const flow = single(async (_, ctx) => {
    await ctx.ask("go", { prompt: "Go?", schema: z.boolean() });
    for (let n = 0; n < 10; n++) await ctx.record(`call ${n}`, () => ctx.count({ calls: 1 }));
  });
  const { store, post } = serve(flow, { answers: ["go"], budget: { calls: 100 } });
  const { id, questions } = await flow.run({}, { store, user: "ada", budget: { calls: 2 } });
  await post(`/runs/${id}/answers`, { [questions[0].id]: true });
  await until(async () => expect(await store.load(id)).toMatchObject({ status: "failed", usage: { calls: 3 } }));
});

test("close lets a run end within graceMs, and hands a slower one to a worker", async () => {
  const quick = gate();
  const flow = single(async (_, { deps }) => ({ result: await deps.work() }));
  const deps = (user) => ({ work: () => (user === "ada" ? quick : gate()).opened.then(() => "server") });
  const { handle, post, store } = serve(flow, { deps, graceMs: 300 });
  const ids = [(await post("/runs", {})).body.id, (await post("/runs", {}, { user: "bob" })).body.id];
  quick.open();
  await handle.close();

  const worker = await startWorker({
    workflows: [flow],
    store,
    deps: (user) => ({ work: () => `worker for ${user}` }),
  });
  onTestFinished(() => worker.stop());
  const results = () => Promise.all(ids.map(async (id) => (await store.load(id)).state.result));
  await until(async () => expect(await results()).toEqual(["server", "worker for bob"]));
});

test("the OpenAPI document describes the routes, and real requests and responses fit it", async () => {
  const Part = z.object({
    name: z.string(),
    get parts() {
      return z.array(Part).optional();
    },
  });
  const Hidden = z.object({ SECRET: z.string() }).meta({ id: "Hidden" });
  const flow = workflow({
    name: "build",
    description: "Builds",
    state: z.object({ part: Part, built: Part.optional(), hidden: Hidden.optional() }),
    output: ["built"],
    start: "build",
    nodes: { build: (s) => ({ built: s.part }) },
    edges: { build: "end" },
  });
  const part = { name: "boat", parts: [{ name: "mast" }] };
  const { path, get, post } = await started(serve(flow, OPEN), { part });
  const { body: document } = await get("/openapi.json");
  expect(document).toMatchObject({
    openapi: "3.1.0",
    info: { title: "build", description: "Builds" },
    servers: [{ url: "/api" }],
  });
  expect(Object.keys(document.paths).map((route) => route.replace("/runs/{id}", ""))).toEqual([
    "/runs",
    "",
    "/events",
    "/answers",
    "/signals/{name}",
    "/cancel",
  ]);
  expect(JSON.stringify(document)).not.toContain("SECRET");

  const fits = (name, value) => {
    const schema = { components: structuredClone(document.components), $ref: `#/components/schemas/${name}` };
    return new Validator(schema, "2020-12").validate(value).valid;
  };
  expect([
    fits("Input", { part }),
    fits("Run", (await get(path)).body),
    fits("Error", (await post("/runs", {})).body),
  ]).toEqual([true, true, true]);
  expect([fits("Input", { part: { name: "boat", parts: [{}] } }), fits("Input", { part, built: part })]).toEqual([
    false,
    false,
  ]);
});

test.each([
  [{ user: undefined }, /"user" must be a function/],
  [{ store: undefined }, /"store" must be a store/],
  [{ answer: ["confirm"] }, /no option "answer". Did you mean "answers"/],
  [{ deps: null }, /"deps" must be an object, or a function/],
  [{ answers: "confirm" }, /"answers" must be a list/],
  [{ basePath: "api" }, /"basePath" must be a path/],
  [{ maxBodyBytes: 0 }, /"maxBodyBytes" must be/],
])("handler() refuses the options %j", (options, message) => {
  expect(() => handler(order, { store: memoryStore(), user: () => "ada", ...options })).toThrow(message);
});
