// A question's suggestion in a review sheet. It fills in the answer's cells, which count only once the row is marked.
import { invalid, type Json, quote, takesDate, valueAt } from "@loopwright/base";
import { type Cell, type Field, readTruth, toPlainCell, toText } from "@loopwright/documents";
import type { Question } from "@loopwright/engine";
import { isChanged } from "./changed-cell.ts";
import { answerFieldsOf, MARK, type SheetRow } from "./sheet.ts";

const TICK = /^(x|ok|okay|done|checked|[✓✔☑✅✗✘×])\uFE0F?$/iu;

export function suggestedFor({ suggestion }: Question, { path }: Field): Json | undefined {
  return valueAt({ answer: suggestion }, path) as Json | undefined;
}

/** An empty cell would mean that the value is absent, so null is spelt out. */
export function suggestedCell(question: Question, field: Field): Cell {
  const value = suggestedFor(question, field);
  return value === null ? "null" : (value ?? null);
}

/** Whether a person has given this row's answer. Throws where that is not clear. */
export function isAnswered(row: SheetRow, question: Question): boolean {
  if (question.suggestion === undefined) return row.cells.length > 0;
  if (TICK.test(row.mark) || readTruth(row.mark)) return true;
  if (row.mark !== "" && readTruth(row.mark) === undefined)
    throw invalid(
      `Column ${quote(MARK)}: ${quote(row.mark)} is no mark. Type x if the answer is right, or leave it empty.`,
    );
  const cells = new Map(row.cells);
  const edited = answerFieldsOf(question).find(
    (field) => cells.has(field.name) && isChanged(suggestedCell(question, field), cells.get(field.name) ?? null),
  );
  if (!edited) return false;
  throw invalid(`Column ${quote(edited.name)} has been changed, but the row is not marked. Type x in ${quote(MARK)}.`);
}

/** Whether the cell still holds what was filled in. The suggestion is then taken exactly, and is not read back. */
export function isUntouched(question: Question, field: Field, cell: Cell): boolean {
  const filledIn = toText(toPlainCell(suggestedCell(question, field)));
  return suggestedFor(question, field) !== undefined && filledIn === toText(cell);
}

/** A spreadsheet that opens a CSV file turns text such as 007 or 1-2 into a number or a date. That is no correction. */
export function refuseIfRewritten(question: Question, field: Field, cell: Cell): void {
  const value = suggestedFor(question, field);
  const isCode = typeof value === "string" && /^[\d\s.,:/+eE-]+$/.test(value) && !field.alternatives.some(takesDate);
  if (!isCode || !field.alternatives.some(({ type }) => type === "string") || isChanged(value, cell)) return;
  const problem = `${quote(value)} has become ${quote(toText(cell))}, as happens when a spreadsheet opens a CSV file`;
  throw invalid(`${problem}. Put it back, or write the sheet as .xlsx.`);
}
