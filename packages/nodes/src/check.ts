// What every answer goes through, whether one reply gave it or several were joined: the source, the schema, `check`.
import { show } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import { type Answer, ungrounded } from "./answer.ts";
import type { Contract, Validation } from "./contract.ts";
import { groundedContract } from "./source/ground.ts";
import type { Source } from "./source/source.ts";
import type { Task } from "./task.ts";

export function answerContract<T>(contract: Contract<T>, source: Source | undefined): Contract<Answer<T>> {
  if (source) return groundedContract(contract, source);
  async function validate(given: unknown): Promise<Validation<Answer<T>>> {
    const validation = await contract.validate(given);
    if (!validation.ok) return validation;
    return { ok: true, value: ungrounded(validation.value, given) };
  }
  return { ...contract, validate };
}

/** Checks a value that was joined from several answers. */
export async function checkJoined<T>(task: Task<T>, joined: unknown): Promise<Validation<Answer<T>>> {
  const validation: Validation<Answer<T>> = task.contract
    ? await answerContract(task.contract, task.source).validate(joined)
    : { ok: true, value: ungrounded(joined as T) };
  const problems = validation.ok ? await applyCheck(task, validation.value) : [];
  return problems.length === 0 ? validation : { ok: false, problems };
}

/** The complaints of the caller's own `check`. */
export async function applyCheck<T>({ check }: Task<T>, { output }: Answer<T>): Promise<Problem[]> {
  return complaintsOf(await check?.(output));
}

/** What a `check` returned, as problems for the model. */
export function complaintsOf(returned: unknown): Problem[] {
  const complaints: unknown[] = [returned ?? []].flat();
  // `false` could mean "not valid" or "no complaint". A wrong guess would let bad output through.
  if (!complaints.every((message) => typeof message === "string")) {
    const fix = "Return a complaint for the model as text, or nothing when the output is good.";
    throw new TypeError(`"check" returned ${show(returned)}. ${fix}`);
  }
  return complaints.filter((message) => message !== "").map((message) => ({ path: [], message }));
}
