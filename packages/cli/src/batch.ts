// A run for each line. A run's id comes from what it was asked to do, so the store itself knows what is finished.
import { createHash } from "node:crypto";
import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import type { Failure, Json, Question, Store, StoredRun, Usage } from "loopwright";
import { failureOf, UsageError } from "./errors.ts";
import { outputOf, toInput } from "./flow/agent.ts";
import type { Flow } from "./flow/load.ts";
import { isObject, parseJson } from "./input/json.ts";
import { formatNumber } from "./output/format.ts";
import type { Result, Runner } from "./run/runner.ts";

export interface Line {
  /** As an editor counts them, blank lines included. */
  readonly number: number;
  readonly text: string;
}

export interface Outcome {
  line: number;
  id?: string | undefined;
  status: "done" | "paused" | "failed";
  state?: unknown;
  usage?: Usage;
  questions?: readonly Question[];
  error?: Failure;
}

export interface Batch {
  readonly store: Store;
  readonly runner: Runner;
  readonly flow: Flow;
  /** What a result depends on besides its input and the workflow's name and version. */
  readonly variant: Json;
  readonly concurrency: number;
  readonly signal: AbortSignal;
  /** Hears of each line as it ends. `wasStored` says that nothing ran for it this time. */
  onOutcome(outcome: Outcome, wasStored: boolean): void;
  /** Hears of a line whose run another runner holds. */
  onWait(line: number): void;
  /** Gets the outcomes in the order of the lines. */
  write(outcome: Outcome): Promise<void>;
}

const MAX_LINES = 1_000_000;
const POLL_MS = 250;
/** Another process reached the run first. */
const RACES = ["run_exists", "run_busy", "run_finished"];

export function splitLines(text: string): Line[] {
  const lines = text.trimEnd().split(/\r\n|\r|\n/, MAX_LINES + 1);
  if (lines.length > MAX_LINES)
    throw new UsageError(`A batch has at most ${formatNumber(MAX_LINES)} lines. Split the file.`);
  return lines.map((line, index) => ({ number: index + 1, text: line.trim() })).filter((line) => line.text !== "");
}

export async function runBatch(lines: readonly Line[], batch: Batch): Promise<void> {
  const { flow, signal } = batch;
  const repeats = new Map<string, number>();
  const unwritten = new Map<number, Outcome>();
  const queue = lines.entries();
  let written = 0;
  let writing = Promise.resolve();

  /** Equal lines are separate runs, told apart by how many came before. Their place in the file plays no part. */
  function idOf(input: Json): string {
    const hash = createHash("sha256")
      .update(canonical([flow.workflow.name, flow.workflow.version, batch.variant, input]))
      .digest("hex")
      .slice(0, 32);
    repeats.set(hash, (repeats.get(hash) ?? 0) + 1);
    return `batch-${hash}-${repeats.get(hash)}`;
  }

  async function take({ number: line, text }: Line): Promise<[Outcome, boolean]> {
    let id: string | undefined;
    try {
      const input = parseJson(text, "The line");
      if (!isObject(input)) throw new UsageError('The line must be one JSON object, such as {"topic": "tide pools"}.');
      id = idOf(input);
      const [{ status, state, usage, questions }, wasStored] = await finish(batch, id, toInput(flow, input), line);
      // It throws for an agent that gave up.
      if (status === "done") outputOf(flow, { id, state });
      return status === "done"
        ? [{ line, id, status, state, usage }, wasStored]
        : [{ line, id, status: "paused", questions, usage }, wasStored];
    } catch (thrown) {
      const error = failureOf(thrown);
      const neverRan = thrown instanceof UsageError || error.code === "invalid_input";
      if (!neverRan) return [{ line, id, status: "failed", error }, false];
      return [{ line, status: "failed", error: { ...error, code: "invalid_input" } }, false];
    }
  }

  async function flush(): Promise<void> {
    for (let outcome = unwritten.get(written); outcome; outcome = unwritten.get(written)) {
      unwritten.delete(written++);
      await batch.write(outcome);
    }
  }

  async function work(): Promise<void> {
    for (const [index, line] of queue) {
      if (signal.aborted) return;
      const [outcome, wasStored] = await take(line);
      if (signal.aborted && outcome.status === "failed") return;
      batch.onOutcome(outcome, wasStored);
      unwritten.set(index, outcome);
      writing = writing.then(flush);
      await writing;
      // Lines that need no waiting would otherwise keep Ctrl-C and the progress bar from ever being heard.
      await breathe();
    }
  }

  await Promise.all(Array.from({ length: Math.min(batch.concurrency, lines.length) }, work));
}

async function finish(batch: Batch, id: string, input: Json, line: number): Promise<[Result | StoredRun, boolean]> {
  const { flow, store, runner, signal } = batch;
  for (let looks = 0; ; looks++) {
    const [summary] = await store.list({ id });
    const stored = summary?.status === "done" || summary?.status === "paused" ? await store.load(id) : undefined;
    if (stored && stored.version !== flow.workflow.version)
      throw new Error(`Run ${id} has moved on to version ${stored.version}. Give --name to run the line afresh.`);
    if (stored?.status === "done" || stored?.status === "paused") return [stored, true];
    try {
      if (!summary) return [await runner.run(input, { id, signal }), false];
      if (summary.status !== "running") return [await runner.resume(id, { signal }), false];
    } catch (error) {
      if (!RACES.includes(failureOf(error).code)) throw error;
    }
    // Either that runner finishes it, or it was killed and its lease runs out.
    if (looks === 0) batch.onWait(line);
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** The same text for the same value, whatever the order of its keys. */
function canonical(value: Json): string {
  return JSON.stringify(value, (_, part) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}
