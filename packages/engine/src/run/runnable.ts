// What workers, servers and batches are given to run, and the `deps` of each user's runs.

import { invalid, requireOption } from "@loopwright/base";
import type { Awaitable } from "../graph/types.ts";
import type { Workflow } from "../workflow.ts";

/** A workflow, or an agent, which runs as its workflow. */
export type Runnable = Workflow | { readonly workflow: Workflow };

/** Undefined for anything that is neither a workflow nor an agent. */
export function workflowOf(given: unknown): Workflow | undefined {
  const workflow = Object(Object(given).workflow ?? given);
  return workflow.graph && typeof workflow.resume === "function" ? workflow : undefined;
}

/** Refuses a workflow whose runs could not be told from another's in a store, such as an agent with no name. */
export function requireStorable(runnable: Runnable): void {
  const reason = workflowOf(runnable)?.about?.whyNotStored;
  if (reason) throw invalid(reason);
}

export type DepsOption<User = string | undefined> = object | ((user: User) => Awaitable<object>) | undefined;

export async function depsOfUser<User>(where: string, deps: DepsOption<User>, user: User): Promise<object | undefined> {
  if (typeof deps !== "function") return deps;
  const made = await deps(user);
  requireOption(typeof made === "object" && made !== null, where, "deps", "a function that gives an object");
  return made;
}
