// Finds nodes that no run can reach, and loops that no run can leave.
import { quote } from "@loopwright/base";
import type { NodeDefinition } from "./definition.ts";

/** An edge that is a bare function may lead anywhere, so only what is certain is reported. */
export function findRouteProblem(
  start: string,
  nodes: ReadonlyMap<string, NodeDefinition>,
  end: string,
): { node: string; problem: string } | undefined {
  const exitsOf = ({ targets, policy }: NodeDefinition) => [...(targets ?? [end]), policy.onError ?? []].flat();

  // A Set's loop also visits what is added during it.
  const reached = new Set([start]);
  for (const name of reached) {
    for (const exit of exitsOf(nodes.get(name) as NodeDefinition)) if (exit !== end) reached.add(exit);
  }
  const lost = [...nodes.keys()].find((name) => !reached.has(name));
  if (lost !== undefined && [...reached].every((name) => nodes.get(name)?.targets)) {
    return { node: lost, problem: `no edge leads from the start to node ${quote(lost)}. Add one, or remove the node.` };
  }

  const sources = new Map([...nodes.keys(), end].map((name) => [name, [] as string[]]));
  for (const node of nodes.values()) for (const exit of exitsOf(node)) sources.get(exit)?.push(node.name);
  const canEnd = new Set([end]);
  for (const name of canEnd) for (const source of sources.get(name) ?? []) canEnd.add(source);
  const trap = [...nodes.keys()].find((name) => !canEnd.has(name));
  if (trap === undefined) return undefined;
  return {
    node: trap,
    problem: `no way leads from node ${quote(trap)} to "end". Give its loop an edge that can leave.`,
  };
}
