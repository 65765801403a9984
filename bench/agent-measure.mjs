// One contender's agent turn, in a process of its own: `node bench/agent-measure.mjs CONTENDER URL`.
// It prints the CPU time of a streamed turn and of one with whole replies, as JSON. To profile it, put `--cpu-prof` before the file's name.
import assert from "node:assert/strict";
import { ANSWER, PROMPT, SYSTEM, TOOL, tide } from "./agent-turn.mjs";
import { timed } from "./timing.mjs";

const WARM_UP_TURNS = 100;
const TURNS = 50;

const [contender, server] = process.argv.slice(2);

// The peers' tracing and telemetry are off, and a request that got past these settings would go nowhere.
Object.assign(process.env, {
  LANGSMITH_TRACING: "false",
  LANGSMITH_TRACING_V2: "false",
  LANGCHAIN_TRACING: "false",
  LANGCHAIN_TRACING_V2: "false",
  MASTRA_TELEMETRY_DISABLED: "1",
});
const { fetch } = globalThis;
globalThis.fetch = async (url, init) => {
  if (String(url).startsWith(`${server}/`)) return fetch(url, init);
  process.exitCode = 1;
  throw new Error(`The benchmark calls only its mock server, and something asked for ${url}.`);
};

/** With its defaults. It always streams. */
async function loopwright(baseUrl) {
  const { agent, model, tool } = await import("loopwright/nodes");
  const { z } = await import("zod");
  const tools = [tool({ ...TOOL, input: z.object({ port: z.string() }), run: tide })];
  const pilot = agent({ model: model({ baseUrl, name: "mock" }), system: SYSTEM, tools });
  return { streamed: async () => (await pilot.run(PROMPT)).output };
}

const setUp = contender === "loopwright" ? loopwright : (await import("./peers/agents.mjs"))[contender];

async function repeat(turn, count) {
  for (let done = 0; done < count; done++) assert.equal(await turn(), ANSWER);
}

const micros = {};
for (const [kind, turn] of Object.entries(await setUp(server))) {
  await repeat(turn, WARM_UP_TURNS);
  micros[kind] = (await timed(() => repeat(turn, TURNS))).micros / TURNS;
}
console.log(JSON.stringify(micros));
