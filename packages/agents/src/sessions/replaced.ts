// What the turns that are regenerated or edited away have done to the world.
import type { StoredRun } from "@loopwright/engine";
import type { ProposedCall } from "../types.ts";
import { stateOf } from "./earlier.ts";

/** The agent's tools that were destructive in these turns, or ran a destructive tool of another agent inside them. */
export function destructiveToolsIn(turns: readonly StoredRun[]): string[] {
  return [...new Set(turns.flatMap((turn) => [...(stateOf(turn).alreadyRan ?? []), ...toolsIn(turn)]))];
}

function toolsIn({ records, events }: StoredRun): string[] {
  const decided = records.flatMap(
    ({ name, value }) => (name === "approve" && Object(value).call) || [],
  ) as ProposedCall[];
  const destructive = new Set(decided.filter((call) => call.destructive).map((call) => call.tool));
  const denied = new Set(events.flatMap((event) => (event.type === "tool.end" && event.denied ? event.id : [])));
  const begun = events.filter((event) => event.type === "tool.start").filter(({ id }) => !denied.has(id));
  const scopes = begun.filter(({ tool }) => destructive.has(tool)).map(({ scope }) => `${scope}/`);
  return begun
    .filter(({ path, scope }) => path.length === 1 && scopes.some((inner) => inner.startsWith(`${scope}/`)))
    .map(({ tool }) => tool);
}
