// One contender's agent turn, in a process of its own: `node bench/agent/measure.mjs CONTENDER URL`.
// It prints the CPU time of a streamed turn and of one with whole replies, as JSON. To profile it, put `--cpu-prof` before the file's name.
import assert from "node:assert/strict";
import { QUICK, timed } from "../harness.mjs";
import { goOffline } from "../peers/offline.mjs";
import { ANSWER, PROMPT, SYSTEM, TOOL, tide } from "./turn.mjs";

const [WARM_UP_TURNS, TURNS] = QUICK ? [1, 2] : [200, 100];

const [contender, server] = process.argv.slice(2);

goOffline(server);

/** With its defaults. It always streams. */
async function loopwright(baseUrl) {
  const { agent, model, tool } = await import("loopwright/nodes");
  const { z } = await import("zod");
  const tools = [tool({ ...TOOL, input: z.object({ port: z.string() }), run: tide })];
  const pilot = agent({ model: model({ baseUrl, name: "mock" }), system: SYSTEM, tools });
  return { streamed: async () => (await pilot.run(PROMPT)).output };
}

const setUp = contender === "loopwright" ? loopwright : (await import("../peers/agents.mjs"))[contender];

async function repeat(turn, count) {
  for (let done = 0; done < count; done++) assert.equal(await turn(), ANSWER);
}

const micros = {};
for (const [kind, turn] of Object.entries(await setUp(server))) {
  await repeat(turn, WARM_UP_TURNS);
  micros[kind] = (await timed(() => repeat(turn, TURNS))).micros / TURNS;
}
console.log(JSON.stringify(micros));
