// All that an agent was given, by name.
import { checkOptions } from "loopwright";
import type { ModelRequest } from "../../../../models/src/types.ts";
import type { Contract } from "../../output/contract.ts";
import { argumentsOf, type Parsed } from "./arguments.ts";
import { type Capability, checkTool, type Tool } from "./tool.ts";

export interface Entry {
  readonly tool: Tool;
  readonly capability: string | undefined;
  readonly contract: Contract<Parsed>;
}

export interface Toolbox {
  readonly entries: ReadonlyMap<string, Entry>;
  /** As a request carries them. */
  readonly offered: ModelRequest["tools"];
  readonly instructions: readonly string[];
}

export function toolboxOf(tools: readonly Tool[] = [], capabilities: readonly Capability[] = []): Toolbox {
  const entries = new Map<string, Entry>();
  function add(tool: Tool, capability: string | undefined) {
    checkTool(tool);
    const twin = entries.get(tool.name);
    if (twin) {
      const [a, b] = [twin.capability, capability].map((id) => (id === undefined ? '"tools"' : `capability "${id}"`));
      throw new TypeError(`Two tools are named "${tool.name}": one in ${a} and one in ${b}. Rename or remove one.`);
    }
    entries.set(tool.name, { tool, capability, contract: argumentsOf(tool) });
  }

  for (const tool of tools) add(tool, undefined);
  for (const capability of capabilities) {
    checkCapability(capability);
    for (const tool of capability.tools) add(tool, capability.id);
  }
  const offered = [...entries.values()].map(({ tool: { name, description }, contract }) => ({
    name,
    description,
    parameters: contract.json,
  }));
  return {
    entries,
    offered: offered.length > 0 ? offered : undefined,
    instructions: capabilities.flatMap(({ instructions }) => instructions || []),
  };
}

function checkCapability(capability: Capability): void {
  const { id, instructions = "", tools } = capability ?? {};
  if (typeof id !== "string" || typeof instructions !== "string" || !Array.isArray(tools)) {
    throw new TypeError('A capability must be { id, instructions?, tools }, such as filesystem({ root: "." }).');
  }
  checkOptions(`Capability "${id}"`, capability, ["id", "instructions", "tools"]);
}
