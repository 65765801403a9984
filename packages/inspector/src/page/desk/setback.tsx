// Says why an item has come back, or what happened to it while it was on show.

import { isEqual, type Json, valueAt } from "@loopwright/base";
import type { Deal } from "../../desk-views.ts";
import type { Path } from "../../views.ts";
import { Facts, pathWords } from "./facts.tsx";
import type { Saved } from "./saved.ts";

interface Props {
  returned: Saved["returned"][string] | undefined;
  lost: Deal["lost"][string] | undefined;
}

const LOST = {
  closed: "This item has been settled elsewhere. If you answer it all the same, you will see whether that differs.",
  held: "Another reviewer has this item now. The first answer counts.",
};

export function Setback({ returned, lost }: Props) {
  if (!returned && !lost) return null;
  return (
    <div class="setback" role="alert">
      {!returned ? (
        <p>{lost && LOST[lost]}</p>
      ) : returned.status === "conflict" ? (
        <>
          <p>
            <strong>Someone else answered this first.</strong> Yours is in the form below. Theirs differs:
          </p>
          <Facts value={differences(returned.theirs, returned.answer)} />
        </>
      ) : (
        <p>
          {returned.status === "refused" && <strong>Your answer was not taken. </strong>}
          {returned.message}
        </p>
      )}
    </div>
  );
}

/** The values of their answer that are not those of mine, under their names. */
function differences(theirs: Json, mine: Json): Json {
  function compare(path: Path): [string, Json][] {
    const [a = null, b = null] = [valueAt(theirs, path), valueAt(mine, path)];
    if (isEqual(a, b)) return [];
    if (!a || !b || typeof a !== "object" || typeof b !== "object") return [[pathWords(path) || "Answer", a]];
    const keys = [...new Set([...Object.keys(a), ...Object.keys(b)])];
    return keys.flatMap((key) => compare([...path, Array.isArray(a) ? Number(key) : key]));
  }
  return Object.fromEntries(compare([]));
}
