// Runs the benchmarks of docs/performance.md, and prints its table. Run `npm run bench -- --help`.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { COMPARISON_HEADER, figure, inTempFolder, table } from "./harness.mjs";
import { findNode, installDbos, installPeers, requireBuild, SetupError } from "./peers/setup.mjs";

/** Each script checks its results, reports its rows with `compare`, and exits with 1 if it fails or misses a target. */
const BENCHMARKS = {
  extraction: { script: "extraction/run.mjs" },
  classifier: { script: "banking77/speed.mjs" },
  search: { script: "search/run.mjs", install: installPeers },
  pdf: { script: "documents/run.mjs" },
  signal: { script: "dbos/run.mjs", install: installDbos },
  agent: { script: "agent/run.mjs", install: installPeers },
  restart: { script: "batch/run.mjs" },
  step: { script: "engine/run.mjs", install: installPeers },
  sync: { script: "engine/run.mjs", args: ["sync"], install: installPeers },
  "rate-limit": { script: "models/rate-limit.mjs" },
  chat: { script: "agent/long-chat.mjs" },
  growth: { script: "scaling/run.mjs" },
};

const USAGE = `Usage: npm run bench -- [names]

The names are ${Object.keys(BENCHMARKS).join(", ")}. The default is all.
It needs Node 24, on PATH or in BENCH_NODE. It exits with 1 when a benchmark fails or misses a target.
With BENCH_QUICK=1 the sizes are tiny, which only shows that each benchmark works.`;

/** Gives whether it passed. Its own output is shown as it comes. */
function runOne(name, node, rowsFile) {
  const { script, args = [] } = BENCHMARKS[name];
  console.log(`\n## ${name}\n`);
  const startedAt = performance.now();
  const options = { stdio: "inherit", env: { ...process.env, BENCH_ROWS: rowsFile } };
  const { status } = spawnSync(node.path, [join(import.meta.dirname, script), ...args], options);
  console.log(`\n${name} took ${figure((performance.now() - startedAt) / 1000)} s.`);
  return status === 0;
}

async function main(given) {
  if (given.includes("--help")) return console.log(USAGE);
  const unknown = given.find((name) => !Object.hasOwn(BENCHMARKS, name));
  if (unknown) throw new SetupError(`There is no benchmark "${unknown}".\n\n${USAGE}`);
  const names = given.length > 0 ? given : Object.keys(BENCHMARKS);

  const node = findNode();
  requireBuild();
  for (const install of new Set(names.map((name) => BENCHMARKS[name].install))) install?.(node.path);

  const [load] = loadavg();
  await inTempFolder((folder) => {
    const rowsFile = join(folder, "rows.jsonl");
    writeFileSync(rowsFile, "");
    const failed = names.filter((name) => !runOne(name, node, rowsFile));
    const lines = readFileSync(rowsFile, "utf8").split("\n").filter(Boolean);
    console.log(
      `\n${table(
        COMPARISON_HEADER,
        lines.map((line) => JSON.parse(line)),
      )}\n`,
    );
    const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
    console.log(`Node ${node.version}, ${machine}, with a load of ${figure(load)} at the start.`);
    if (failed.length === 0) return;
    console.log(`Failed, or missed a target: ${failed.join(", ")}.`);
    process.exitCode = 1;
  });
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
