// One of the servers that run.mjs measures, in a process of its own. All of them stream the same mock model.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { median } from "../harness.mjs";

const TOKENS = 40;
const TOKEN_MS = 100;
const FLOOD_TOKENS = 50_000;

let streaming = 0;
let release;
let released = new Promise((resolve) => (release = resolve));
/** CPU time spent in `measure`, which is left out of the figures. */
let ownMicros = 0;

/** The first token comes at once. The last waits for "finish", so that all the chats are open together. */
async function* tokens() {
  const allowed = released;
  streaming++;
  try {
    for (let count = 1; count < TOKENS; count++) {
      yield "word ";
      await sleep(TOKEN_MS);
    }
    await allowed;
    yield "last";
  } finally {
    streaming--;
  }
}

async function* flood() {
  for (let count = 0; count < FLOOD_TOKENS; count++) {
    if (count % 100 === 0) await nextTurn();
    yield "word ";
  }
}

const toStream = (iterator) => ReadableStream.from(iterator);

async function loopwright(source, onEvent) {
  const [{ agent }, { handler }, { sqliteStore }] = await Promise.all([
    import("loopwright/nodes"),
    import("loopwright/serve"),
    import("loopwright/sqlite"),
  ]);
  async function model({ onDelta }) {
    let reply = "";
    for await (const text of source()) {
      reply += text;
      onDelta({ text });
    }
    return reply;
  }
  const folder = mkdtempSync(join(tmpdir(), "loopwright-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return handler(agent({ name: "bench", model }), {
    store: sqliteStore(join(folder, "runs.db")),
    user: () => "bench",
    onEvent,
  });
}

const HANDLERS = {
  bare: () => async (request) => {
    await request.json();
    async function* texts() {
      for await (const delta of tokens())
        yield Buffer.from(`data: ${JSON.stringify({ type: "text-delta", delta })}\n\n`);
      yield Buffer.from("data: [DONE]\n\n");
    }
    return new Response(toStream(texts()), { headers: { "content-type": "text/event-stream" } });
  },

  loopwright: () => loopwright(tokens),

  async ai() {
    const { convertToModelMessages, streamText } = await import("ai");
    async function* parts() {
      yield { type: "text-start", id: "0" };
      for await (const delta of tokens()) yield { type: "text-delta", id: "0", delta };
      yield { type: "text-end", id: "0" };
      const usage = { inputTokens: { total: 1 }, outputTokens: { total: TOKENS } };
      yield { type: "finish", finishReason: { unified: "stop", raw: "stop" }, usage };
    }
    // The SDK's own mock keeps every call, which would count against its memory.
    const doStream = async () => ({ stream: toStream(parts()) });
    const model = { specificationVersion: "v4", provider: "mock", modelId: "mock", supportedUrls: {}, doStream };
    return async (request) => {
      const messages = await convertToModelMessages((await request.json()).messages);
      return streamText({ model, messages }).toUIMessageStreamResponse();
    };
  },
};

const cpuMicros = () => process.cpuUsage().user + process.cpuUsage().system;

const COMMANDS = {
  async measure() {
    await sleep(500);
    const before = cpuMicros();
    for (let round = 0; round < 3; round++) await nextTurn(globalThis.gc());
    ownMicros += cpuMicros() - before;
    return { streaming, heap: process.memoryUsage().heapUsed, cpuMicros: cpuMicros() - ownMicros };
  },

  async finish() {
    release();
    released = new Promise((resolve) => (release = resolve));
    // A model whose client has gone may never be read to its end.
    for (let waited = 0; streaming > 0 && waited < 30_000; waited += 100) await sleep(100);
    return streaming;
  },

  /** It calls the handler directly, since a socket's buffers would hide a client that does not read. */
  async "slow reader"() {
    let onEnd;
    const handle = await loopwright(flood, ({ type }) => type === "run.end" && onEnd());
    async function timeRun(reads) {
      const ended = new Promise((resolve) => (onEnd = resolve));
      const messages = [{ id: "m1", role: "user", parts: [{ type: "text", text: "Go" }] }];
      const body = JSON.stringify({ id: crypto.randomUUID(), messages });
      const began = performance.now();
      const response = await handle(
        new Request("http://localhost/", { method: "POST", body, headers: { "content-type": "application/json" } }),
      );
      if (reads) void response.text();
      await ended;
      return performance.now() - began;
    }
    const [read, unread] = [[], []];
    for (let round = 0; round < 5; round++) {
      read.push(await timeRun(true));
      unread.push(await timeRun(false));
    }
    return { tokens: FLOOD_TOKENS, readMs: median(read), unreadMs: median(unread) };
  },
};

const server = createServer(getRequestListener(await HANDLERS[process.argv[2]](), { overrideGlobalObjects: false }));
await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 2048 }), "listening");
process.on("message", async (command) => process.send(await COMMANDS[command]()));
process.on("disconnect", () => process.exit());
process.send(server.address().port);
