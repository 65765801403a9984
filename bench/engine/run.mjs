// Loopwright, LangGraph.js, Mastra and a plain loop, side by side. Run `npm run bench -- --help`.
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { duration, figure, inFreshProcess, median, range, table, verdict } from "../harness.mjs";
import manifest from "../peers/package.json" with { type: "json" };
import { findNode, installPeers, requireBuild, SetupError } from "../peers/setup.mjs";
import { CONTENDERS, ROWS } from "./rows.mjs";

const USAGE = `Usage: npm run bench -- [rows] [contenders] [--rounds N]

  rows        ${Object.keys(ROWS).join(" ")} (default: all)
  contenders  ${Object.keys(CONTENDERS).join(" ")} (default: all)
  --rounds    fresh processes for each figure (default: 5, and three times as many for an import)

With no rows or contenders, it also runs bench/agent and bench/startup.
It needs Node 24, on PATH or in BENCH_NODE. It exits with 1 when a target is missed.`;

function readArguments() {
  const options = { rounds: { type: "string", default: "5" }, help: { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const unknown = positionals.find((name) => !Object.hasOwn({ ...ROWS, ...CONTENDERS }, name));
  if (unknown) throw new SetupError(`"${unknown}" is not a row or a contender.\n\n${USAGE}`);
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new SetupError("--rounds takes a whole number from 1.");
  const chosen = (all) => {
    const named = Object.keys(all).filter((name) => positionals.includes(name));
    return named.length > 0 ? named : Object.keys(all);
  };
  return {
    rows: chosen(ROWS),
    contenders: chosen(CONTENDERS),
    rounds: Number(values.rounds),
    help: values.help,
    isWhole: positionals.length === 0,
  };
}

/** The contenders take turns, so that a slow spell of the machine falls on all of them. */
function measureRow(node, row, contenders, rounds) {
  const samples = new Map(contenders.filter((name) => name !== ROWS[row].without).map((name) => [name, []]));
  for (let round = 1; round <= rounds; round++) {
    console.error(`${row}: round ${round} of ${rounds}`);
    for (const [name, list] of samples) {
      list.push(inFreshProcess(join(import.meta.dirname, "measure.mjs"), [row, name], node));
    }
  }
  return samples;
}

const middle = (samples, field) => median(samples.map((sample) => sample[field]));

/** How many times our figure a peer's is: the median over the rounds, and their range. */
function ratioOf(samples, peer, field) {
  const ratios = samples.get(peer).map((theirs, round) => theirs[field] / samples.get("loopwright")[round][field]);
  const ratio = median(ratios);
  return { ratio, text: `${figure(ratio)}×, ${range(ratios)}` };
}

function judge({ targets }, samples) {
  return targets
    .filter(({ peer }) => samples.has(peer) && samples.has("loopwright"))
    .map(({ peer, times, of = "micros" }) => {
      const holds = ratioOf(samples, peer, of).ratio >= times;
      const what = `${CONTENDERS[peer].title}${of === "micros" ? "" : "'s held heap"}`;
      return `${times}× ${what}: ${verdict(holds)}`;
    });
}

function cell(row, samples, name) {
  if (!samples.has(name)) return "";
  const isCompared = samples.has("loopwright") && CONTENDERS[name].peer;
  const show = (field, format) =>
    format(middle(samples.get(name), field)) + (isCompared ? ` (${ratioOf(samples, name, field).text})` : "");
  const time = show("micros", duration);
  if (!row.memory) return time;
  const size = (megabytes) => `${figure(megabytes)} MB`;
  return `${time}; holds ${show("heldMegabytes", size)}; peak ${size(middle(samples.get(name), "megabytes"))}`;
}

function heading(name) {
  const { title, peer } = CONTENDERS[name];
  return peer ? `${title} ${manifest.dependencies[peer]}` : title;
}

function main() {
  const { rows, contenders, rounds, help, isWhole } = readArguments();
  if (help) return console.log(USAGE);
  const node = findNode();
  requireBuild();
  if (contenders.some((name) => CONTENDERS[name].peer)) installPeers(node.path);

  const lines = rows.map((name) => {
    const row = ROWS[name];
    const samples = measureRow(node.path, name, contenders, name === "import" ? rounds * 3 : rounds);
    const cells = contenders.map((contender) => cell(row, samples, contender));
    return [row.title, ...cells, judge(row, samples).join("; ")];
  });

  console.log(table(["Work, with trivial nodes", ...contenders.map(heading), "Target"], lines));
  console.log(
    `\nMedian CPU time. In brackets, how many times Loopwright's figure that is, and the range over the rounds.`,
  );
  console.log(`Node ${node.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}; rounds: ${rounds}.`);

  if (!isWhole) return;
  for (const [file, ...args] of [["../agent/run.mjs", "--rounds", String(rounds)], ["../startup/run.mjs"]]) {
    console.log();
    const { status } = spawnSync(node.path, [join(import.meta.dirname, file), ...args], { stdio: "inherit" });
    if (status !== 0) process.exitCode = 1;
  }
}

try {
  main();
} catch (error) {
  if (!(error instanceof SetupError || error.code?.startsWith("ERR_PARSE_ARGS"))) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
