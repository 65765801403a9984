import { context, SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { each, memoryStore, parallel } from "loopwright";
import { agent, embed, fallback, generate, model, structured, text, tool } from "loopwright/nodes";
import { traceRuns } from "loopwright/otel";
import { scripted } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { confirm, failure, gate, line, never } from "../engine/build.ts";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

/** Traces until the test ends, and then fails it if a span is still open. */
function record(options = {}) {
  const exporter = new InMemorySpanExporter();
  const open = new Set();
  const counter = { onStart: (span) => open.add(span), onEnd: (span) => open.delete(span) };
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter), counter] });
  const tracer = provider.getTracer("test");
  const stop = traceRuns({ tracer, ...options });
  onTestFinished(() => {
    const left = [...open].map(({ name }) => name);
    stop();
    expect(left).toEqual([]);
  });

  const spans = () => exporter.getFinishedSpans();
  const childrenOf = (span) =>
    spans().filter((child) => child.parentSpanContext?.spanId === span?.spanContext().spanId);
  function outline(parent?, indent = "") {
    return childrenOf(parent).flatMap((span) => {
      const { "error.type": error, "loopwright.status": status } = span.attributes;
      expect(span.status.code === SpanStatusCode.ERROR).toBe(error !== undefined);
      const mark = error ? ` !${error}` : status && status !== "done" ? ` (${status})` : "";
      return [indent + span.name + mark, ...outline(span, `${indent}  `)];
    });
  }
  return { tracer, stop, spans, childrenOf, outline, named: (name) => spans().find((span) => span.name === name) };
}

const named = (id, model) => Object.assign(model, { id });
const toolOf = (name, run, more = {}) => tool({ name, description: name, input: z.looseObject({}), run, ...more });

/** A model that never answers, and a promise that it has been called. */
function stuck() {
  const { open, opened } = gate();
  return { called: opened, model: named("slow", () => never(open())) };
}

test("a run, its steps and its model calls nest, with the conventions' attributes", async () => {
  const traced = record();
  const usage = { inputTokens: 12, outputTokens: 3, cachedTokens: 8 };
  const model = named("mistral/small", () => ({
    message: { role: "assistant", content: "[1]" },
    finish: "stop",
    usage,
  }));
  const settings = { temperature: 0, maxTokens: 50 };
  const ask = structured({ model, settings, schema: z.array(z.number()), prompt: "Count", into: "list" });
  await line({ ask, rest() {} }).run({}, { id: "r1" });

  expect(traced.outline()).toEqual(["invoke_workflow test", "  step ask", "    chat small", "  step rest"]);
  expect(traced.named("chat small").kind).toBe(SpanKind.CLIENT);
  expect(traced.named("chat small").attributes).toEqual({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "mistral_ai",
    "gen_ai.request.model": "small",
    "gen_ai.request.temperature": 0,
    "gen_ai.request.stream": true,
    "gen_ai.request.max_tokens": 50,
    "gen_ai.output.type": "json",
    "gen_ai.response.finish_reasons": ["stop"],
    "gen_ai.usage.input_tokens": 12,
    "gen_ai.usage.output_tokens": 3,
    "gen_ai.usage.cache_read.input_tokens": 8,
    "loopwright.run.id": "r1",
    "loopwright.path": ["ask"],
  });
  expect(traced.named("invoke_workflow test").attributes).toMatchObject({
    "gen_ai.operation.name": "invoke_workflow",
    "gen_ai.workflow.name": "test",
  });
  expect(traced.named("step ask").attributes["loopwright.next"]).toBe("rest");
});

test("runs and items that overlap keep their own spans, each under its caller's", async () => {
  const traced = record();
  const all = gate();
  let waiting = 0;
  const model = named("m", () => {
    if (++waiting === 24) all.open("done");
    return all.opened;
  });
  const inner = line({ write: text({ model, prompt: "Write", into: "text" }) }, { name: "inner" });
  const run = async (_item, _state, ctx) => (await inner.run({}, { ctx })).state.text;
  const flow = line({ fan: each({ items: () => [...Array(12).keys()], run, into: "texts", concurrency: 12 }) });
  const request = (id, store?) =>
    traced.tracer.startActiveSpan(id, (span) => flow.run({}, { id, store }).finally(() => span.end()));
  await Promise.all([request("a"), request("b", memoryStore())]);

  for (const id of ["a", "b"]) {
    const [root, ...others] = traced.childrenOf(traced.named(id));
    expect([root.attributes["loopwright.run.id"], others]).toEqual([id, []]);
    const items = traced.childrenOf(traced.childrenOf(root)[0]);
    expect(items).toHaveLength(12);
    for (const item of items) {
      expect(traced.outline(item)).toEqual(["step write", "  chat m"]);
      expect(traced.childrenOf(traced.childrenOf(item)[0])[0].attributes).toMatchObject({
        "loopwright.run.id": id,
        "loopwright.path": [...item.attributes["loopwright.path"], "write"],
      });
    }
  }
});

