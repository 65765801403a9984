// Shows each change of a step against the value that it replaced.
import { diffLines, diffWordsWithSpace } from "diff";
import type { Change, Json } from "loopwright";
import type { ChangeView } from "./views.ts";

type Pieces = ChangeView["pieces"];

/** Texts that differ by more edits than this are shown whole, one after the other: a diff would be slow and no help. */
const MOST_EDITS = 300;

export function changeView({ op, path, value }: Change, before: Json): ChangeView {
  const old = op === "append" ? undefined : valueAt(before, path);
  return { op, path, ...compare(old, value) };
}

function valueAt(root: Json, path: ChangeView["path"]): Json | undefined {
  let value: Json | undefined = root;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, Json>)[key];
  }
  return value;
}

function compare(old: Json | undefined, value: Json | undefined): Pick<ChangeView, "inline" | "pieces"> {
  const sides = [old, value].filter((side) => side !== undefined);
  const prose = sides.every((side) => typeof side === "string");
  const print = (side: Json) => (prose && side ? String(side) : `${JSON.stringify(side, null, 2)}\n`);
  const whole: Pieces = [];
  // Text that fills an empty string is simply new.
  if (old !== undefined && !(prose && old === "")) whole.push({ text: print(old), mark: "removed" });
  if (value !== undefined) whole.push({ text: print(value), mark: "added" });
  const [from, to] = whole.map(({ text }) => text);
  if (from === undefined || to === undefined) return { inline: false, pieces: whole };

  const limit = { maxEditLength: MOST_EDITS };
  const parts = prose ? diffWordsWithSpace(from, to, limit) : diffLines(from, to, limit);
  const kept = parts?.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.length), 0) ?? 0;
  if (!parts || (prose && kept < Math.min(from.length, to.length) / 2)) return { inline: false, pieces: whole };
  const pieces = parts.map(({ value: text, added, removed }): Pieces[number] =>
    added || removed ? { text, mark: added ? "added" : "removed" } : { text },
  );
  return { inline: prose, pieces: prose ? inPhrases(pieces) : pieces };
}

/** A rewritten phrase keeps its spaces, which would chop it into alternating old and new words. */
function inPhrases(pieces: Pieces): Pieces {
  const joined: Pieces = [];
  let [removed, added] = ["", ""];
  const flush = () => {
    if (removed) joined.push({ text: removed, mark: "removed" });
    if (added) joined.push({ text: added, mark: "added" });
    [removed, added] = ["", ""];
  };
  for (const [index, piece] of pieces.entries()) {
    const between = !piece.mark && piece.text === " " && (removed || added) && pieces[index + 1];
    if (between || piece.mark === "removed") removed += piece.text;
    if (between || piece.mark === "added") added += piece.text;
    if (between || piece.mark) continue;
    flush();
    joined.push(piece);
  }
  flush();
  return joined;
}
