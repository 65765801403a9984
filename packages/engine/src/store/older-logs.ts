// What differs in the entries that store formats 1 and 2 wrote. Everything else in them reads as it does today.
import { parentKey } from "../context/keys.ts";
import { FORMAT } from "./checksum.ts";
import { keptAt } from "./kept.ts";
import type { LogEntry } from "./log.ts";
import type { Rebuilt } from "./rebuild.ts";

/** Format 1 stored no fields of an error, nor their names. These are the ones that a catch is likely to read. */
const USUAL_FIELDS = ["status", "statusCode", "response", "headers", "body", "data", "issues", "errors"];

/** Gives the entry as today's format would have it, and notes in `run` what today's entries cannot say. */
export function fromOlderFormat(run: Rebuilt, entry: LogEntry, format: number): LogEntry {
  if (format === FORMAT) return entry;
  if (entry.type === "node.start" && parentKey(entry.scope) === "") {
    const begun = (run.kept.position?.trace.length ?? 0) + 1;
    run.format2Steps = begun;
    if (format === 1) run.format1Steps = begun;
  }
  if (format > 1) return entry;
  // Format 1 ran a record that had thrown again at every resume, so only its last try counts.
  if (entry.type === "$begin") keptAt(run.kept, entry.key).throws = undefined;
  if (entry.type === "$throw" && entry.error) return { ...entry, error: { ...entry.error, lost: USUAL_FIELDS } };
  return entry;
}
