import { getEventListeners } from "node:events";
import { fallback, ModelError, model } from "loopwright/nodes";
import { mockServer, scripted } from "loopwright/testing";
import { describe, expect, test, vi } from "vitest";
import { chunk, fails, frames, hello, says, serve, sse, stalls, stream, wired } from "./setup.ts";

const busy = (headers) => fails(429, { error: { message: "Slow down" } }, headers);
const tenChunks = Array.from({ length: 10 }, () => chunk({ content: "x" }));

describe("a failure that may pass is retried", () => {
  test.each([
    ["a 429", () => busy()],
    ["a 503 page", () => new Response("<html><title>Down</title></html>", { status: 503 })],
    ["a dropped connection", () => new TypeError("fetch failed")],
    ["a stream with no finish reason", () => stream(...tenChunks)],
    ["a stream cut inside an event", () => sse('data: {"choices":[{"del')],
    ["an empty stream", () => stream()],
    ["a cut body", () => new Response('{"choices":[{"mess')],
    ["an error with HTTP 200", () => fails(200, { error: { code: 502, message: "Upstream" } })],
    [
      "an error in a choice",
      () => stream({ choices: [{ error: { code: 502, message: "Upstream" }, finish_reason: "stop" }] }),
    ],
    ["the finish reason network_error", () => stream(chunk({ content: "x" }, "network_error"))],
    [
      "a tool call that Groq could not read",
      () => fails(400, { error: { code: "tool_use_failed", message: "Bad", failed_generation: "<f" } }),
    ],
  ])("%s", async (_, failure) => {
    expect(await wired([failure()]).ask(hello)).toMatchObject({ message: { content: "ok" }, usage: { requests: 2 } });
  });

  test("an error after ten chunks, and listeners learn to discard them", async () => {
    const deltas = [];
    await wired([stream(...tenChunks, { error: { message: "Oops" } })]).ask({
      ...hello,
      onDelta: (delta) => deltas.push(delta),
    });
    expect(deltas).toEqual([...Array(10).fill({ text: "x" }), { reset: true }, { text: "ok" }]);
  });

  test.each([
    ["body", () => stalls(chunk({ content: "x" }))],
    ["status", () => new Promise(() => {})],
  ])("a %s that stalls, which is closed", async (_, stalled) => {
    const { ask, sent } = wired([stalled(), stalled()], { idleTimeoutMs: 20, maxRetries: 1 });
    await expect(ask(hello)).rejects.toThrow("after 2 requests: nothing came for 20 ms");
    expect(sent.map(({ signal }) => signal.aborted)).toEqual([true, true]);
  });

  test("by one layer only", async () => {
    const { ask, sent } = wired(Array.from({ length: 20 }, () => busy()));
    await expect(ask(hello)).rejects.toMatchObject({ code: "provider_error", status: 429, usage: { requests: 4 } });
    expect(sent).toHaveLength(4);
  });

  // Each of these would outlast the test if the wrong wait were used.
  test.each([{ "retry-after": "0" }, { "retry-after-ms": "1" }, { "retry-after": new Date(0).toUTCString() }])(
    "after the wait in %o",
    async (headers) => {
      const { ask } = wired([busy(headers)], { retryDelayMs: 1e9, maxRetryDelayMs: 1e9 });
      expect((await ask(hello)).usage.requests).toBe(2);
    },
  );

  test("after the cap, when Retry-After is longer", async () => {
    expect((await wired([busy({ "retry-after": "86400" })], { maxRetryDelayMs: 1 }).ask(hello)).usage.requests).toBe(2);
  });
});

test.each([
  [
    "a spent quota",
    () => fails(429, { error: { code: "insufficient_quota", message: "No quota" } }),
    "No quota. Check the account's balance",
  ],
  ["an empty balance", () => fails(429, { error: { code: "1113", message: "余额不足" } }), "balance"],
  ["a body with no wrapper", () => fails(422, { detail: [{ msg: "Extra inputs" }] }), "Extra inputs"],
  ["a full context", () => fails(400, { error: { message: "Over the maximum context length" } }), "larger context"],
  [
    "a web page",
    () => new Response("<html><title>Sign in</title></html>"),
    "a web page came back (Sign in). Check the base URL",
  ],
  ["another API's JSON", () => Response.json({ hello: 1 }), "has no message"],
  ["a field of the wrong type", () => stream(chunk({ content: 5 })), "at choices.0.delta.content"],
  [
    "a redirect",
    () => new Response(null, { status: 307, headers: { location: "https://other.test/" } }),
    "redirects to https://other.test/",
  ],
  [
    "a 500 for an image that the model cannot read",
    () => fails(500, { error: { message: "image input is not supported" } }),
    "not supported",
  ],
  ["a missing key", () => fails(401, { error: "Unauthorized" }), "No key was sent"],
  ["terminal codes in an error", () => fails(400, { error: "a\u001b[2Jb" }), "a [2Jb"],
])("%s fails at once, with its cause", async (_, failure, words) => {
  const { ask, sent } = wired([failure()]);
  await expect(ask(hello)).rejects.toThrow(words);
  expect(sent).toHaveLength(1);
});

test("a server that is not running is named", async () => {
  const server = await mockServer([]);
  await server.close();
  await expect(server.model(hello)).rejects.toThrow(new RegExp(`ECONNREFUSED.*running at ${server.url}`));
});

