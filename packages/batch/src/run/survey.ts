// Looks all of a batch's rows up in the store, before any runs: which are stale, and what they have used so far.
import type { JsonObject } from "@loopwright/base";
import { addUsage, type RunSummary, type Store, type Usage } from "@loopwright/engine";
import { type Cells, hashCells, numberRows } from "./equal-rows.ts";
import type { Identity, Labels } from "./identity.ts";
import type { Inputs } from "./inputs.ts";
import { currentRun, findRuns, type RowRuns } from "./stored-runs.ts";

export interface Survey {
  /** How many rows are so. A stale row is counted in none of these. */
  readonly counts: { done: number; paused: number; unfinished: number; invalid: number };
  /** The ids of the runs of the stale rows. */
  readonly stale: string[];
  usage: Usage;
  /** By line, the number of each row that does not have the one that its order among equal rows would give it. */
  readonly numbers: Map<number, number>;
}

/** The rows that have one input. */
interface Group {
  readonly stem: string;
  readonly lines: number[];
  readonly cells: Cells[];
}

const GROUPS_AT_ONCE = 500;

export async function surveyRows(
  store: Store | undefined,
  identity: Identity,
  items: Inputs["items"],
  signal: AbortSignal | undefined,
): Promise<Survey> {
  const counts = { done: 0, paused: 0, unfinished: 0, invalid: 0 };
  const survey: Survey = { counts, stale: [], usage: {}, numbers: new Map() };
  const groups = new Map<string, Group>();
  for await (const { line, input, key = input, columns } of items) {
    signal?.throwIfAborted();
    const stem = stemOrNothing(identity, key);
    if (stem === undefined) {
      counts.invalid++;
      continue;
    }
    const group = groups.get(stem) ?? { stem, lines: [], cells: [] };
    group.lines.push(line);
    group.cells.push(hashCells(columns));
    groups.set(stem, group);
  }

  async function count(found: RowRuns | undefined): Promise<void> {
    const run = found && (await currentRun(store, identity, found));
    for (const { usage } of found?.runs ?? []) survey.usage = addUsage(survey.usage, usage);
    if (run && identity.isStale(run.labels)) survey.stale.push(run.id);
    else counts[run?.status === "done" || run?.status === "paused" ? run.status : "unfinished"]++;
  }

  for (const waiting = [...groups.values()]; waiting.length > 0; ) {
    signal?.throwIfAborted();
    for (const [{ lines, cells }, stored] of await findGroups(store, identity, waiting.splice(-GROUPS_AT_ONCE))) {
      const storedCells = new Map([...stored].map(([number, { runs }]) => [number, cellsOf(runs)]));
      for (const [index, number] of numberRows(cells, storedCells).entries()) {
        if (number !== index + 1) survey.numbers.set(lines[index] as number, number);
        await count(stored.get(number));
      }
    }
  }
  return survey;
}

const cellsOf = (runs: readonly RunSummary[]) => (runs.at(-1)?.labels as Labels | undefined)?.cells;

function stemOrNothing({ stemOf }: Identity, input: JsonObject | undefined): string | undefined {
  try {
    return input && stemOf(input);
  } catch {
    // It is not JSON. The row says so when its turn comes.
    return undefined;
  }
}

/** The stored runs of each group, by number. Numbers are tried until there is a free one for each of its rows. */
async function findGroups(store: Store | undefined, identity: Identity, groups: readonly Group[]) {
  const searches = groups.map((group) => ({ group, tried: 0, stored: new Map<number, RowRuns>() }));
  for (;;) {
    const wanted = searches.flatMap((search) => {
      const length = search.group.lines.length - (search.tried - search.stored.size);
      return Array.from({ length }, () => ({ search, number: ++search.tried }));
    });
    if (wanted.length === 0) return searches.map(({ group, stored }) => [group, stored] as const);
    const rowIds = wanted.map(({ search, number }) => `${search.group.stem}-${number}`);
    const found = await findRuns(store, identity, rowIds);
    for (const [index, { search, number }] of wanted.entries())
      if (found[index]?.runs.length) search.stored.set(number, found[index]);
  }
}
