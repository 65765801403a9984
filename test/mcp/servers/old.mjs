// An old-revision stdio server with no SDK, so that it starts fast and can misbehave. Its settings are its argument.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const { pages = [[]], onProbe, stubborn, pidFile } = JSON.parse(process.argv[2]);
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const say = (text) => ({ content: [{ type: "text", text: String(text) }] });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const cancelled = [];
const questions = new Map();
const atTheGate = [];

if (pidFile) appendFileSync(pidFile, `${process.pid}\n`);
if (stubborn) {
  process.on("SIGTERM", () => {});
  setTimeout(() => {}, 60_000);
}
console.log('A banner that is not JSON\n{"level":"info"}');

const tools = {
  reply: ({ result }) => result,
  env: () => say(JSON.stringify(process.env)),
  cancelled: () => say(cancelled.length),
  hang: () => new Promise(() => {}),
  crash() {
    console.error("out of memory");
    process.exit(7);
  },
  /** Returns once that many calls are waiting here. */
  gate: ({ count }) =>
    new Promise((resolve) => {
      if (atTheGate.push(resolve) === count) for (const open of atTheGate.splice(0)) open(say("through"));
    }),
  async slow({ ticks }, { progressToken }) {
    for (let progress = 1; progress <= ticks; progress++) {
      await pause(50);
      send({ method: "notifications/progress", params: { progressToken, progress } });
    }
    return say("finished");
  },
  async ask({ message, together }) {
    if (together) await tools.gate({ count: together });
    const id = `question ${questions.size}`;
    const requestedSchema = { type: "object", properties: { word: { type: "string" } }, required: ["word"] };
    send({ id, method: "elicitation/create", params: { message, requestedSchema } });
    const { result, error } = await new Promise((resolve) => questions.set(id, resolve));
    return error
      ? { ...say(error.message), isError: true }
      : say(`${message} ${result.content?.word ?? result.action}`);
  },
};

const methods = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "old", version: "1" },
  }),
  "tools/list": ({ cursor = "0" } = {}) => ({
    tools: pages[cursor].map((tool) => ({ inputSchema: { type: "object" }, ...tool })),
    nextCursor: pages[Number(cursor) + 1] && String(Number(cursor) + 1),
  }),
  "tools/call": ({ name, arguments: args, _meta }) => tools[name]?.(args, _meta) ?? say(`called ${name}`),
};

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params, ...response } = JSON.parse(line);
  if (!method) return questions.get(id)(response);
  if (method === "notifications/cancelled") cancelled.push(params.requestId);
  if (id === undefined) return;
  if (methods[method]) return send({ id, result: await methods[method](params) });
  if (onProbe === "exit") process.exit(1);
  if (onProbe !== "ignore") send({ id, error: { code: -32601, message: "Method not found" } });
});
