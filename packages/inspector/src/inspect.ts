import type { Agent } from "@loopwright/agents";
import { checkRules, is, required, rule } from "@loopwright/base";
import { requireStorable, workflowOf } from "@loopwright/engine";
import type { InspectOptions, Inspector } from "./options.ts";

const RULES = {
  store: required(is.store),
  workflow: rule("a workflow or an agent", (value) => workflowOf(value) !== undefined),
  port: rule("a whole number from 0 to 65535", (value) => is.count.test(value) && Number(value) <= 65_535),
  deps: is.deps,
  report: is.anything,
  desk: is.object,
};

/**
 * Serves a page, on this machine only, that shows the runs of a store.
 *
 * @example
 * ```ts
 * import { sqliteStore } from "loopwright/sqlite";
 * import { inspect } from "loopwright/viz";
 *
 * const { url } = await inspect({ store: sqliteStore(".loopwright/runs.db") });
 * ```
 */
export async function inspect(options: InspectOptions): Promise<Inspector> {
  checkRules("inspect()", options, RULES);
  checkRules('the "desk" of inspect()', options.desk ?? {}, { files: is.text, rows: is.text, cite: is.flag });
  const workflow = workflowOf(options.workflow);
  if (workflow) requireStorable(workflow);
  const agent = workflow === options.workflow ? undefined : (options.workflow as Agent<unknown>);
  const { serve } = await import("./server/server.ts");
  return serve({ ...options, workflow, agent });
}
