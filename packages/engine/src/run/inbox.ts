// Signals. Each run has an inbox in the store: a numbered list beside its log, to which any process may add.
//
// A row is added only at the number that its writer expects, so a writer has always seen all the rows before its own.
// That settles the race between a signal and a deadline. A runner whose wait is over adds a row that closes it, and no
// signal after that row counts for it. A sender notes in its row which waits were over already. So the runner and the
// sender always agree on which of them won.

import { type Json, quote } from "@loopwright/base";
import { waitId } from "../context/keys.ts";
import { EngineError } from "../errors/errors.ts";
import { toFrozenJson } from "../state/json.ts";
import type { Backend } from "../store/backend.ts";
import { readChecked, withChecksum } from "../store/checksum.ts";
import { withStoreErrors } from "../store/errors.ts";
import { walk } from "../store/kept.ts";
import type { SignalUse } from "../store/log.ts";
import { loadRun } from "../store/read.ts";
import type { LogWriter } from "../store/writer.ts";
import type { Clock } from "./types.ts";

/** The most signals that a run holds which no wait has looked at, and which no wait's schema accepted. */
const LIMITS = { pending: 1000, rejected: 10_000 };

interface InboxRow {
  readonly name: string;
  readonly body?: Json;
  /** Tells a sender its own row, when the reply to its write was lost. */
  readonly id?: string;
  /** The sender's key against duplicates. */
  readonly key?: string | undefined;
  /** When it was sent, by the sender's clock. */
  readonly time?: number;
  /** The ids of the waits that were over when the signal came. */
  readonly missed?: readonly string[];
  /** The id of the wait that this row closes. Such a row is no signal. */
  readonly closes?: string;
}

/** Adds the rows that `rows` lacks. */
function readRows(backend: Backend, id: string, rows: InboxRow[]): Promise<void> {
  return withStoreErrors(async () => {
    for (const text of await backend.readSignals(id, rows.length)) {
      const [row] = readChecked(text, rows.length, () => `signal ${rows.length} of run ${quote(id)}`).items;
      rows.push(toFrozenJson(row) as unknown as InboxRow);
    }
  });
}

function addRow(backend: Backend, id: string, index: number, row: InboxRow, dueAt?: number): Promise<boolean> {
  return withStoreErrors(() => backend.addSignal(id, index, withChecksum(JSON.stringify([row]), index), dueAt));
}

/** One `waitFor`'s look through the inbox. */
interface InboxSearch {
  readonly id: string;
  /** A signal that was sent after this time does not count. */
  readonly notAfter: number | undefined;
  readonly name: string;
  isOver(): boolean;
  /** False once the work that waits has been stopped. */
  isWanted(): boolean;
  problemWith(body: Json): string | undefined;
  /** Called with the signal that the wait takes, or with nothing if it has timed out. Not called if it goes on. */
  settle(signal?: { body: Json }): void;
}

/** The runner's side of the inbox. */
export interface Inbox {
  search(search: InboxSearch): Promise<void>;
  /** How many rows every wait that goes on has looked at. If the store has more, the run is due at once. */
  seenByAll(): number;
  /** The signals that waits refused and none took, each given once in the run's life. */
  takeRejected(): { name: string; body: Json; problem: string }[];
}