test("a streamed run is under its caller's span too", async () => {
  const traced = record();
  await traced.tracer.startActiveSpan("request", async (span) => {
    await line({ a() {} }).stream({}).result;
    span.end();
  });
  expect(traced.outline()).toEqual(["request", "  invoke_workflow test", "    step a"]);
});

test("an agent used as a tool is under that tool's span, beside a tool that failed", async () => {
  const traced = record();
  // The outline lists spans as they end, so the helper answers only once the other tool has failed.
  const { open, opened } = gate();
  const helper = agent({ name: "helper", model: scripted([() => opened.then(() => "Paris")]) });
  const broken = toolOf("broken", () => Promise.reject(new Error("no")));
  const model = scripted([[{ tool: "helper", args: { prompt: "Capital?" } }, { tool: "broken" }], "Paris."]);
  await agent({ name: "boss", model, tools: [helper.asTool({ description: "Helps" }), broken] }).run("Go", {
    onEvent: ({ type }) => type === "tool.end" && open(),
  });

  expect(traced.outline()).toEqual([
    "invoke_agent boss",
    "  step think",
    "    chat scripted",
    "  step act",
    "    execute_tool broken !tool_error",
    "    execute_tool helper",
    "      invoke_agent helper",
    "        step think",
    "          chat scripted",
    "  step think",
    "    chat scripted",
  ]);
  expect(traced.named("invoke_agent boss").attributes["gen_ai.agent.name"]).toBe("boss");
  expect(traced.named("execute_tool helper").attributes).toMatchObject({
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": "helper",
    "gen_ai.tool.call.id": expect.any(String),
  });
});

test("a failure marks its step and run, and ends the sibling that it stopped", async () => {
  const traced = record();
  const { model, called } = stuck();
  const slow = text({ model, prompt: "Wait", into: "text" });
  const bad = () => called.then(() => Promise.reject(new Error("boom")));
  await failure(line({ both: parallel({ slow, bad }) }).run({}));
  expect(traced.outline()).toEqual([
    "invoke_workflow test !node_failed",
    "  step both !node_failed",
    "    chat slow !aborted",
  ]);
});

test("retries are events of one step, and an onError route fails the step alone", async () => {
  const traced = record();
  const ask = text({ model: stuck().model, prompt: "Wait", into: "text" });
  const policies = { ask: { maxAttempts: 2, backoffMs: 0, timeoutMs: 50, onError: "mend" } };
  await line({ ask, mend() {} }, { policies }).run({});

  expect(traced.outline()).toEqual([
    "invoke_workflow test",
    "  step ask !timeout",
    "    chat slow !aborted",
    "    chat slow !aborted",
    "  step mend",
  ]);
  expect(traced.named("step ask").events).toMatchObject([
    { name: "node.retry", attributes: { "loopwright.attempt": 1, "error.type": "timeout" } },
  ]);
});

test("a pause is no error, and the resume is a trace of its own", async () => {
  const traced = record();
  const store = memoryStore();
  const pay = toolOf("pay", (_args, ctx) => confirm(ctx));
  const bot = agent({ name: "bot", model: scripted([{ tool: "pay" }, "Paid."]), tools: [pay] });
  const { id } = await bot.run("Pay", { store });
  await bot.resume(id, { store, answer: true });

  expect(traced.outline()).toEqual([
    "invoke_agent bot (paused)",
    "  step think",
    "    chat scripted",
    "  step act (paused)",
    "    execute_tool pay (paused)",
    "invoke_agent bot",
    "  step act",
    "    execute_tool pay",
    "  step think",
    "    chat scripted",
  ]);
  expect(traced.childrenOf(undefined).map(({ attributes }) => attributes["loopwright.resumed"])).toEqual([
    undefined,
    true,
  ]);
  expect(traced.spans().flatMap(({ events }) => events.map(({ name }) => name))).toEqual(["question", "answer"]);
});

