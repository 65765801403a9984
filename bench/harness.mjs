// What the benchmarks share. Work is timed by the CPU time of the whole process, which other programs disturb least.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** Gives what `work` returned, and the microseconds that it cost on all threads, garbage collection included. */
export async function timed(work) {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, micros: user + system };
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

/** The word for a table's cell. A missed target also makes the benchmark exit with 1. */
export function verdict(holds) {
  if (!holds) process.exitCode = 1;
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
