// Says what a paused run waits for, and until when.
import type { Wait } from "@loopwright/engine";
import { oneLine, safeJson } from "./escape.ts";
import { formatPath, formatSpan } from "./format.ts";

const NOUNS = { sleep: "sleep", signal: "signal", answer: "answer to" } as const;

/** Such as "2027-01-07 08:00:00 UTC (in 3 days)". */
function formatTime(time: number): string {
  const left = time - Date.now();
  const utc = new Date(time)
    .toISOString()
    .replace("T", " ")
    .replace(/\.\d+Z/, " UTC");
  return `${utc} (${left > 0 ? `in ${formatSpan(left)}` : "due"})`;
}

/** Such as `signal "delivered" until 2027-01-07 08:00:00 UTC (in 3 days)`. */
function summarizeWait({ kind, name, until }: Wait): string {
  return `${NOUNS[kind]} "${oneLine(name, 80)}"${until === undefined ? "" : ` until ${formatTime(until)}`}`;
}

export function describeWait(wait: Wait): string {
  const { $schema: _, ...shape } = wait.schema ?? {};
  const body = wait.schema ? `\n  Its body must fit ${safeJson(shape)}` : "";
  return `${formatPath(wait.path)} waits: ${summarizeWait(wait)}${body}`;
}

/** The wait that ends first, and how many others there are. */
export function summarizeWaits(waits: readonly Wait[]): string {
  const first = waits.reduce((a, b) => ((b.until ?? Infinity) < (a.until ?? Infinity) ? b : a));
  return `${summarizeWait(first)}${waits.length > 1 ? `, and ${waits.length - 1} more` : ""}`;
}

export function describeRejectedSignal({ name, problem }: { name: string; problem: string }): string {
  return `signal "${oneLine(name, 80)}" was rejected: ${oneLine(problem, 300)}`;
}
