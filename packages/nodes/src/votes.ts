// `votes`: asks several times in different ways, and takes each field by majority.

import { canonicalJson, groupBy, type Path } from "@loopwright/base";
import type { Context } from "@loopwright/engine";
import { ModelError } from "@loopwright/models";
import { type Answer, type LeftOut, type Spent, throwWithSpent, totalSpent, withoutIndexes } from "./answer.ts";
import { checkJoined } from "./check.ts";
import { supportOfVotes } from "./confidence.ts";
import { heal } from "./heal.ts";
import { majority } from "./majority.ts";
import { withoutQuotes } from "./source/quote.ts";
import type { Task } from "./task.ts";

export async function vote<T>(task: Task<T>, ctx: Context<unknown> | undefined): Promise<Answer<T> & Spent> {
  if (task.votes === 1) return heal(task, ctx);
  const purpose = task.purpose === "answer" ? "vote" : task.purpose;
  const results = await Promise.allSettled(
    Array.from({ length: task.votes }, (_, voter) => heal({ ...task, voter, purpose }, ctx)),
  );
  const answers = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const errors: unknown[] = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  const abstentions = errors.filter(isAbstention);
  if (answers.length === 0 || abstentions.length < errors.length) {
    throwWithSpent([...errors.filter((error) => !isAbstention(error)), ...abstentions], answers);
  }

  // A voter that gave no usable answer has confirmed none of the values, so the whole answer is unsure.
  const unsure: Path[] = abstentions.length > 0 ? [[]] : [];
  const values = answers.map(({ quoted }) => withoutQuotes(quoted));
  const joined = majority(values, [], unsure);
  const agreeing = answers.filter((_, voter) => canonicalJson(values[voter]) === canonicalJson(joined));
  const [same] = agreeing;
  const checked = same ? undefined : await checkJoined(task, joined);
  // Fields that are each right by majority may not fit together. Then the nearest whole answer stands.
  const chosen = same ?? (checked?.ok ? checked.value : nearest(answers, joined));
  if (checked?.ok === false) unsure.push([]);

  const others = answers.filter((answer) => answer !== chosen).flatMap(({ leftOut }) => leftOut.map(withoutIndexes));
  const leftOut = groupBy([...chosen.leftOut, ...others], ({ path, value }) => canonicalJson([path, value]));
  return {
    ...chosen,
    leftOut: leftOut.map(([first]) => first as LeftOut),
    disputed: unsure,
    support: supportOfVotes(answers, agreeing.length, task.votes),
    ...totalSpent([...answers, ...abstentions]),
  };
}

function isAbstention(error: unknown): error is ModelError {
  return error instanceof ModelError && (error.code === "invalid_output" || error.code === "truncated");
}

function nearest<T>(answers: readonly Answer<T>[], joined: ReturnType<typeof majority>): Answer<T> {
  const distances = answers.map(({ quoted }) => {
    const differences: Path[] = [];
    majority([joined, withoutQuotes(quoted)], [], differences);
    return differences.length;
  });
  return answers[distances.indexOf(Math.min(...distances))] as Answer<T>;
}
