// Writes the open questions of a store as a sheet for a person to fill in.
import { existsSync } from "node:fs";
import { checkRules, invalid, is, isEqual, required } from "@loopwright/base";
import { type Cell, describeAlternatives, outputFormatOf, readTable, writeSheet } from "@loopwright/documents";
import type { Question, Store, StoredRun } from "@loopwright/engine";
import { missedReview, personsAnswer } from "./late.ts";
import {
  ALLOWED,
  answerFieldsOf,
  KEY,
  keyOf,
  MARK,
  PROMPT,
  questionOf,
  readSheet,
  type SheetRow,
  shownCellsOf,
} from "./sheet.ts";
import { isAnswered, suggestedCell } from "./suggestion.ts";

export interface QuestionsOptions {
  store: Store;
  /** Only the questions of the workflow with this name. */
  workflow?: string | undefined;
}

/** Oldest run first. */
export async function* openQuestions({ store, workflow }: QuestionsOptions): AsyncGenerator<[StoredRun, Question]> {
  for (const { id } of (await store.list({ status: "paused", workflow })).reverse()) {
    const run = await store.load(id);
    if (run?.status === "paused") for (const question of run.questions) yield [run, question];
  }
}

/**
 * Writes a review sheet, and gives the number of its questions. With none open, it writes nothing.
 *
 * @example
 * ```ts
 * import { writeQuestions } from "loopwright/batch";
 * import { sqliteStore } from "loopwright/sqlite";
 *
 * await writeQuestions("review.xlsx", { store: sqliteStore("runs.db") });
 * ```
 */
export async function writeQuestions(path: string, options: QuestionsOptions): Promise<number> {
  checkRules("writeQuestions()", options, { store: required(is.store), workflow: is.text });
  outputFormatOf(path);
  const headers = { data: new Set<string>(), input: new Set<string>(), answer: new Set<string>() };
  const rows: Map<string, Cell>[] = [];
  const open = new Map<string, Question>();

  for await (const [run, question] of openQuestions(options)) {
    const { prompt, input, data } = shownCellsOf(run, question);
    const addsNothing = (value: Cell) =>
      ["", [], ...data.map(([, cell]) => cell)].some((other) => isEqual(value, other));
    const fields = answerFieldsOf(question);
    for (const [header] of data) headers.data.add(header);
    for (const [header, value] of input) if (!addsNothing(value)) headers.input.add(header);
    for (const { name } of fields) headers.answer.add(name);

    const allowed = fields.map(({ path, alternatives, isRequired }) => {
      const name = path.length > 1 ? `${path.slice(1).join(".")}${isRequired ? "" : " (optional)"}: ` : "";
      return name + describeAlternatives(alternatives);
    });
    const own = { [PROMPT]: prompt, [ALLOWED]: allowed.join("\n"), [KEY]: keyOf(run, question.id) };
    const answer = fields.map((field) => [field.name, suggestedCell(question, field)] as const);
    rows.push(new Map([...data, ...input, ...Object.entries(own), ...answer]));
    open.set(own[KEY], question);
  }
  if (rows.length === 0) return 0;

  await refuseToLoseAnswers(path, open, options.store);
  const hasSuggestions = [...open.values()].some(({ suggestion }) => suggestion !== undefined);
  const toFill = [...headers.answer, ...(hasSuggestions ? [MARK] : [])];
  const all = [PROMPT, ...headers.input, ...headers.data, ...toFill, ALLOWED, KEY];
  await writeSheet(path, {
    headers: all,
    toFill,
    rows: rows.map((row) => all.map((header) => row.get(header))),
  });
  return rows.length;
}

/** A file that is there already is replaced only if it is a review sheet, and all of its answers have been taken. */
async function refuseToLoseAnswers(path: string, open: ReadonlyMap<string, Question>, store: Store): Promise<void> {
  if (!existsSync(path)) return;
  const rows = await readSheet(readTable(path)).catch((cause) => {
    throw invalid(`${path} exists, and cannot be read as a review sheet. Delete it, or name another file.`, cause);
  });
  for (const row of rows) {
    if (!holdsWork(row, open.get(row.key) ?? (await closedButUnanswered(row, store)))) continue;
    const problem = `Row ${row.line} of ${path} holds an answer that its run has not taken yet.`;
    throw invalid(`${problem} Send it with "loopwright answer", or name another file.`);
  }
}

/** A review that ended while its sheet was out can still be learnt from. */
async function closedButUnanswered(row: SheetRow, store: Store): Promise<Question | undefined> {
  const run = row.runId === undefined ? undefined : await store.load(row.runId);
  const question = run && questionOf(row, run);
  const wasMissed = question && (await missedReview(store, run, question));
  return wasMissed && (await personsAnswer(store, run, question)) === undefined ? question : undefined;
}

/** A row that would be refused has been worked on too. */
function holdsWork(row: SheetRow, question: Question | undefined): boolean {
  try {
    return question !== undefined && isAnswered(row, question);
  } catch {
    return true;
  }
}
