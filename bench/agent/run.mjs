// An agent's turn with five tool calls on a local mock server, beside the AI SDK, LangGraph and Mastra.
// Run `npm run build`, then `node bench/agent/run.mjs [--rounds N]`. It exits with 1 unless Loopwright is ahead of all three.
//
// The figure is the CPU time of the agent's process. The server runs in this one, so its work is not counted.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { duration, figure, median, range, table, verdict } from "../harness.mjs";
import { findNode, installPeers, requireBuild, SetupError } from "../peers/setup.mjs";
import { mockModel } from "./turn.mjs";

const CONTENDERS = { loopwright: "Loopwright", aiSdk: "AI SDK", langGraph: "LangGraph", mastra: "Mastra" };
const ROWS = { streamed: "the peers stream, as Loopwright does", whole: "the peers ask for whole replies" };

/** For each round, each contender's time on each row. They take turns, so that a slow spell falls on all of them. */
async function measure(node, rounds) {
  const { mockServer } = await import("loopwright/testing");
  const server = await mockServer(mockModel);
  const samples = [];
  try {
    for (let round = 1; round <= rounds; round++) {
      console.error(`agent turn: round ${round} of ${rounds}`);
      const sample = {};
      for (const name of Object.keys(CONTENDERS)) {
        const args = [join(import.meta.dirname, "measure.mjs"), name, server.url];
        sample[name] = JSON.parse((await promisify(execFile)(node, args)).stdout);
      }
      samples.push(sample);
    }
  } finally {
    await server.close();
  }
  return samples;
}

function toRow(row, samples) {
  const [, ...peers] = Object.keys(CONTENDERS);
  const ours = samples.map((sample) => sample.loopwright.streamed);
  const ratios = peers.map((name) => samples.map((sample, round) => sample[name][row] / ours[round]));
  const isAhead = ratios.every((each) => median(each) > 1);
  return [
    ROWS[row],
    `${duration(median(ours))} (${range(ours, duration)})`,
    ...ratios.map((each) => `${figure(median(each))}× (${range(each, figure)})`),
    verdict(isAhead),
  ];
}

try {
  const { rounds } = parseArgs({ options: { rounds: { type: "string", default: "5" } } }).values;
  if (!/^[1-9]\d*$/.test(rounds)) throw new SetupError("--rounds takes a whole number from 1.");
  requireBuild();
  const node = findNode();
  installPeers(node.path);
  const samples = await measure(node.path, Number(rounds));
  const rows = Object.keys(ROWS).map((row) => toRow(row, samples));
  console.log(table(["Five tool calls, when", ...Object.values(CONTENDERS), "Ahead of all"], rows));
  console.log(`\nCPU time, and each peer's as a multiple of it: the median and range of ${rounds} rounds.`);
  console.log(`Node ${node.version}.`);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
