// Plants secrets, provokes each kind of failure, and looks for the secrets wherever a run leaves a trace.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { each, memoryStore } from "loopwright";
import { batch, writeTable } from "loopwright/batch";
import { agent, fallback, generate, model, tool } from "loopwright/nodes";
import { traceRuns } from "loopwright/otel";
import { sqliteStore } from "loopwright/sqlite";
import { exportRun, scripted } from "loopwright/testing";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { HEADER, project } from "../cli/harness.ts";
import { confirm, line, temporaryFolder } from "../engine/build.ts";

const SECRETS = {
  environment: "env7Kq2Lm9Xw4Tz8",
  password: "url3Hd6Pv1Bn5Yc0",
  query: "qry8Rf4Gs2Jk7Ua3",
  header: "hdr5Wm1Nc9Ve6Qb2",
  apiKey: "key2Zx7Dt3Lp8Mo4",
  deps: "dep9Ay5Ei2Ho6Su1",
  field: "fld4Cu8Fr3Iw7Kn5",
};
const URL_WITH_PASSWORD = `https://app:${SECRETS.password}@shop.invalid/orders`;
vi.stubEnv("SHOP_TOKEN", SECRETS.environment);
afterAll(() => vi.unstubAllEnvs());

const SAID = `${SECRETS.environment} at ${URL_WITH_PASSWORD}`;
const leaky = () =>
  Object.assign(new Error(`Refused ${SAID}`, { cause: new Error(SECRETS.deps) }), {
    config: { url: `https://shop.invalid/?token=${SECRETS.query}`, headers: { "X-Api-Key": SECRETS.field } },
  });
const fail = () => Promise.reject(leaky());

/** A model whose server, or whose connection, repeats all that it was sent. */
const echoing = (answer) =>
  model({
    baseUrl: `http://model.invalid/v1?key=${SECRETS.query}`,
    name: "m",
    apiKey: SECRETS.apiKey,
    headers: { "api-key": SECRETS.header },
    retryDelayMs: 1,
    fetch: async (url, { headers }) => answer(`${url} ${[...new Headers(headers).values()]}`),
  });
const refusing = (status) => echoing((message) => Response.json({ error: { message } }, { status }));
const calling = (llm) => (_s, ctx) => generate({ ctx, model: llm, prompt: "Hi" }).then(() => {});
const withTool = () => {
  const tools = [tool({ name: "shop", description: "Calls the shop", input: z.object({}), run: fail })];
  return agent({ name: "clerk", tools, model: scripted([{ tool: "shop" }, "It failed."]) });
};

const FAILURES = {
  "a node that throws": () => line({ fail }),
  "a node that throws text": () => line({ a: () => Promise.reject(SAID) }),
  "a node that throws an object": () => line({ a: (_s, ctx) => ctx.record("r", () => Promise.reject({ said: SAID })) }),
  "a retry, then onError": () =>
    line({ fail }, { policies: { fail: { maxAttempts: 2, backoffMs: 0, onError: "end" } } }),
  "a record that is caught": () =>
    line({ a: (_s, ctx) => ctx.record("r", fail).catch(() => confirm(ctx).then(() => {})) }),
  "a scope": () => line({ a: (_s, ctx) => ctx.scope("s", fail, { forgetOnError: true }) }),
  "an item": () => line({ a: each({ items: () => [1], run: fail, into: "all" }) }),
  "an item's onError": () =>
    line({ a: each({ items: () => [1], run: fail, onError: ({ message }) => message, into: "all" }) }),
  "a nested run": () => line({ a: line({ fail }).node({ input: () => ({}), into: "inner" }) }),
  "an edge": () => line({ a: () => {} }, { edges: { a: fail } }),
  "a bad update": () =>
    line({ a: () => ({ [SECRETS.environment]: 1 }) }, { state: z.object({ n: z.number().optional() }) }),
  "a refused key": () => line({ a: calling(refusing(401)) }),
  "a server's error": () => line({ a: calling(refusing(500)) }),
  "a page in place of a reply": () => line({ a: calling(echoing((sent) => new Response(`<p>${sent}</p>`))) }),
  "a broken connection": () =>
    line({ a: calling(echoing((sent) => Promise.reject(new TypeError("fetch failed", { cause: new Error(sent) })))) }),
  "a fallback": () => line({ a: calling(fallback([refusing(401), refusing(503)])) }),
  "a model that is a function": () => line({ a: calling(fail) }),
  "a tool": () =>
    line({
      a: (_s, ctx) =>
        withTool()
          .run("Go", { ctx })
          .then(() => {}),
    }),
};