export function openInbox(backend: Backend, id: string, writer: LogWriter, uses = new Map<number, SignalUse>()): Inbox {
  const rows: InboxRow[] = [];
  const problems = new Map<number, string>();
  let seenByAll: number | undefined;
  let searches: Promise<unknown> = Promise.resolve();

  function mark(index: number, use: SignalUse): void {
    uses.set(index, use);
    writer.add({ type: "$signal", index, use });
  }

  /** True if the wait has ended. */
  function lookThroughRows({ id: wait, notAfter = Infinity, name, problemWith, settle }: InboxSearch): boolean {
    for (const [index, row] of rows.entries()) {
      if (row.closes === wait) {
        settle();
        return true;
      }
      if (row.name !== name || row.body === undefined || uses.get(index) === "taken") continue;
      if (row.missed?.includes(wait) || (row.time ?? 0) > notAfter) continue;
      const problem = problemWith(row.body);
      if (problem !== undefined) {
        problems.set(index, problem);
        continue;
      }
      mark(index, "taken");
      settle({ body: row.body });
      return true;
    }
    return false;
  }

  async function search(wait: InboxSearch): Promise<void> {
    for (let refused = false; ; ) {
      const before = rows.length;
      await readRows(backend, id, rows);
      if (!wait.isWanted() || lookThroughRows(wait)) return;
      if (!wait.isOver()) {
        seenByAll ??= rows.length;
        return;
      }
      if (refused && rows.length === before)
        throw new EngineError("run_busy", `Run ${quote(id)} has been ended elsewhere.`);
      refused = !(await addRow(backend, id, rows.length, { name: wait.name, closes: wait.id }));
    }
  }

  return {
    // One at a time, so that waits take signals in the order in which they were made.
    search(wait) {
      const searching = searches.then(() => search(wait));
      searches = searching.catch(() => {});
      return searching;
    },
    seenByAll() {
      let seen = seenByAll ?? 0;
      while (rows[seen]?.closes) seen++;
      return seen;
    },
    takeRejected: () =>
      [...problems].flatMap(([index, problem]) => {
        if (uses.has(index)) return [];
        mark(index, "rejected");
        const { name, body } = rows[index] as InboxRow;
        return { name, body: body as Json, problem };
      }),
  };
}

export interface SignalResult {
  /**
   * "late" is stored too, but came after the deadline of the wait that it was for. Only a later `waitFor` of the same
   * name can take it.
   */
  readonly status: "stored" | "duplicate" | "late";
}

/** The sender's side of the inbox. */
export async function sendSignal(
  backend: Backend,
  clock: Clock,
  id: string,
  signal: { name: string; body: Json; key: string | undefined },
): Promise<SignalResult> {
  const { name, key } = signal;
  const rowId = crypto.randomUUID();
  const rows: InboxRow[] = [];
  let status: SignalResult["status"] = "stored";
  for (;;) {
    const now = clock.now();
    const [run] = await Promise.all([loadRun(backend, id), readRows(backend, id, rows)]);
    if (rows.some((row) => row.id === rowId)) return { status };
    if (key !== undefined && rows.some((row) => row.key === key)) return { status: "duplicate" };
    if (["done", "failed", "aborted"].includes(run.summary.status)) {
      const problem = `Run ${quote(id)} has ended as ${run.summary.status}, so signal ${quote(name)} was not stored.`;
      throw new EngineError("run_finished", problem);
    }
    const uses = rows.flatMap((row, index) => (row.closes ? [] : (run.signals.get(index) ?? "pending")));
    for (const [use, limit] of Object.entries(LIMITS)) {
      if (uses.filter((found) => found === use).length < limit) continue;
      const problem = `Run ${quote(id)} has ${limit} signals that are ${use}, which is the limit.`;
      throw new EngineError("invalid_input", `${problem} Signal ${quote(name)} was not stored.`, {
        refusal: "too_large",
      });
    }

    const closed = new Set(rows.map((row) => row.closes));
    const open = [...walk(run.kept)].filter(([, { wait, done }]) => wait?.signal === name && !done);
    const missed = open.flatMap(([at, { wait }]) => {
      const named = waitId(at, wait?.until);
      return closed.has(named) || (wait?.until ?? Infinity) <= now ? [named] : [];
    });
    const lastTimedOut =
      run.records.findLast((record) => run.signalWaits.has(record.key) && record.name === name)?.value === null;
    // The log may have been read before a wait was made that the inbox has since closed.
    const closedUnseen = rows.some((row) => row.name === name && row.closes && !run.signalWaits.has(row.closes));
    const isLate = open.length > 0 ? missed.length === open.length : lastTimedOut || closedUnseen;
    status = isLate ? "late" : "stored";
    if (await addRow(backend, id, rows.length, { ...signal, id: rowId, time: now, missed }, now)) return { status };
  }
}
