// The rows of a timeline as one list, in which each row is followed by the rows inside it.
import type { StepRow } from "../../views.ts";

/** Items are sorted by their index. Other siblings keep the order in which they are given. */
export function inReadingOrder(rows: readonly StepRow[]): StepRow[] {
  const children = new Map<number | undefined, StepRow[]>();
  for (const row of rows) {
    if (!children.get(row.parent)?.push(row)) children.set(row.parent, [row]);
  }
  const ordered: StepRow[] = [];
  function list(parent: number | undefined): void {
    const siblings = children.get(parent) ?? [];
    if (siblings.every(({ isItem }) => isItem)) siblings.sort((a, b) => Number(a.name) - Number(b.name));
    for (const row of siblings) {
      ordered.push(row);
      list(row.id);
    }
  }
  list(undefined);
  return ordered;
}

/** Only the rows from the first changed step on are put in order again. */
export function withChanges(rows: readonly StepRow[], changed: readonly StepRow[]): StepRow[] {
  const first = changed[0]?.id ?? Infinity;
  const kept = rows.findLastIndex(({ id, depth }) => depth === 0 && id <= first);
  const rest = new Map([...rows.slice(kept), ...changed].map((row) => [row.id, row]));
  return rows.slice(0, kept).concat(inReadingOrder([...rest.values()]));
}

/** The names of the nodes, branches and items that lead to the row at `index`. */
export function pathAt(rows: readonly StepRow[], index: number): string[] {
  const path: string[] = [];
  for (let [at, depth] = [index, rows[index]?.depth ?? -1]; at > 0 && depth >= 0; at--) {
    if (rows[at]?.depth === depth) path[depth--] = rows[at]?.name ?? "";
  }
  return path;
}

/** The row to open a run on: the innermost work that failed, or else its last step. */
export function rowToOpen(rows: readonly StepRow[]): StepRow | undefined {
  const last = rows.findLastIndex(({ depth }) => depth === 0);
  let found = rows[last];
  if (found?.status !== "failed" || found.handled) return found;
  for (const row of rows.slice(last + 1)) {
    if (row.parent === found.id && row.status === "failed" && !row.handled) found = row;
  }
  return found;
}

/** The innermost work that is under way in the last step. Of several items or branches, the first that is. */
export function rowToFollow(rows: readonly StepRow[]): StepRow | undefined {
  let found = rowToOpen(rows);
  if (found?.status !== "running" && found?.status !== "paused") return found;
  for (const row of rows.slice(rows.lastIndexOf(found) + 1)) {
    if (row.parent === found.id && row.status === found.status) found = row;
  }
  return found;
}

const hasProblem = (row: StepRow | undefined) =>
  !!row &&
  (row.status === "failed" || !!(row.toolErrors || row.cutResults || row.rejectedSignals || row.retries || row.doubts));

/** The rows where something went wrong, leaving out those that only hold such a row. */
export function problemRows(rows: readonly StepRow[]): StepRow[] {
  const withProblems = rows.filter(hasProblem);
  const holders = new Set(withProblems.map(({ parent }) => parent));
  return withProblems.filter(({ id }) => !holders.has(id));
}