function expectNoSecret(places) {
  const found = Object.entries(places).flatMap(([place, text]) =>
    Object.entries(SECRETS).flatMap(([kind, secret]) => (text.includes(secret) ? `${kind} in ${place}` : [])),
  );
  expect(found).toEqual([]);
}

const asText = (value) => inspect(value, { depth: 20, maxArrayLength: null, maxStringLength: null });

test.each(Object.entries(FAILURES))("%s leaks no secret", async (_, flowOf) => {
  const [folder, events, exporter] = [temporaryFolder(), [], new InMemorySpanExporter()];
  const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer("test");
  onTestFinished(traceRuns({ tracer, content: true }));
  const store = sqliteStore(join(folder, "runs.db"));
  const deps = { shopKey: SECRETS.deps };

  const options = { store, deps, id: "r", labels: { from: SAID }, onEvent: (event) => events.push(event) };
  const outcome = await flowOf()
    .run({}, options)
    .catch((error) => error);
  await writeTable(join(folder, "rows.csv"), batch(flowOf(), [{}], { store, deps }));
  const recording = await exportRun(store, "r");
  await store.close();

  expect(asText([outcome, events, recording])).toMatch(/\*\*\*|\[redacted|model\.invalid/);
  expectNoSecret({
    outcome: asText(outcome),
    events: asText(events),
    recording: asText(recording),
    spans: asText(
      exporter.getFinishedSpans().map(({ name, attributes, events, status }) => [name, attributes, events, status]),
    ),
    ...Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")])),
  });
});

test("the command prints no secret", async () => {
  const { cli, file } = project();
  const flow = file(
    "flow.ts",
    `${HEADER} export default workflow({ name: "leaky", state: z.object({}), start: "a", edges: { a: "end" },
      nodes: { a() { throw new Error(${JSON.stringify(SAID)}, { cause: new Error(process.env.SHOP_TOKEN) }); } } });`,
  );
  const flags = ["--model", `http://model.invalid/v1?key=${SECRETS.query}#m`];
  const printed = [
    await cli(["run", flow, "--id", "r", ...flags], { env: { DEBUG: "1" } }),
    await cli(["batch", flow, file("rows.jsonl", "{}\n"), ...flags]),
    await cli(["runs", "--json"]),
    await cli(["show", "r"]),
    await cli(["export", "r"]),
  ];
  expect(printed[0].stderr).toContain("[redacted SHOP_TOKEN]");
  expectNoSecret({ terminal: asText(printed) });
});

test("a node catches the same error before and after a pause, and its client's settings are left alone", async () => {
  const [store, caught, error] = [memoryStore(), [], leaky()];
  const { config } = error;
  const flow = line({
    async a(_s, ctx) {
      await ctx
        .record("r", () => Promise.reject(error))
        .catch(({ message, config }) => caught.push({ message, config }));
      await confirm(ctx);
    },
  });
  await flow.resume((await flow.run({}, { store })).id, { store, answer: true });
  expect([caught.length, caught[0], config.headers["X-Api-Key"]]).toEqual([2, caught[1], SECRETS.field]);
});

test("state and the results of records are stored exactly", async () => {
  const store = memoryStore();
  const { id } = await line({ a: async (_s, ctx) => ({ said: await ctx.record("r", () => SAID) }) }).run({}, { store });
  expect(await store.load(id)).toMatchObject({ state: { said: SAID }, records: [{ value: SAID }] });
});