test("a whole answer, or a mislabelled stream, is read like a stream", async () => {
  const whole = Response.json({ choices: [{ message: { content: "Hi" }, finish_reason: "stop" }] });
  const { ask } = wired([
    whole,
    new Response(`: waiting\r\n\r\n${frames([chunk({ content: "Hi" }, "stop")]).replaceAll("\n", "\r\n")}`),
  ]);
  const deltas = [];
  for (const _ of [1, 2]) await ask({ ...hello, onDelta: (delta) => deltas.push(delta) });
  expect(deltas).toEqual([{ text: "Hi" }, { text: "Hi" }]);
});

test("a character split between packets stays whole", async () => {
  const bytes = new TextEncoder().encode(frames([chunk({ content: "é🌊" }, "stop")]));
  const body = ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte)));
  expect((await wired([sse(body)]).ask(hello)).message.content).toBe("é🌊");
});

test("an endless answer is refused at the size limit, and not asked for again", async () => {
  const block = new Uint8Array(65_536).fill(120);
  const { ask, sent } = wired([sse(new ReadableStream({ pull: (out) => out.enqueue(block) }))]);
  await expect(ask(hello)).rejects.toThrow("over the limit of 64 MiB");
  expect(sent).toHaveLength(1);
});

test.each([
  ["stream_options", "Unknown field: stream_options", { max_tokens: 9 }],
  ["max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.", { max_completion_tokens: 9 }],
])("a server that does not know %s is not sent it again", async (field, message, rest) => {
  const { ask, sent } = wired([fails(400, { error: { message } })], { settings: { maxTokens: 9 } });
  await ask(hello);
  await ask(hello);
  expect(sent.map(({ body }) => field in body)).toEqual([true, false, false]);
  expect(sent[2].body).toMatchObject(rest);
});

describe("an abort", () => {
  const reason = new Error("Stop");

  test("in mid-stream rejects with its reason, and the server sees the client leave", async () => {
    const controller = new AbortController();
    const left = vi.fn();
    const server = await serve(({ signal, onDelta }) => {
      signal.addEventListener("abort", left);
      onDelta({ text: "Half" });
      return new Promise(() => {});
    });
    await expect(
      server.model({ ...hello, signal: controller.signal, onDelta: () => controller.abort(reason) }),
    ).rejects.toBe(reason);
    await vi.waitUntil(() => left.mock.calls.length > 0, 30_000);
    expect(server.requests).toHaveLength(1);
  });

  test("during a wait ends it", async () => {
    const { ask, sent } = wired([busy({ "retry-after": "86400" })], { maxRetryDelayMs: 1e9 });
    const controller = new AbortController();
    const call = ask({ ...hello, signal: controller.signal });
    await expect.poll(() => sent[0]?.signal.aborted, { timeout: 30_000 }).toBe(true);
    controller.abort(reason);
    await expect(call).rejects.toBe(reason);
    expect(sent).toHaveLength(1);
  });

  test("drops the rest of a reply that has already arrived", async () => {
    const controller = new AbortController();
    const onDelta = vi.fn(() => controller.abort(reason));
    const { ask } = wired([stream(...tenChunks, chunk({}, "stop"))]);
    await expect(ask({ ...hello, signal: controller.signal, onDelta })).rejects.toBe(reason);
    expect(onDelta).toHaveBeenCalledTimes(1);
  });

  test("beforehand sends nothing", async () => {
    const { ask, sent } = wired([]);
    await expect(ask({ ...hello, signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    expect(sent).toEqual([]);
  });

  test("that never comes leaves no listener behind", async () => {
    const { signal } = new AbortController();
    const { ask } = wired([busy(), says("a"), stream()]);
    for (let call = 0; call < 20; call++) await ask({ ...hello, signal });
    expect(getEventListeners(signal, "abort")).toEqual([]);
  });
});

describe("fallback", () => {
  test("moves on after a failure, resets the text and counts every request", async () => {
    const first = wired([stream(chunk({ content: "x" }))], { maxRetries: 0 });
    const deltas = [];
    const reply = await fallback([first.ask, scripted(["second"])])({
      ...hello,
      onDelta: (delta) => deltas.push(delta),
    });
    expect(reply).toMatchObject({ message: { content: "second" }, usage: { requests: 2 } });
    expect(deltas).toEqual([{ text: "x" }, { reset: true }, { text: "second" }]);
  });

  test("gives every reason when all fail", async () => {
    const both = fallback([model("groq/m", { fetch: expect.unreachable }), scripted([new Error("Down")])]);
    await expect(both(hello)).rejects.toThrow(/1\. There is no key for groq.*\n2\. Down/);
    await expect(both(hello)).rejects.toBeInstanceOf(ModelError);
  });

  test("does not move on after an abort or a refusal", async () => {
    const controller = new AbortController();
    const spare = scripted([]);
    const aborting = () => {
      controller.abort(new Error("Stop"));
      throw new Error("Cut");
    };
    await expect(fallback([aborting, spare])({ ...hello, signal: controller.signal })).rejects.toThrow("Stop");
    await expect(
      fallback([wired([fails(400, { error: { code: "content_filter", message: "No" } })]).ask, spare])(hello),
    ).rejects.toMatchObject({ code: "refused" });
    expect(spare.requests).toEqual([]);
  });
});

test("once a server says that it is llama.cpp, no request is sent on a connection that it is about to close", async () => {
  const asked = [];
  async function fetch(_, { headers }) {
    asked.push(headers.get("connection"));
    const choices = [{ message: { role: "assistant", content: "Hi" }, finish_reason: "stop" }];
    return Response.json({ choices }, { headers: { server: "llama.cpp" } });
  }
  const served = model({ baseUrl: "https://model.test", name: "m", fetch });
  for (const content of ["a", "b"]) await served({ messages: [{ role: "user", content }] });
  expect(asked).toEqual([null, "close"]);
});
