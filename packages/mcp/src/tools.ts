// What a server offers, as a capability.
import type { Tool as ListedTool } from "@modelcontextprotocol/client";
import { type Capability, tool } from "../../nodes/src/agents/tools/tool.ts";
import { lookalike } from "../../nodes/src/output/reader/names.ts";
import { callTool } from "./call.ts";
import type { ServerSpec } from "./config/types.ts";
import { modelName, soundsDestructive } from "./names.ts";
import { toText } from "./result.ts";
import type { Server } from "./server.ts";

interface Offer {
  readonly server: Server;
  readonly tools: readonly ListedTool[];
  readonly instructions: string | undefined;
}

export function toCapability({ server, tools, instructions }: Offer, taken: Set<string>): Capability {
  const { spec, label } = server;
  const listed = new Map(tools.map((each) => [each.name, each]));
  checkNames(server, [...listed.keys()]);
  const offered = [...listed.values()]
    .filter(({ name }) => (spec.tools?.includes(name) ?? true) && !spec.disabledTools.includes(name))
    // Tasks are not supported, so every call to such a tool would fail.
    .filter(({ execution }) => execution?.taskSupport !== "required");
  return {
    id: spec.name,
    instructions: instructions?.trim() ? `${label} says this of its tools:\n${instructions.trim()}` : undefined,
    tools: offered.map((each) =>
      tool({
        name: modelName(spec.name, each.name, taken),
        description: each.description ?? each.title ?? each.name,
        input: each.inputSchema as Record<string, unknown>,
        destructive: isDestructive(each, spec),
        run: async (args: Record<string, unknown>, ctx) => {
          const result = await callTool(server, each, args, ctx);
          const text = server.redact(toText(result));
          if (result.isError) throw new Error(text || `${label} reported an error, with no message.`);
          return text;
        },
      }),
    ),
  };
}

/** A misspelt name would leave a tool on offer, or unguarded, without a word. */
function checkNames({ spec, label }: Server, names: readonly string[]): void {
  const { tools = [], disabledTools, destructive } = spec;
  for (const [field, used] of Object.entries({ tools, disabledTools, destructive: Object.keys(destructive) })) {
    const unknown = used.find((name) => !names.includes(name));
    if (unknown === undefined) continue;
    const meant = lookalike(unknown, names);
    const mend = meant ? `Did you mean "${meant}"?` : `Its tools are: ${names.slice(0, 50).join(", ")}.`;
    throw new TypeError(`${label} has no tool ${JSON.stringify(unknown)}, which its "${field}" names. ${mend}`);
  }
}

function isDestructive({ name, annotations }: ListedTool, { destructive, autoApprove }: ServerSpec): boolean {
  if (typeof destructive === "object" && Object.hasOwn(destructive, name)) return destructive[name] as boolean;
  if (autoApprove.includes(name)) return false;
  if (typeof destructive === "boolean") return destructive;
  if (soundsDestructive(name)) return true;
  return annotations?.readOnlyHint !== true && annotations?.destructiveHint !== false;
}
