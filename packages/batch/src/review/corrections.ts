// Turns people's answers into cases: a run's input, with the values that they gave as the expected ones.
import { existsSync } from "node:fs";
import {
  fromLeaves,
  invalid,
  isEqual,
  type Json,
  type JsonObject,
  type Keys,
  leavesOf,
  valueAt,
} from "@loopwright/base";
import {
  type Cell,
  checkWritable,
  openTable,
  outputFormatOf,
  readTable,
  simplify,
  writeSheet,
} from "@loopwright/documents";
import type { Question, StoredRun } from "@loopwright/engine";
import { columnSchemaOf, type Flow, firstStateOf } from "../flow.ts";
import { flatten } from "../results/lines.ts";

export interface Correction {
  readonly input: JsonObject;
  readonly expected: JsonObject;
  /** The id of the run, by which a sheet that is read twice adds its rows once. */
  readonly fromRun?: string;
}

/** The keys of a state that a table may fill, apart from those that hold their defaults. */
export function inputOfCase(flow: Flow, state: JsonObject): JsonObject {
  const { properties = {} } = columnSchemaOf(flow);
  const isGiven = ([key, value]: [string, Json]) =>
    Object.hasOwn(properties, key) &&
    !(properties[key]?.default !== undefined && isEqual(value, properties[key].default));
  return Object.fromEntries(Object.entries(state).filter(isGiven));
}

/** `late` holds the values that came after the run had gone on, and so are not in its state. */
export function toCorrection(
  flow: Flow,
  run: StoredRun,
  answers: readonly [Question, Json][],
  late: readonly [Keys, Json][],
): Correction | undefined {
  const input = inputOfCase(flow, firstStateOf(run));
  const leaves = [...answers.flatMap(([question, answer]) => answerInState(run, question, answer)), ...late];
  return leaves.length > 0 ? { input, expected: fromLeaves(leaves), fromRun: run.id } : undefined;
}

/**
 * Where an answer went in the state. Each of its values is looked for under its own name: the key that it has in the
 * answer, or the question's name. If none is found, it is whatever the step that asked went on to change.
 */
function answerInState({ events }: StoredRun, { id, name }: Question, answer: Json): [Keys, Json][] {
  const answeredAt = events.findLastIndex((event) => event.type === "answer" && event.id === id);
  const isStepEnd = (event: (typeof events)[number]) => event.type === "node.end" && event.path.length <= 1;
  const step = events.slice(answeredAt).find(isStepEnd);
  if (step?.type !== "node.end") return [];
  const state = leavesOf(step.state);
  const changed = state.filter(([path]) => step.changes.some((change) => overlaps(change.path, path)));

  const named = leavesOf(answer, [name]).flatMap(([own, value]) => {
    if (valueAt(step.state, own) !== undefined && isEqual(valueAt(step.state, own), value))
      return [[own, value] as [Keys, Json]];
    const isMatch = ([path, held]: [Keys, Json]) => path.at(-1) === own.at(-1) && isEqual(held, value);
    const found = changed.some(isMatch) ? changed.filter(isMatch) : state.filter(isMatch);
    return found.length === 1 ? found : [];
  });
  return named.length > 0 ? named : changed;
}

const overlaps = (a: readonly unknown[], b: Keys) => a.slice(0, b.length).every((key, depth) => key === b[depth]);

/** Gives a function that adds to the file. It is read first, so that a bad one is refused before any answer is sent. */
export async function openCasesFile(path: string, { replaces = false } = {}) {
  const isJson = outputFormatOf(path).startsWith("json");
  await checkWritable(path);
  const table = existsSync(path) && !replaces ? await openTable(readTable(path), {}) : undefined;
  if (table && (table.warnings.length > 0 || table.hasTitle))
    throw invalid(`${path} holds more than one plain table, and adding cases would lose the rest. Name another file.`);
  const records: Record<string, Cell>[] = [];
  for await (const { line, input, columns, error } of table?.items ?? []) {
    if (error) throw invalid(`${path}, row ${line}: ${error.message}`);
    const entries = Object.entries(columns ?? input ?? {});
    records.push(Object.fromEntries(isJson ? entries.filter(([, value]) => value !== null) : entries));
  }

  const headers = table?.layout?.headers ?? [];
  const known = new Map(headers.map((header) => [simplify(header), header]));
  const headerFor = (name: string) => known.get(simplify(name)) ?? name;

  /** A run's case with a correction added. An empty cell would leave its value unchecked, so null is spelt out. */
  function merge(record: Record<string, Cell> = {}, { input, expected, fromRun }: Correction): Record<string, Cell> {
    const from: JsonObject = fromRun === undefined ? {} : { fromRun };
    if (isJson) return { input, expected: fromLeaves([...leavesOf(record.expected), ...leavesOf(expected)]), ...from };
    const cells = [...flatten(input), ...flatten({ expected, ...from })];
    return { ...record, ...Object.fromEntries(cells.map(([name, value]) => [headerFor(name), value ?? "null"])) };
  }

  return async function add(corrections: readonly Correction[]): Promise<void> {
    if (corrections.length === 0) return;
    const byRun = new Map<unknown, Record<string, Cell>>(
      records.map((record, index) => [record[headerFor("fromRun")] ?? index, record]),
    );
    for (const correction of corrections)
      byRun.set(correction.fromRun ?? correction, merge(byRun.get(correction.fromRun), correction));
    const rows = [...byRun.values()];
    const all = [...new Set([...headers, ...rows.flatMap(Object.keys)])];
    await writeSheet(path, { ...table?.layout, headers: all, rows: rows.map((row) => all.map((name) => row[name])) });
  };
}
