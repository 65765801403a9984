// An agent's turn with five tool calls on a local mock server, beside the AI SDK, LangGraph and Mastra: `npm run bench -- agent`.
// The figure is the CPU time of the agent's process. The server runs in this one, so its work is not counted.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { mockServer } from "loopwright/testing";
import { compare, inTurns } from "../harness.mjs";
import { mockModel } from "./turn.mjs";

const ROUNDS = 3;
const PEERS = { aiSdk: "the AI SDK", langGraph: "LangGraph", mastra: "Mastra" };

const server = await mockServer(mockModel);
async function measure(name) {
  const args = [join(import.meta.dirname, "measure.mjs"), name, server.url];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}
const samples = await inTurns(ROUNDS, ["loopwright", ...Object.keys(PEERS)], measure).finally(() => server.close());

const work = "an agent's turn with five tool calls";
const timesOf = (name, kind) => samples[name].map((sample) => sample[kind]);
const ours = timesOf("loopwright", "streamed");
for (const [name, peer] of Object.entries(PEERS)) {
  compare({ work, beside: `${peer}, streaming`, ours, theirs: timesOf(name, "streamed"), timesAsFast: 1 });
}
for (const [name, peer] of Object.entries(PEERS)) {
  compare({ work, beside: `${peer}, whole replies`, ours, theirs: timesOf(name, "whole") });
}
