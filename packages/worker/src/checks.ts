// Checks on the options of workers, schedules and cluster clients.
import { type Workflow, WorkflowError } from "loopwright";

/** A workflow, or an agent, which runs as its workflow. */
export type Runnable = Workflow | { readonly workflow: Workflow };

export function requireOption(isValid: boolean, where: string, option: string, wanted: string): asserts isValid {
  if (!isValid) throw new WorkflowError("invalid_input", `In ${where}, "${option}" must be ${wanted}.`);
}

/** Undefined for anything that is neither a workflow nor an agent. */
export function workflowOf(given: Runnable): Workflow | undefined {
  const workflow = Object(given).workflow ?? given;
  return workflow?.graph ? workflow : undefined;
}
