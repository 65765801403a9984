// What the benchmarks share. Work is timed by the CPU time of the whole process, which other programs disturb least.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** With BENCH_QUICK=1, a benchmark only shows that it works: its sizes are tiny, and a missed target is no failure. */
export const QUICK = process.env.BENCH_QUICK === "1";

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/**
 * Gives what `work` returned, and the microseconds that it cost on all threads, garbage collection included.
 * `clockMicros` is the time that passed, for work that waits on a disk or another process, or that uses several cores.
 */
export async function timed(work) {
  const [before, startedAt] = [process.cpuUsage(), performance.now()];
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, micros: user + system, clockMicros: (performance.now() - startedAt) * 1000 };
}

/** Runs `work` several times. Gives its last result, and the median of its times. */
export async function timedRounds(rounds, work) {
  const samples = [];
  while (samples.length < rounds) samples.push(await timed(work));
  return { result: samples.at(-1).result, micros: median(samples.map(({ micros }) => micros)) };
}

/** Gives `work` an empty folder, and deletes it afterwards. */
export async function inTempFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs a script in a process of its own, which may call `gc()`, and gives the JSON that it printed. */
export function inFreshProcess(script, args, node = process.execPath) {
  return JSON.parse(execFileSync(node, ["--expose-gc", script, ...args], { stdio: ["ignore", "pipe", "inherit"] }));
}

/** For each name, what `measure` gave in each round. They take turns, so that a slow spell falls on all of them. */
export async function inTurns(rounds, names, measure) {
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < (QUICK ? 1 : rounds); round++) {
    for (const name of names) samples[name].push(await measure(name));
  }
  return samples;
}

/** The word for a table's cell. A missed target also makes the benchmark exit with 1. */
export function verdict(holds) {
  if (!holds && !QUICK) process.exitCode = 1;
  return holds ? "holds" : "**missed**";
}

export const range = (values, show = figure) => `${show(Math.min(...values))} to ${show(Math.max(...values))}`;

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function duration(micros) {
  if (micros < 10_000) return `${figure(micros)} µs`;
  return micros < 1_000_000 ? `${figure(micros / 1000)} ms` : `${figure(micros / 1_000_000)} s`;
}

export function table(header, rows) {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export const COMPARISON_HEADER = ["Work", "Beside", "Loopwright", "The other", "Ratio", "Target"];

/**
 * Prints one row of the table of `npm run bench`. `ours` and `theirs` are microseconds: one figure each, or one for each
 * round, in which case the ratio is the median of the rounds' ratios. A target is `timesAsFast`, the least that theirs
 * over ours may be, or `atMost`, the most that ours over theirs may be. A row with neither is only reported.
 */
export function compare({ work, beside, ours, theirs, timesAsFast, atMost }) {
  const [ourRounds, theirRounds] = [[ours].flat(), [theirs].flat()];
  const speed = median(ourRounds.map((micros, round) => theirRounds[round] / micros));
  const ratio = atMost || speed < 1 ? `${figure(1 / speed)}× the time` : `${figure(speed)}× as fast`;
  let target = "";
  if (timesAsFast) target = `at least ${timesAsFast}× as fast: ${verdict(speed >= timesAsFast)}`;
  if (atMost) target = `at most ${atMost}× the time: ${verdict(1 / speed <= atMost)}`;

  const cells = [work, beside, duration(median(ourRounds)), duration(median(theirRounds)), ratio, target];
  console.log(`| ${cells.join(" | ")} |`);
  // Set by bench/run.mjs, which gathers the rows of all the benchmarks.
  if (process.env.BENCH_ROWS) appendFileSync(process.env.BENCH_ROWS, `${JSON.stringify(cells)}\n`);
}
