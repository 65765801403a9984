// How everything here is timed: by the CPU time of the whole process, which other programs disturb least.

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

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function duration(micros) {
  if (micros < 10_000) return `${figure(micros)} µs`;
  return micros < 1_000_000 ? `${figure(micros / 1000)} ms` : `${figure(micros / 1_000_000)} s`;
}

export function table(header, rows) {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
