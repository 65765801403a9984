// A batch's row as lines of a table: one, or one for each item of a list.
import {
  alternativesAt,
  invalid,
  isEqual,
  type Json,
  type JsonObject,
  type JsonSchema,
  type Keys,
  leavesOf,
  quote,
  showPath,
  suggest,
  typeOf,
  valueAt,
} from "@loopwright/base";
import { type Cell, fieldsOf } from "@loopwright/documents";
import type { Finding } from "../run/evidence.ts";
import { DETAILS, type Row } from "../run/types.ts";
import { placeDoubts, placeSpans, startsWith } from "./citations.ts";

export interface WriteOptions {
  /** The path of a list in the results, such as "invoice.lines". Each item gets a row, beside the other values. */
  rows?: string | undefined;
  /** Adds the page and the quote of each value that was found in a source. */
  cite?: boolean | undefined;
}

export type Cells = [header: string, Cell][];

export interface ResultCell {
  readonly name: string;
  readonly value: Json;
  /** It is just what the input had. */
  readonly isInput: boolean;
  readonly page?: Json | undefined;
  readonly quote?: string | undefined;
}

export interface Line {
  /** The user's own columns. */
  readonly own: Cells;
  readonly results: readonly ResultCell[];
  readonly run: Record<string, Json | undefined>;
}

export function linesOfRow(row: Row, { rows, cite }: WriteOptions): Line[] {
  const { input, layout, schema, findings = [], results: picked = row.state } = row[DETAILS] ?? {};
  // A sheet of items or quotes is for checking, so it also has what was read of a row that waits for a person.
  const isUnchecked = (rows !== undefined || cite) && Boolean(row.questions?.length);
  const results = (
    isUnchecked ? withAnswers(picked as JsonObject, findings, schema) : ((row.state && picked) ?? {})
  ) as JsonObject;
  // A document's whole text would stand on each of its lines, and the quotes take its place.
  const isShown = ([header]: Cells[number]) => !(layout?.isFolder && header === "text" && (rows !== undefined || cite));
  const own = (row.columns ? Object.entries(row.columns) : flatten(input)).filter(isShown);
  const spans = cite ? placeSpans(findings, results) : [];
  const doubts = placeDoubts(findings, results);
  const listPath = rows?.split(".");
  const list = ((listPath && valueAt(results, listPath)) ?? []) as Json[];
  if (!Array.isArray(list)) throw invalid(`In row ${row.line}, ${quote(rows ?? "")} is not a list.`);

  function toCell(name: Keys, path: Keys, value: Json): ResultCell {
    const found = spans.filter((span) => startsWith(span.path, path));
    const pages = [...new Set(found.flatMap(({ page }) => page ?? []))];
    return {
      name: name.join("."),
      value,
      isInput: name === path && isEqual(value, valueAt(input, path)),
      page: pages.length > 1 ? pages.join(", ") : pages[0],
      quote: found.map((span) => span.quote).join("\n") || undefined,
    };
  }

  function toLine(index: number): Line {
    const cells = leavesOf(results).flatMap(([path, value]) => {
      if (!listPath || !isEqual(path, listPath)) return toCell(path, path, value);
      return leavesOf(list[index]).map(([inner, part]) =>
        toCell([...path, ...inner], [...path, String(index), ...inner], part),
      );
    });
    const isOfOtherItem = ({ path }: { path: Keys }) => {
      const [item, key] = listPath && startsWith(path, listPath) ? path.slice(listPath.length) : [];
      return key !== undefined && Number(item) !== index && Number(item) < list.length;
    };
    const shown = doubts.filter((doubt) => !isOfOtherItem(doubt)).map(describeDoubt);
    if (isUnchecked) shown.unshift("Not checked yet: this waits for a person.");
    // Only a row's first line has its usage, so that the column adds up.
    const { totalTokens, costUsd } = (index === 0 && row.usage) || {};
    const run = {
      status: row.status,
      error: row.error?.message,
      doubts: shown.join("\n") || undefined,
      stale: row.stale,
      totalTokens,
    };
    return { own, results: cells, run: { ...run, costUsd: costUsd && Number(costUsd.toPrecision(12)) } };
  }
  return Array.from({ length: Math.max(1, list.length) }, (_, index) => toLine(index));
}

/** An answer that is under review is not in the state yet. */
function withAnswers(
  results: JsonObject | undefined,
  findings: readonly Finding[],
  schema: JsonSchema = {},
): JsonObject {
  const isWanted = (key: string) => Object.hasOwn(schema.properties ?? {}, key) && results?.[key] === undefined;
  const answers = findings.flatMap(({ into, output }) =>
    into !== undefined && isWanted(into) ? [[into, output]] : [],
  );
  return { ...results, ...Object.fromEntries(answers) };
}

const describeDoubt = ({ path, reason }: { path: Keys; reason: string }) =>
  path.length > 0 ? `${showPath(path.map((key) => (/^\d+$/.test(key) ? Number(key) : key)))}: ${reason}` : reason;

/** A misspelt path would give a sheet with no items. */
export function checkListPath(rows: string, schema: JsonSchema): void {
  const path = rows.split(".");
  const mayBe = (type: string | undefined, at: Keys) => alternativesAt(schema, at).some((one) => typeOf(one) === type);
  if (mayBe("array", path) || path.some((_, depth) => mayBe(undefined, path.slice(0, depth + 1)))) return;
  const lists = fieldsOf(schema).all.filter((field) => mayBe("array", field.path));
  throw invalid(
    `--rows names ${quote(rows)}, which is not a list in the results. ${suggest(
      rows,
      lists.map(({ name }) => name),
    )}`,
  );
}

/** Nested values as cells, under headers such as "ticket.team". */
export function flatten(value: unknown, prefix: string[] = []): Cells {
  return leavesOf(value, prefix).map(([path, leaf]) => [path.join("."), leaf]);
}
