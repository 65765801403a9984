// JSON Lines, and a JSON list of objects.
import { failureOf, invalid, isObject, type Json, parseJson, valueAt } from "@loopwright/base";
import { checkRowCount, linesOf, type Source, textOf } from "./source.ts";
import { type Grid, type GridRow, type Item, LIMITS } from "./types.ts";

const EXAMPLE = 'one JSON object, such as {"topic": "tide pools"}';

/** Each line is one input, as it stands. */
export async function openJsonLines(source: Source, encoding: string | undefined) {
  async function* filledLines() {
    let line = 0;
    for await (const text of linesOf(textOf(source, encoding))) {
      checkRowCount(++line);
      if (text.trim() !== "") yield { line, text: text.trim() };
    }
  }
  let total = 0;
  for await (const _ of filledLines()) total++;

  async function* items(): AsyncGenerator<Item> {
    for await (const { line, text } of filledLines()) yield readLine(line, text);
  }
  return { total, items: { [Symbol.asyncIterator]: items } };
}

function readLine(line: number, text: string): Item {
  try {
    const input = parseJson(text, "The line");
    if (!isObject(input)) throw invalid(`The line must be ${EXAMPLE}.`);
    return { line, input };
  } catch (error) {
    return { line, error: failureOf(error) };
  }
}

/** The keys of the objects are the headers. A row's number is its place in the list, from 1. */
export function jsonListGrid(name: string, text: string): Grid {
  const list = parseJson(text, name) as readonly Json[];
  checkRowCount(list.length);
  const keys = new Set<string>();
  for (const item of list) if (isObject(item)) for (const key of Object.keys(item)) keys.add(key);
  const headers = [...keys].slice(0, LIMITS.columns + 1);

  function* rows(): Generator<GridRow> {
    for (const [index, item] of list.entries()) {
      const cells = headers.map((key) => valueAt(item, [key]) as Json);
      yield { line: index + 1, cells, ...(!isObject(item) && { problem: `The item must be ${EXAMPLE}.` }) };
    }
  }
  return { headers, rows, isJson: true };
}