test("an abort ends every span, however deep", async () => {
  const traced = record();
  const { model, called } = stuck();
  const controller = new AbortController();
  called.then(() => controller.abort());
  const ask = agent({ name: "bot", model }).node({ prompt: "Wait", into: "text" });
  await failure(line({ ask }).run({}, { signal: controller.signal }));
  expect(traced.outline()).toEqual([
    "invoke_workflow test !aborted",
    "  step ask !aborted",
    "    invoke_agent bot !aborted",
    "      step think !aborted",
    "        chat slow !aborted",
  ]);
});

test("a runner that is taken over does not end its successor's spans", async () => {
  const traced = record();
  const [store, started, first, second] = [memoryStore(), gate(), gate(), gate()];
  const waits = [first, second];
  const flow = line({ wait: () => waits.shift().opened.then(started.open()) });
  const old = failure(flow.run({}, { store, id: "r" }));
  await started.opened;
  const taken = gate();
  const fresh = flow.resume("r", { store, takeOver: true, onEvent: taken.open });
  await taken.opened;
  first.open();
  await old;
  second.open();
  await fresh;
  expect(traced.outline()).toEqual([
    "invoke_workflow test !run_busy",
    "  step wait !run_busy",
    "invoke_workflow test",
    "  step wait",
  ]);
});

async function runWithSecrets() {
  const look = toolOf("look", () => "SECRET result");
  const bot = agent({ model: scripted([{ tool: "look", args: { q: "SECRET args" } }, "SECRET reply"]), tools: [look] });
  const flow = line({
    bot: bot.node({ prompt: "SECRET prompt", into: "text" }),
    async last(_state, ctx) {
      ctx.emit({ type: "note", text: "SECRET note" });
      await ctx.ask("why", { prompt: "SECRET question", schema: z.string() });
      await generate({ ctx, model: scripted(['"SECRET"', "1"]), schema: z.number(), prompt: "SECRET" });
      throw new Error("SECRET error");
    },
  });
  await failure(flow.run({ input: "SECRET input" }, { onQuestion: () => "SECRET answer" }));
}

const everything = (traced) =>
  JSON.stringify(traced.spans().map(({ name, attributes, events, status }) => [name, attributes, events, status]));

test("no content is recorded by default", async () => {
  const traced = record();
  await runWithSecrets();
  expect(traced.named("step last").events.map(({ name }) => name)).toEqual(["note", "question", "answer", "heal"]);
  expect(everything(traced)).not.toContain("SECRET");
});

test("all content is recorded on request", async () => {
  const traced = record({ content: true });
  await runWithSecrets();
  for (const what of ["result", "args", "reply", "prompt", "note", "question", "error", "input", "answer"]) {
    expect(everything(traced)).toContain(`SECRET ${what}`);
  }
  expect(JSON.parse(traced.named("chat scripted").attributes["gen_ai.output.messages"])).toMatchObject([
    { role: "assistant", parts: [{ type: "tool_call", name: "look" }], finish_reason: "tool_call" },
  ]);
});

test("a tool's span has the id that its call and its result have in the conversation", async () => {
  const traced = record();
  const model = scripted([{ tool: "look" }, "Done."]);
  await agent({ model, tools: [toolOf("look", () => "A page")] }).run("Go");
  const [call, result] = model.requests[1].messages.slice(-2);
  const id = traced.named("execute_tool look").attributes["gen_ai.tool.call.id"];
  expect([call.tool_calls[0].id, result.tool_call_id]).toEqual([id, id]);
});

test("stopping ends the open spans and hears no more, and a run already under way is left alone", async () => {
  const [started, finish] = [gate(), gate()];
  const flow = line({ wait: () => finish.opened.then(started.open()) });
  const early = line({ wait: () => finish.opened }).run({});
  const traced = record();
  const running = flow.run({});
  await started.opened;
  traced.stop();
  finish.open();
  await Promise.all([early, running, flow.run({})]);
  expect(traced.outline()).toEqual(["invoke_workflow test (untraced)", "  step wait (untraced)"]);
});

