// A case that got better or worse, with what was expected beside the two answers.
import { isEqual, type Json, type JsonObject, leavesOf, valueAt } from "@loopwright/base";
import { expectedValuesOf } from "./cases.ts";
import type { Pair } from "./compare.ts";
import type { CaseResult } from "./types.ts";

export interface ChangedCase {
  /** In the later report. */
  readonly line: number;
  readonly input: JsonObject;
  /** Those that the two answered differently. A value that was absent is null. */
  readonly values: readonly { path: string; expected: Json | undefined; before: Given; after: Given }[];
  readonly before: Outcome;
  readonly after: Outcome;
}

type Given = { value: Json; isWrong: boolean };

/** `note` is the run's error, or the reason for its score. */
type Outcome = { score: number; runId: string | undefined; note: string | undefined };

export function changeOf({ before, after }: Pair<unknown>): ChangedCase {
  function compared(keys: readonly string[], expected?: Json) {
    const path = keys.join(".");
    const givenBy = ({ got, wrong }: CaseResult<unknown>): Given => ({
      value: valueAt(got, keys) ?? null,
      isWrong: wrong.some((value) => value.path === path),
    });
    return { path, expected, before: givenBy(before), after: givenBy(after) };
  }
  const differs = (value: ChangedCase["values"][number]) => !isEqual(value.before, value.after);

  const expected = expectedValuesOf(after.expected).map(([keys, value]) => compared(keys, value));
  let values = expected.filter((value) => differs(value) && (value.before.isWrong || value.after.isWrong));
  // A score function can tell two results apart where no expected value does. Then all that differs is shown.
  if (values.length === 0) {
    const leaves = [before, after].flatMap(({ got }) => leavesOf(got as JsonObject | undefined));
    const paths = new Map(leaves.map(([keys]) => [JSON.stringify(keys), keys]));
    const isInput = (keys: readonly string[]) =>
      [before, after].every(({ got, input }) => !got || isEqual(valueAt(got, keys), valueAt(input, keys)));
    values = [...paths.values()]
      .filter((keys) => !isInput(keys))
      .map((keys) => compared(keys, valueAt(after.expected, keys)))
      .filter(differs);
  }
  return { line: after.line, input: after.input, values, before: outcomeOf(before), after: outcomeOf(after) };
}

const outcomeOf = ({ score, runId, error, reason }: CaseResult<unknown>): Outcome => ({
  score,
  runId,
  note: error?.message ?? reason,
});
