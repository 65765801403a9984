import { invalid, type JsonSchema, quote } from "@loopwright/base";
import {
  type Cell,
  type Field,
  fieldsOf,
  type Item,
  isGroup,
  itemsOf,
  simplify,
  type Table,
  toText,
} from "@loopwright/documents";
import type { Question, StoredRun } from "@loopwright/engine";
import { decisionOf, type ReviewData } from "@loopwright/nodes";
import { firstStateOf } from "../flow.ts";
import { flatten } from "../results/lines.ts";
import { isChanged } from "./changed-cell.ts";

export const PROMPT = "question";
export const ALLOWED = "allowed answers";
export const KEY = "question id";
/** Where a person marks a row whose answer was filled in for them. */
export const MARK = "checked";

/** The text of a row's "question id". It holds the run's start time, since a new run can get the id of a pruned one. */
export function keyOf(run: StoredRun, questionId: string): string {
  return `q:${questionId}:${run.createdAt.toString(36)}:${run.id}`;
}

/** The question that a row was written for, whether or not it is still open. */
export function questionOf({ key, questionId = "" }: SheetRow, run: StoredRun): Question | undefined {
  if (key !== keyOf(run, questionId)) return undefined;
  const asked = run.events.findLast((event) => event.type === "question" && event.id === questionId);
  return run.questions.find(({ id }) => id === questionId) ?? (asked as Question | undefined);
}

/** The schema of an object whose one key, "answer", holds the answer. */
export function answerSchemaOf({ schema }: Question): JsonSchema {
  const { $defs, ...answer } = schema as JsonSchema;
  return { type: "object", properties: { answer }, required: ["answer"], ...($defs && { $defs }) };
}

/** One column for each key of an answer that is an object, and otherwise one for the whole answer. */
export function answerFieldsOf(question: Question): Field[] {
  const { all } = fieldsOf(answerSchemaOf(question));
  const isSplit = (field: Field) => isGroup(field) && field.path.length < 4;
  const split = new Set(all.filter(isSplit).map(({ name }) => name));
  const isReached = ({ path }: Field) =>
    path.slice(1).every((_, depth) => split.has(path.slice(0, depth + 1).join(".")));
  return all.filter((field) => !isSplit(field) && isReached(field));
}

/** What a person is shown of a question, by header. */
export function shownCellsOf(run: StoredRun, question: Question) {
  const { prompt, data } = question;
  const input = flatten(firstStateOf(run), ["input"]);
  if (!decisionOf(run, question)) return { prompt, input, data: flatten(data, ["data"]) };
  const { text, reasons, likeliest } = data as unknown as ReviewData;
  return { prompt, input, data: flatten({ text, why: reasons.join("\n"), ...(likeliest && { likeliest }) }, ["data"]) };
}

/** The header of a cell that shows something other than the question did. It catches columns that were sorted apart. */
export function findChangedCell({ shown }: SheetRow, run: StoredRun, question: Question): string | undefined {
  const { prompt, input, data } = shownCellsOf(run, question);
  const originals = new Map([[PROMPT, prompt], ...input, ...data]);
  return shown.find(([header, cell]) => isChanged(originals.get(header), cell))?.[0];
}

export interface SheetRow {
  readonly line: number;
  readonly key: string;
  readonly runId: string | undefined;
  readonly questionId: string | undefined;
  /** The cells that show what is being asked. */
  readonly shown: readonly [header: string, cell: Cell][];
  /** The answer cells that are not empty. */
  readonly cells: readonly [header: string, cell: NonNullable<Cell>][];
  readonly mark: string;
  readonly error: Item["error"];
}

export async function readSheet(table: Table): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  for await (const { line, columns, input, error } of itemsOf(table, { headers: [PROMPT, MARK, ALLOWED, KEY] })) {
    const entries: [string, Cell][] = Object.entries(columns ?? input ?? {});
    const key = entries.find(([header]) => simplify(header) === simplify(KEY));
    const shown = entries.filter(([header]) => header === PROMPT || /^(input|data)($|\.)/.test(header));
    if (!key && !error)
      throw invalid(
        `${table.name} has no column ${quote(KEY)}. Write a review sheet with: loopwright questions -o review.xlsx`,
      );
    const text = toText(key?.[1] ?? null);
    const [, questionId, runId] = /^q:(\w+):\w+:([^\p{Cc}]{1,500})$/u.exec(text) ?? [];
    const cells = entries.filter(
      (entry): entry is SheetRow["cells"][number] => /^answer($|\.| \()/i.test(entry[0]) && toText(entry[1]) !== "",
    );
    const mark = toText(entries.find(([header]) => simplify(header) === MARK)?.[1] ?? null);
    rows.push({ line, key: text, runId, questionId, shown, cells, mark, error });
  }
  return rows;
}
