// A key that a model was given in code reaches no error, event, stored run, recording or span.
import { inspect } from "node:util";
import { createAnthropic } from "@ai-sdk/anthropic";
import { modelId } from "@loopwright/models";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { memoryStore } from "loopwright";
import { generate, model } from "loopwright/nodes";
import { traceRuns } from "loopwright/otel";
import { exportRun } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { chunk, fails, oneNode, stream } from "./setup.ts";

const name = "http://secrets.test#m";
const once = { maxRetries: 0 };

describe.each([
  ["apiKey", (key, fetch) => ({ model: model(name, { ...once, fetch, apiKey: key }) })],
  ["a header", (key, fetch) => ({ model: model(name, { ...once, fetch, headers: { "X-Gateway-Key": key } }) })],
  [
    "a bearer token",
    (key, fetch) => ({ model: model(name, { ...once, fetch, headers: { Authorization: `Bearer ${key}` } }) }),
  ],
  ["a URL", (key, fetch) => ({ model: model(`http://secrets.test/v1?key=${key}#m`, { ...once, fetch }) })],
  ["an AI SDK provider", (key, fetch) => ({ model: model(createAnthropic({ apiKey: key, fetch })("m"), once) })],
  [
    "an AI SDK call's headers",
    (key, fetch) => ({
      model: model(createAnthropic({ apiKey: "k", fetch })("m"), once),
      settings: { extra: { headers: { "x-api-key": key } } },
    }),
  ],
])("a key in %s", (_, connect) => {
  test.each([
    ["a refusal", (key) => fails(401, { error: { message: `Wrong key ${key}` } })],
    ["a long refusal", (key) => fails(400, { error: { message: `${"x".repeat(980)} ${key}` } })],
    ["a stream", (key) => stream(chunk({ content: "x" }), { error: { message: `Revoked: ${key}` } })],
    [
      "a dropped connection",
      (key) => Promise.reject(new TypeError("fetch failed", { cause: new Error(`via ${key}`) })),
    ],
  ])("is hidden when %s quotes it", async (_, answer) => {
    const key = crypto.randomUUID().replaceAll("-", "");
    const [store, events, exporter] = [memoryStore(), [], new InMemorySpanExporter()];
    const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer("t");
    const options = { ...connect(key, async () => answer(key)), prompt: "Hi" };
    const outside = await generate(options).catch((thrown) => thrown);
    const stop = traceRuns({ tracer, content: true });
    const error = await oneNode((_state, ctx) => generate({ ...options, ctx }))
      .run({}, { id: "r", store, onEvent: (event) => events.push(event) })
      .catch((thrown) => thrown)
      .finally(stop);
    expect([outside.code, error.cause.code]).toEqual(["provider_error", "provider_error"]);
    const spans = exporter.getFinishedSpans().map(({ attributes, status }) => [attributes, status]);
    const seen = [outside, error, events, (await store.backend.read("r")).texts, await exportRun(store, "r"), spans];
    expect(inspect(seen, { depth: 20, maxStringLength: null })).not.toContain(key.slice(0, 12));
  });
});

test("a key in a model's name is hidden wherever the name is shown", () => {
  expect(modelId("https://host.test/v1?api_key=abc123def456#m")).toBe("https://host.test/v1?api_key=***#m");
  expect(() => model("host.test/v1?key=abc123def456#m")).toThrow("key=***");
});
