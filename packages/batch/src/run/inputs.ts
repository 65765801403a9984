// The inputs of a batch, from a list, a stream or a table.
import { invalid, isObject } from "@loopwright/base";
import { type Item, isTable, type Layout, openTable } from "@loopwright/documents";
import { columnSchemaOf, type Flow } from "../flow.ts";

export interface Inputs {
  readonly items: AsyncIterable<Item> | Iterable<Item>;
  /** The number of items. A stream has none, and only a stream cannot be read twice. */
  readonly total?: number | undefined;
  readonly from?: string | undefined;
  readonly layout?: Layout | undefined;
  readonly warnings?: readonly string[];
}

export function checkIterable(
  where: string,
  given: unknown,
): asserts given is Iterable<unknown> | AsyncIterable<unknown> {
  if (typeof given !== "object" || given === null || !(Symbol.iterator in given || Symbol.asyncIterator in given))
    throw invalid(`${where} must be a list, a stream or a table. For a file, pass readTable(path).`);
}

export async function openInputs(flow: Flow, given: Iterable<unknown> | AsyncIterable<unknown>): Promise<Inputs> {
  if (isTable(given)) return { ...(await openTable(given, { schema: columnSchemaOf(flow) })), from: given.name };
  if (!Array.isArray(given)) return { items: numbered(given) };
  return { items: { [Symbol.asyncIterator]: () => numbered(given) }, total: given.length };
}

export async function* numbered(inputs: Iterable<unknown> | AsyncIterable<unknown>): AsyncGenerator<Item> {
  const error = { code: "invalid_input", message: 'The input must be an object, such as { topic: "tide pools" }.' };
  let line = 0;
  for await (const input of inputs) yield isObject(input) ? { line: ++line, input } : { line: ++line, error };
}
