// Two JSON values as a diff that reads like their text: "-" is the recording, and "+" is today.
import { diffArrays } from "diff";

const CONTEXT = 2;
const WIDTH = 160;
const SHOWN = 40;
/** How many lines are compared, from the first that differs. */
const COMPARED = 500;

interface Line {
  readonly path: string;
  readonly text: string;
}
type Marked = Line & { readonly mark: "-" | "+" | " " };

const same = (a: Line | undefined, b: Line | undefined) => a?.path === b?.path && a?.text === b?.text;

function* linesOf(value: unknown, path: string): Generator<Line> {
  const fields = typeof value === "object" && value !== null ? Object.entries(value) : [];
  for (const [key, inner] of fields) {
    yield* linesOf(inner, Array.isArray(value) ? `${path}[${key}]` : path === "" ? key : `${path}.${key}`);
  }
  if (fields.length > 0 || value === undefined) return;
  // Text goes bare, unless it could be taken for another type.
  const bare = typeof value === "string" && !/^(|true|false|null|\[\]|\{\}|[-\d.e+]+)$/.test(value);
  for (const text of (bare ? value : JSON.stringify(value)).split("\n")) yield { path, text };
}

/** Empty when the two read the same. */
export function showDiff(recorded: unknown, today: unknown): string {
  const [before, after] = [[...linesOf(recorded, "")], [...linesOf(today, "")]];
  let first = 0;
  while (first < before.length && same(before[first], after[first])) first++;
  if (first === before.length && first === after.length) return "";

  const window = (lines: Line[]) => lines.slice(Math.max(0, first - CONTEXT), first + COMPARED);
  const marked = diffArrays(window(before), window(after), { comparator: same }).flatMap(({ added, removed, value }) =>
    value.map((line): Marked => ({ ...line, mark: added ? "+" : removed ? "-" : " " })),
  );
  const nearChange = (line: Marked, index: number) =>
    marked
      .slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1)
      .some(({ mark, path }) => mark !== " " && path === line.path);
  const shown = marked.filter(nearChange);

  const column = firstDifferentColumn(before[first]?.text ?? "", after[first]?.text ?? "");
  const lines = shown.slice(0, SHOWN).flatMap((line, index) => {
    const isFirst = same(line, before[first]) || same(line, after[first]);
    const heading =
      line.path !== "" && line.path !== shown[index - 1]?.path ? [`  ${visible(clip(line.path, 0))}:`] : [];
    return [...heading, `${line.mark}   ${visible(clip(line.text, isFirst ? column : 0))}`];
  });
  const more = shown.length > SHOWN ? ["  … and more"] : [];
  return ["- recorded", "+ today", "", ...lines, ...more].join("\n");
}

function firstDifferentColumn(a: string, b: string): number {
  let column = 0;
  while (column < a.length && a[column] === b[column]) column++;
  return column;
}

/** The part of a long line around `column`. */
function clip(text: string, column: number): string {
  const from = text.length > WIDTH ? Math.max(0, column - WIDTH / 4) : 0;
  return `${from > 0 ? "…" : ""}${text.slice(from, from + WIDTH)}${from + WIDTH < text.length ? "…" : ""}`;
}

/** Spells out what a terminal would hide or obey. */
export function visible(line: string): string {
  const spell = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  const kept = line.trimEnd();
  return (kept + line.slice(kept.length).replaceAll(" ", "␣")).replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, spell);
}
