import { checkOptions } from "@loopwright/base";
import type { Inspected, InspectedAgent, InspectOptions, Inspector } from "./options.ts";

/** Serves a page, on this machine only, that shows the runs of a store. */
export async function inspect(options: InspectOptions): Promise<Inspector> {
  checkOptions("inspect", options ?? {}, ["store", "workflow", "port", "deps", "report"]);
  if (typeof options?.store?.list !== "function") {
    throw new TypeError('inspect needs a `store`, such as sqliteStore(".loopwright/runs.db").');
  }
  const { workflow: given, port = 0 } = options;
  const agent = typeof Object(given).session === "function" ? (given as InspectedAgent) : undefined;
  const workflow = agent ? agent.workflow : (given as Inspected | undefined);
  if (given !== undefined && !workflow?.graph) {
    throw new TypeError("The `workflow` given to inspect is not a workflow or an agent.");
  }
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    throw new TypeError(`The inspector's port must be a whole number from 0 to 65535, not ${JSON.stringify(port)}.`);
  }
  const { serve } = await import("./server/server.ts");
  return serve({ ...options, workflow, agent });
}
