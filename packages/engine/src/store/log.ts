// A stored run is a list of writes, and a write is a list of entries. Nothing is ever rewritten. pack.ts and
// checksum.ts make a write's text, and rebuild.ts turns the entries back into a run. An entry is one of:
//
//   an event   as listeners heard it, less `runId` and less `state`. Only the first run.start, and the first
//              nested.start of each nested run, keep their state. Every later state is that plus the `changes` of the
//              node.end events, so node.end is the commit of a step.
//   a note     about the work with some key (kept.ts lists the notes, and context/keys.ts explains keys). A step's
//              notes matter until that step is committed.
//   $usage     counters, added to the run and to each nested run around the key.
//   $migrate   the changes that fitted a stored state to newer code.
//   $offer     what the run was queued with: answers by question id, for its schemas to check. Earlier formats add limits.
//   $reuse     the ids of earlier runs whose results this run may take. $reused notes each result that it took.
//   $signal    a signal in the run's inbox (run/inbox.ts) has been taken, or reported as fitting no schema.
//   $follows   first in the log of a run that follows another: how many of that run's writes this log may quote.
//
// This is format 3. Writes of formats 1 and 2 stay valid anywhere in a log, and older-logs.ts reads what differs in
// them. Stored runs must stay readable, so any change to entries, keys or packing needs a new number.

import type { JsonObject } from "@loopwright/base";
import type { RunEvent } from "../run/events.ts";
import type { Usage } from "../run/types.ts";
import type { Change } from "../state/changes.ts";
import type { Note } from "./kept.ts";

/** Limits as JSON, where `null` stands for Infinity. */
export interface StoredLimits {
  readonly maxSteps?: number | null | undefined;
  readonly budget?: Readonly<Record<string, number | null>> | undefined;
}

export interface QueuedWith extends StoredLimits {
  readonly answers?: JsonObject;
}

export type SignalUse = "taken" | "rejected";

export type LogEntry =
  | RunEvent
  | (Note & { key: string })
  | { type: "$follows"; revision: number }
  | ({ type: "$offer" } & QueuedWith)
  | { type: "$reuse"; ids: readonly string[] }
  | { type: "$reused"; id: string }
  | { type: "$signal"; index: number; use: SignalUse }
  | { type: "$usage"; key: string; usage: Usage }
  | { type: "$migrate"; key: string; version: string | number; changes: readonly Change[] };
