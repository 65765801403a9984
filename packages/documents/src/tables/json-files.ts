// JSON Lines, and a JSON list of objects.
import { failureOf, invalid, isObject, type Json, parseJson, valueAt } from "@loopwright/base";
import { checkRowCount, type Source, textOf } from "./source.ts";
import { type Grid, type GridRow, type Item, LIMITS } from "./types.ts";

const EXAMPLE = 'one JSON object, such as {"topic": "tide pools"}';

/** Each line is one input, as it stands. */
export async function openJsonLines(source: Source, encoding: string | undefined) {
  let total = 0;
  for await (const lines of linesOf(source, encoding)) {
    total += lines.length;
    checkRowCount(lines.at(-1)?.line ?? 0);
  }

  async function* items(): AsyncGenerator<Item> {
    for await (const lines of linesOf(source, encoding)) for (const { line, text } of lines) yield readLine(line, text);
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

/** The lines that are not blank, some at a time, numbered as an editor does. */
async function* linesOf(source: Source, encoding: string | undefined) {
  let line = 0;
  let unfinished = "";
  let endedInReturn = false;
  const numbered = (texts: string[]) =>
    texts.map((text) => ({ line: ++line, text: text.trim() })).filter(({ text }) => text);
  for await (const piece of textOf(source, encoding)) {
    const texts = (endedInReturn ? piece.replace(/^\n/, "") : piece).split(/\r\n|\r|\n/);
    if (piece !== "") endedInReturn = piece.endsWith("\r");
    texts[0] = unfinished + texts[0];
    unfinished = texts.pop() as string;
    yield numbered(texts);
  }
  yield numbered([unfinished]);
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
