import { type JsonObject, showValue } from "@loopwright/base";
import { Immer, isDraft } from "immer";
import { EngineError } from "../errors/errors.ts";
import { diffState, type NextState } from "./diff.ts";
import { BadValue, isPlain } from "./json.ts";

// Private, so that a program's own immer settings change nothing here. It would freeze the node's objects; we copy them.
const immer = new Immer({ autoFreeze: false });

/** Applies whatever a node returned. The result is JSON, but has yet to meet the schema. */
export function applyUpdate(state: JsonObject, update: unknown): NextState {
  if (update === undefined) return diffState(state, {}, false);
  if (isPlain(update)) return diffState(state, update, false);
  if (typeof update !== "function") {
    throw new BadValue([], `${showValue(update)} is no update. Return some keys of the state, a recipe, or nothing.`);
  }

  let returned: unknown;
  const drafted = immer.produce(state as Record<string, unknown>, (draft) => {
    // `(draft) => draft.list.push(x)` returns a number, which immer would refuse.
    const value = update(draft);
    if (!isDraft(value)) returned = value;
  });
  if (returned instanceof Promise) {
    returned.catch(() => {});
    throw new BadValue([], "a recipe cannot be async. Await in the node, then return the recipe.");
  }
  if (drafted === state && isPlain(returned)) {
    throw new BadValue(
      [],
      "the recipe changed nothing but returned an object. Change the draft, or give the object itself.",
    );
  }
  return diffState(state, drafted, true);
}

/** Turns a `BadValue` into an `invalid_update`. `author` opens the message. */
export function asInvalidUpdate(error: unknown, author: string): unknown {
  if (!(error instanceof BadValue)) return error;
  return new EngineError("invalid_update", `${author} made a bad update: ${error.message}`, { issues: error.issues });
}
