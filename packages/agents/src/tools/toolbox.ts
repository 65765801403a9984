// All the tools that an agent has, by name: its own, its capabilities', and one for each handoff.
import { checkRules, is, isFields, required, rule } from "@loopwright/base";
import type { ModelRequest } from "@loopwright/models";
import type { Contract } from "@loopwright/nodes";
import type { Definition } from "../definition.ts";
import { fromAiSdkTool, isAiSdkTool } from "./ai-sdk.ts";
import { argumentsOf, type Parsed } from "./arguments.ts";
import { type AgentTool, type CapabilityOption, checkTool, type Tool, type Tools, toToolName } from "./tool.ts";

export interface Entry {
  readonly tool: AgentTool;
  readonly capability: string | undefined;
  readonly contract: Contract<Parsed>;
}

export interface Toolbox {
  readonly entries: ReadonlyMap<string, Entry>;
  /** As a request carries them. */
  readonly offered: ModelRequest["tools"];
  readonly capabilities: readonly CapabilityOption[];
}

const CAPABILITY_RULES = {
  id: required(is.text),
  instructions: is.text,
  recall: is.function,
  hasPassages: is.flag,
  isPersonal: is.flag,
  tools: required(rule("a list of tools, or an object of tools by name", (tools) => tools === Object(tools))),
};

export function toolboxOf(tools: Tools = [], capabilities: readonly CapabilityOption[] = []): Toolbox {
  for (const capability of capabilities) checkRules("a capability", capability ?? null, CAPABILITY_RULES);
  const entries = [
    ...listTools(tools).map((tool) => toEntry(tool, undefined)),
    ...capabilities.flatMap(({ id, tools }) => listTools(tools).map((tool) => toEntry(tool, id))),
  ];
  return toToolbox(entries, capabilities);
}

export function withHandoffs(toolbox: Toolbox, targets: readonly Definition[]): Toolbox {
  const taken = new Set<string>();
  const handoffs = [...new Set(targets)].map((target, index) => {
    const plain = toToolName(`transfer_to_${target.name}`);
    // Two names may differ only in punctuation or emoji, or past the length of a tool's name.
    const name = taken.has(plain) ? toToolName(`transfer_${index + 1}_to_${target.name}`) : plain;
    taken.add(name);
    return handoffTool(name, target);
  });
  return withTools(toolbox, handoffs);
}

export function withTools(toolbox: Toolbox, more: readonly AgentTool[]): Toolbox {
  if (more.length === 0) return toolbox;
  return toToolbox(
    [...toolbox.entries.values(), ...more.map((tool) => toEntry(tool, undefined))],
    toolbox.capabilities,
  );
}

function handoffTool(toolName: string, { name, description }: Definition): AgentTool {
  return {
    name: toolName,
    description: `Pass the conversation to the agent "${name}", who then answers the user. ${description ?? ""}`.trim(),
    input: { type: "object", properties: {} },
    run: () => `The conversation has been passed to "${name}". That is you: go on helping the user.`,
    handoffTo: name,
  };
}

const toEntry = (tool: AgentTool, capability: string | undefined) => ({
  tool,
  capability,
  contract: argumentsOf(tool),
});

function toToolbox(list: readonly Entry[], capabilities: Toolbox["capabilities"]): Toolbox {
  const entries = new Map<string, Entry>();
  for (const entry of list) {
    const { name } = entry.tool;
    const other = entries.get(name);
    if (other) {
      const sources = `one in ${sourceOf(other)} and one in ${sourceOf(entry)}`;
      throw new TypeError(`Two tools are named "${name}": ${sources}. Rename or remove one.`);
    }
    entries.set(name, entry);
  }
  const offered = list.map(({ tool: { name, description }, contract }) => ({
    name,
    description,
    parameters: contract.json,
  }));
  return { entries, offered: offered.length > 0 ? offered : undefined, capabilities };
}

function sourceOf({ tool, capability }: Entry): string {
  if (tool.handoffTo !== undefined) return '"handoffs"';
  return capability === undefined ? '"tools"' : `capability "${capability}"`;
}

/** An object of tools by name, as the AI SDK has them. A single tool has a field that is text or a function. */
const isByName = (value: unknown): value is Record<string, object> =>
  isFields(value) && Object.values(value).every(isFields) && !("inputSchema" in value || "input" in value);

function listTools(tools: Tools): AgentTool[] {
  const named = (byName: object) => Object.entries(byName).map(([name, tool]) => toAgentTool({ ...tool, name }));
  if (Array.isArray(tools)) return tools.flatMap((item) => (isByName(item) ? named(item) : toAgentTool(item)));
  if (Object.values(tools).every(isFields)) return named(tools);
  throw new TypeError('"tools" must be a list of tools, or an object of tools by name. Put a single tool in a list.');
}

function toAgentTool(given: Tool): AgentTool {
  if (isAiSdkTool(given)) return fromAiSdkTool(given);
  checkTool(given);
  const { name, description, input, destructive, alone, timeoutMs } = given;
  return { name, description, input, destructive, alone, timeoutMs, run: (args, ctx) => given.run(args, ctx) };
}
