// A run for each input, several at once, with the rows in the order of the inputs.
import { resolve } from "node:path";
import { failureOf, type JsonObject } from "@loopwright/base";
import type { Item } from "@loopwright/documents";
import { addUsage, type Usage } from "@loopwright/engine";
import { labelOfDocument } from "@loopwright/nodes";
import { toInput } from "../flow.ts";
import { hashCells } from "./equal-rows.ts";
import { inOrder } from "./in-order.ts";
import type { Inputs } from "./inputs.ts";
import { countEffects, describeRedo, staleError } from "./redo.ts";
import { findFinished, finishRun, type Outcome, type Plan } from "./row-run.ts";
import { type Survey, surveyRows } from "./survey.ts";
import { type Heard, rowMaker } from "./to-row.ts";
import type { Row } from "./types.ts";

export async function* runRows(plan: Plan, inputs: Inputs): AsyncGenerator<Row> {
  const { flow, options, earlier, identity, spending } = plan;
  const { signal, onProgress, concurrency } = options;
  const { items, total, from, layout } = inputs;
  let { warnings = [] } = inputs;
  const counts = { done: 0, paused: 0, failed: 0, skipped: 0, stale: 0, earlier: 0, closed: 0 };
  const held = new Set<number>();
  let usage: Usage = {};
  const report = () => onProgress?.({ total, ...counts, held: [...held], usage, warnings, stopped: spending.stopped });

  // A stream cannot be read twice, so what is stored of its rows is seen only as they come.
  const canSurvey = earlier !== undefined && total !== undefined;
  let surveyed: Promise<Survey | undefined> | undefined;
  async function survey(): Promise<Survey | undefined> {
    const hasRuns = canSurvey && (await earlier.list({ workflow: flow.workflow.name, limit: 1 })).length > 0;
    if (!hasRuns) return undefined;
    const found = await surveyRows(earlier, identity, items, signal);
    if (found.stale.length > 0 && !options.redo && !options.keep) throw staleError(found.stale.length);
    spending.add(found.usage);
    return found;
  }

  const toRow = await rowMaker(plan, inputs);
  const countEqual = equalCounter();
  async function takeRow(item: Item, stem: string, signal: AbortSignal, heard: Heard): Promise<Outcome> {
    const { line, columns } = item;
    const place = countEqual(stem);
    const cells = hashCells(columns);
    // The survey waits for the first row that is not simply finished, so a finished batch is read only once.
    const finished = (canSurvey || !options.totalBudget) && (await findFinished(plan, `${stem}-${place}`, cells));
    if (finished) return finished;
    surveyed ??= survey();
    const number = (await surveyed)?.numbers.get(line) ?? place;
    return finishRun(plan, {
      stem,
      number,
      cells,
      signal,
      async open() {
        const document = await item.document?.open(signal);
        const { input = {}, error } = (document && item.document?.withText(document.text)) ?? item;
        if (error) throw error;
        const file = layout?.isFolder ? resolve(from ?? "", String(columns?.file)) : undefined;
        heard.labels = { file, document: document && labelOfDocument(document) };
        return { input: toInput(flow, input), labels: heard.labels };
      },
      onEvent: (event) => ["run.start", "heal", "cascade", "answer"].includes(event.type) && heard.events.push(event),
      onStored: (used) => canSurvey || spending.add(used),
      onHeld() {
        if (held.has(line)) return;
        held.add(line);
        report();
      },
    }).finally(() => held.delete(line));
  }

  function count({ thrown, wasStored, usedBefore, closed = 0 }: Partial<Outcome>, row: Row): void {
    if (thrown) spending.noteError(thrown.error);
    if (row.usage) spending.noteRow(row.usage);
    if (row.usage && !wasStored) usage = addUsage(addUsage(usage, row.usage), usedBefore, -1);
    counts[row.status]++;
    counts.closed += closed;
    if (row.stale) counts.stale++;
    if (row.status === "done" && wasStored) counts.earlier++;
    report();
  }

  async function runItem(item: Item, signal: AbortSignal): Promise<Row> {
    const { stem, error = item.error } = identify(plan, item.key ?? item.input);
    const heard: Heard = { events: [] };
    const outcome = stem === undefined || error ? undefined : await takeRow(item, stem, signal, heard);
    // A row that was interrupted has not failed. It goes on next time.
    if (outcome?.thrown) signal.throwIfAborted();
    const row = await toRow(error ? { ...item, error } : item, outcome, heard);
    count(outcome ?? {}, row);
    return row;
  }

  // These two need its findings before the first row starts.
  if (options.redo || options.totalBudget) {
    surveyed = survey();
    const { stale = [] } = (await surveyed) ?? {};
    if (options.redo && stale.length > 0)
      warnings = [...warnings, describeRedo(stale.length, await countEffects(earlier, stale))];
  }
  report();
  if (!onProgress) for (const warning of warnings) console.warn(warning);
  yield* inOrder(items, runItem, { name: "The batch", concurrency, signal, mayStart: spending.hasRoom });
}

/** Counts how often an input has come. It keeps part of each hash, as a number: this is all that grows with the rows. */
function equalCounter(): (stem: string) => number {
  const seen = new Map<bigint, number>();
  return (stem) => {
    const key = BigInt(`0x${stem.slice(-16)}`);
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return count;
  };
}

function identify({ identity }: Plan, input: JsonObject | undefined): { stem?: string } & Pick<Row, "error"> {
  try {
    return input ? { stem: identity.stemOf(input) } : {};
  } catch (cause) {
    return { error: { code: "invalid_input", message: `The input is not JSON: ${failureOf(cause).message}` } };
  }
}