test("no span is kept once its run has ended, whatever the ending", async () => {
  const { setFlagsFromString } = await import("node:v8");
  const { runInNewContext } = await import("node:vm");
  setFlagsFromString("--expose-gc");
  const made = [];
  const watcher = { onStart: (span) => made.push(new WeakRef(span)), onEnd() {} };
  onTestFinished(traceRuns({ tracer: new BasicTracerProvider({ spanProcessors: [watcher] }).getTracer("test") }));
  await line({ a() {} }).run({});
  await line({ a: (_state, ctx) => confirm(ctx) }).run({}, { store: memoryStore() });
  await failure(line({ a: () => Promise.reject(new Error("boom")) }).run({}));

  await new Promise((resolve) => setImmediate(resolve));
  runInNewContext("gc")();
  expect(made.map((span) => span.deref()?.name)).toEqual(Array(6).fill(undefined));
});

test.each([
  [{ contents: true }, /no option "contents".*"content"/],
  [{ content: "false" }, /"content" must be true or false/],
  [{ tracer: new BasicTracerProvider() }, /getTracer/],
])("bad options are refused: %#", (options, message) => {
  expect(() => traceRuns(options)).toThrow(message);
});

test("a call has its cost, its reasoning tokens and the model that answered, and an unknown cost is absent", async () => {
  const traced = record();
  const message = { role: "assistant", content: "Hi" };
  const usage = { outputTokens: 30, reasoningTokens: 20, costUsd: 0.002 };
  const priced = named("openai/big", () => ({ message, finish: "stop", usage, responseModel: "big-2026" }));
  await line({
    a: text({ model: priced, prompt: "Hello", into: "text" }),
    b: text({ model: named("own", () => "Hi"), prompt: "Hello", into: "text" }),
  }).run({});
  expect(traced.named("chat big").attributes).toMatchObject({
    "gen_ai.response.model": "big-2026",
    "gen_ai.usage.reasoning.output_tokens": 20,
    "loopwright.cost_usd": 0.002,
  });
  expect(traced.spans().filter(({ attributes }) => "loopwright.cost_usd" in attributes)).toHaveLength(1);
  expect(traced.named("invoke_workflow test").attributes["gen_ai.agent.name"]).toBe("test");
});

test("a fallback's span names the provider that answered, or the first if none did", async () => {
  const traced = record();
  const down = (id) => named(id, () => Promise.reject(new Error("down")));
  const ask = (models) => line({ a: text({ model: fallback(models), prompt: "Hello", into: "text" }) }).run({});
  await ask([down("openai/a"), named("gemini/b", () => "Hi")]);
  await failure(ask([down("openai/a"), down("groq/c")]));
  const calls = traced.spans().filter(({ name }) => name.startsWith("chat"));
  expect(
    calls.map(({ attributes }) => [attributes["gen_ai.provider.name"], attributes["gen_ai.response.model"]]),
  ).toEqual([
    ["gcp.gemini", "b"],
    ["openai", undefined],
  ]);
});

test("a span has the server, the model's own settings, the conversation, and an inline file as a blob", async () => {
  const traced = record({ content: true });
  const fetch = async () => Response.json({ choices: [{ message: { content: "A dot." }, finish_reason: "stop" }] });
  const azure = model("https://mine.openai.azure.com#big", { fetch, settings: { temperature: 0.5 } });
  const content = [{ type: "image_url", image_url: { url: "data:image/png;base64,iVBORw0K" } }];
  await line({
    look: async (_, ctx) => void (await generate({ model: azure, prompt: [{ role: "user", content }], ctx })),
  }).run({}, { id: "chat-7.turn-2" });
  const { attributes } = traced.named("chat big");
  expect(attributes).toMatchObject({
    "gen_ai.provider.name": "azure.ai.openai",
    "gen_ai.request.temperature": 0.5,
    "gen_ai.conversation.id": "chat-7",
    "server.address": "mine.openai.azure.com",
  });
  expect(JSON.parse(attributes["gen_ai.input.messages"])[0].parts).toEqual([
    { type: "blob", modality: "image", mime_type: "image/png", content: "iVBORw0K" },
  ]);
});

test("an embedding has a span of its own kind", async () => {
  const traced = record();
  await line({
    index: async () => void (await embed({ model: named("google/small", () => [[1]]), texts: ["a"] })),
  }).run({});
  expect(traced.named("embeddings small").attributes).toMatchObject({
    "gen_ai.operation.name": "embeddings",
    "gen_ai.provider.name": "gcp.gemini",
  });
});
