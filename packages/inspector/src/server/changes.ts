// Differences between two values: a step's change against what it replaced, or one run's state against another's.
import { isDeepStrictEqual } from "node:util";
import { type Json, valueAt } from "@loopwright/base";
import type { Change } from "@loopwright/engine";
import { diffLines, diffWordsWithSpace } from "diff";
import { imagesIn } from "../page/values/images.ts";
import type { ChangeView, Diff } from "../views.ts";

type Pieces = Diff["pieces"];

/** Texts that differ by more edits than this are shown whole, one after the other: a diff would be slow and no help. */
const MOST_EDITS = 300;

export function changeView({ op, path, value }: Change, before: Json): ChangeView {
  const old = op === "append" ? undefined : valueAt(before, path);
  return { op, path, images: imagesIn(value), ...diffOf(old, value) };
}

type Difference = { path: ChangeView["path"]; left: Json | undefined; right: Json | undefined };

/** The innermost places at which two values differ. */
export function* differences(
  left: Json | undefined,
  right: Json | undefined,
  path: ChangeView["path"] = [],
): Generator<Difference> {
  if (isDeepStrictEqual(left, right)) return;
  const areContainers = typeof left === "object" && typeof right === "object" && left && right;
  if (!areContainers || Array.isArray(left) !== Array.isArray(right)) return yield { path, left, right };
  for (const name of new Set([...Object.keys(left), ...Object.keys(right)])) {
    const key = Array.isArray(left) ? Number(name) : name;
    yield* differences(valueAt(left, [key]), valueAt(right, [key]), [...path, key]);
  }
}

export function differenceView({ path, left, right }: Difference): ChangeView {
  return { op: right === undefined ? "remove" : "set", path, images: imagesIn(right), ...diffOf(left, right) };
}

export function diffOf(old: Json | undefined, value: Json | undefined): Diff {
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

/** A word diff counts the spaces of a rewritten phrase as unchanged. This joins its words into one old and one new piece. */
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
