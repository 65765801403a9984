// Reads and checks the cases of an evaluation, all of them before any runs.

import {
  invalid,
  isObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  type Keys,
  quote,
  suggest,
} from "@loopwright/base";
import {
  type Fields,
  fieldsOf,
  type Item,
  isTable,
  openTable,
  type Table,
  withDocumentRead,
} from "@loopwright/documents";
import { columnSchemaOf, type Flow } from "../flow.ts";
import { numbered } from "../run/inputs.ts";

export interface CaseItem extends Item {
  readonly expected: JsonObject;
  readonly isFromCell: boolean;
}

export async function readCases(flow: Flow, given: Iterable<unknown> | AsyncIterable<unknown>, needsExpected: boolean) {
  const own: JsonSchema = flow.workflow.stateSchema;
  // An agent's schema does not say what its output looks like.
  const state = flow.isAgent ? { ...own, properties: { ...own.properties, output: {} } } : own;
  const expectedFields = fieldsOf({
    ...state,
    properties: { expected: state },
    required: [],
    additionalProperties: false,
  });
  const table = isTable(given) ? await openCases(given, flow, state, expectedFields) : undefined;
  const warnings = [...(table?.warnings ?? [])];

  const cases: CaseItem[] = [];
  const unlabelled: number[] = [];
  for await (const item of table?.items ?? numbered(given)) {
    const found = toCase(await withDocumentRead(item), table === undefined);
    for (const [path] of expectedValuesOf(found.expected, ["expected"]))
      checkExpected(path.join("."), expectedFields, `Case ${item.line}`);
    if (needsExpected && !found.error && expectedValuesOf(found.expected).length === 0) unlabelled.push(item.line);
    else cases.push({ ...found, isFromCell: table?.hasCells ?? false });
  }
  if (unlabelled.length > 0) {
    const fix = 'Give values under "expected", as in a column "expected.ticket.team", or a score function.';
    if (cases.every(({ error }) => error)) throw invalid(`No case has an expected value. ${fix}`);
    warnings.push(
      `Cases with no expected value are left out: ${unlabelled.slice(0, 20).join(", ")}${unlabelled.length > 20 ? ", …" : "."}`,
    );
  }
  if (cases.length === 0) throw invalid("There are no cases to evaluate.");
  return { cases, warnings };
}

async function openCases(table: Table, flow: Flow, state: JsonSchema, expectedFields: Fields) {
  const inputs = columnSchemaOf(flow);
  const properties = { ...inputs.properties, expected: nullable(state), input: inputs.properties?.input ?? inputs };
  const opened = await openTable(table, { schema: { ...inputs, properties }, wrapper: "input" });
  for (const header of opened.layout?.headers ?? []) {
    if (/^expected\./i.test(header)) checkExpected(header, expectedFields, table.name, true);
  }
  return opened;
}

/** Lets the cell "null" stand for an absent value, at any depth. */
export function nullable(schema: JsonSchema): JsonSchema {
  const { properties, anyOf } = schema;
  const inner =
    properties && Object.fromEntries(Object.entries(properties).map(([key, part]) => [key, nullable(part)]));
  const own = { ...schema, ...(inner && { properties: inner }), ...(anyOf && { anyOf: anyOf.map(nullable) }) };
  return { anyOf: [own, { type: "null" }] };
}

/** A misspelt path would score 0 whatever the workflow did. A header may differ in case and spacing. */
function checkExpected(name: string, fields: Fields, where: string, isHeader = false): void {
  const field = fields.find(name);
  if (field && (isHeader || field.name === name)) return;
  throw invalid(`${where} has ${quote(name)}, which is not in the workflow's state. ${fields.suggest(name)}`);
}

/** A case is `{ input, expected }`. In a file, the input's keys may also stand beside `expected`. */
function toCase({ line, input: record = {}, error }: Item, isFromCode: boolean): Omit<CaseItem, "isFromCell"> {
  if (error) return { line, error, expected: {} };
  const { expected = {}, ...rest } = record;
  const input = isFromCode || isObject(rest.input) ? rest.input : rest;
  const stray = isFromCode && Object.keys(rest).find((key) => key !== "input");
  if (stray) throw invalid(`Case ${line} has the key ${quote(stray)}. ${suggest(stray, ["input", "expected"])}`);
  if (isObject(input) && isObject(expected)) return { line, input, expected };
  const message = 'A case must have an object as its "input", and an object as its "expected".';
  return { line, expected: {}, error: { code: "invalid_input", message } };
}

/** The values that a case expects, with their paths. An empty object inside it is one too, and expects an empty one. */
export function expectedValuesOf(expected: JsonObject, prefix: Keys = []): [Keys, Json][] {
  return Object.entries(expected).flatMap(([key, value]): [Keys, Json][] => {
    if (isObject(value) && Object.keys(value).length > 0) return expectedValuesOf(value, [...prefix, key]);
    return value === undefined ? [] : [[[...prefix, key], value]];
  });
}
