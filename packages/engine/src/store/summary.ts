// What each run's row holds, so that runs can be listed, searched and woken without reading their logs.

import { type Failure, isFields, type Json, redact } from "@loopwright/base";
import { limitsOf, readLimits } from "../run/limits.ts";
import type { RunOptions } from "../run/types.ts";
import type { DueRun, NewRun } from "./backend.ts";
import type { Position } from "./kept.ts";
import type { RunSummary } from "./types.ts";

const PREVIEW_LENGTH = 200;
const SEARCH_LENGTH = 2000;
const MESSAGE_LENGTH = 1000;

export function describeRun(id: string, { workflow, state }: Position, options: RunOptions): NewRun {
  const { user, recoverable } = options;
  const labels =
    options.labels &&
    JSON.parse(JSON.stringify(options.labels), (_, label) => (typeof label === "string" ? redact(label) : label));
  const text = asText(state);
  const preview = forColumn(text.slice(0, PREVIEW_LENGTH));
  const searchText = toSearchText(text);
  return { id, workflow, user, labels, preview, searchText, limits: limitsOf(options), recoverable };
}

/** A database column cannot hold a NUL or half a surrogate pair. */
const forColumn = (text: string) => text.replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim();

export const toSearchText = (text: string) => forColumn(text).normalize("NFC").toLowerCase();

/** The start of the state as "key: values". A list of objects, such as a conversation, shows its last ones first. */
function asText(state: Position["state"]): string {
  let text = "";
  function add(value: Json): void {
    if (text.length >= SEARCH_LENGTH || value === null) return;
    if (typeof value !== "object") text += ` ${String(value).slice(0, SEARCH_LENGTH)}`;
    else if (!Array.isArray(value)) for (const field of Object.values(value)) add(field);
    else if (isFields(value[0])) value.slice(-SEARCH_LENGTH).reverse().forEach(add);
    else value.slice(0, SEARCH_LENGTH).forEach(add);
  }
  for (const [key, value] of Object.entries(state)) {
    if (text.length >= SEARCH_LENGTH) break;
    const before = text;
    text += `${text && " ·"} ${key}:`;
    const headed = text.length;
    add(value);
    if (text.slice(headed).trim() === "") text = before;
  }
  return text.slice(0, SEARCH_LENGTH);
}

export const shortFailure = (error: Failure | undefined) =>
  error && { ...error, message: error.message.slice(0, MESSAGE_LENGTH) };

/** Each label as it stands in the column of labels, once that column's "{" has been replaced by a comma. */
export const labelPatterns = (labels: Readonly<Record<string, string>>) =>
  Object.entries(labels).map(([name, value]) => `,${JSON.stringify(name)}:${JSON.stringify(redact(value))}`);

/** A value as a column of JSON text. */
export const toColumn = (value: unknown) => (value === undefined ? null : JSON.stringify(value));

/** The columns that a run has gained since format 1. Format 2 had them in a table of their own, loopwright_details. */
export const laterRunColumns = (timeType: string) => ({
  user_id: "TEXT",
  runner: "TEXT NOT NULL DEFAULT ''",
  due_at: timeType,
  signals: "INTEGER NOT NULL DEFAULT 0",
  signals_seen: "INTEGER",
  losses: "INTEGER NOT NULL DEFAULT 0",
  limits: "TEXT",
  labels: "TEXT",
  error: "TEXT",
  preview: "TEXT",
  search_text: "TEXT",
});

/** A run as the SQL stores select it. */
export interface SummaryRow
  extends Pick<RunSummary, "id" | "workflow" | "status" | "createdAt" | "updatedAt" | "steps" | "revision"> {
  usage: string;
  follows: string | null;
  user: string | null;
  labels: string | null;
  preview: string | null;
  error: string | null;
  limits: string | null;
  runner: string | null;
  losses: number | null;
  dueAt: number | null;
  signalled: boolean | number | null;
}

export function toSummary(row: SummaryRow): RunSummary {
  const { id, workflow, status, createdAt, updatedAt, steps, revision, follows, user, preview, losses, dueAt } = row;
  const paused = status === "paused";
  return {
    ...{ id, workflow, status, createdAt, updatedAt, steps, usage: JSON.parse(row.usage), revision },
    ...(follows !== null && { follows }),
    ...(user !== null && { user }),
    ...(row.labels !== null && { labels: JSON.parse(row.labels) }),
    ...(preview && { preview }),
    ...(row.error !== null && { error: JSON.parse(row.error) }),
    ...(paused && dueAt !== null && { wakeAt: dueAt }),
    ...(paused && row.signalled && { signalled: true }),
    ...(row.limits !== null && { limits: readLimits(JSON.parse(row.limits)) }),
    ...(row.runner === "temporal" && { runner: row.runner }),
    ...(losses && { losses }),
  };
}

export const toDueRun = ({ id, workflow, user }: Pick<SummaryRow, "id" | "workflow" | "user">): DueRun => ({
  id,
  workflow,
  ...(user !== null && { user }),
});

/** The listeners of `onDue` in this process. */
export function dueListeners() {
  const listeners = new Set<{ listener: () => void }>();
  return {
    add(listener: () => void): () => void {
      const entry = { listener };
      listeners.add(entry);
      return () => void listeners.delete(entry);
    },
    notify(): void {
      for (const { listener } of listeners) queueMicrotask(listener);
    },
  };
}
