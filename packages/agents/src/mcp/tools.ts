// What a server offers, as a capability.

import { lookalike } from "@loopwright/nodes";
import type { Tool as ListedTool } from "@modelcontextprotocol/client";
import { type Capability, tool } from "../tools/tool.ts";
import { callTool } from "./call.ts";
import type { ServerSpec } from "./config/types.ts";
import { soundsDestructive, toolNameForModel } from "./names.ts";
import type { Listed } from "./repair.ts";
import { toText } from "./result.ts";
import type { Server } from "./server.ts";

interface Listing {
  readonly server: Server;
  readonly tools: readonly ListedTool[];
  readonly listed: readonly Listed[];
  readonly instructions: string | undefined;
}

export interface SkippedTool {
  readonly server: string;
  /** The server's own name for it. */
  readonly tool: string;
  readonly reason: string;
}

const isWanted = (name: string, { tools, disabledTools }: ServerSpec) =>
  (tools?.includes(name) ?? true) && !disabledTools.includes(name);

/** The tools that the config does not rule out, and that cannot be offered all the same. */
export function skippedTools({ server, tools, listed }: Listing): SkippedTool[] {
  const kept = new Set(tools.map(({ name }) => name));
  const lastListed = new Map(listed.filter(({ problem }) => !problem).map((entry) => [entry.name, entry]));
  function reasonFor(entry: Listed): string | undefined {
    if (entry.problem) return entry.problem;
    if (!kept.has(entry.name)) return "The MCP client refused it, as it does a tool with an invalid x-mcp-header.";
    return lastListed.get(entry.name) === entry ? undefined : "A later tool has the same name, and that one is used.";
  }
  return listed.flatMap((entry) => {
    const reason = isWanted(entry.name, server.spec) ? reasonFor(entry) : undefined;
    return reason ? [{ server: server.spec.name, tool: entry.name, reason: server.redact(reason) }] : [];
  });
}

export function toCapability({ server, tools, listed, instructions }: Listing, taken: Set<string>): Capability {
  const { spec, label } = server;
  checkNames(
    server,
    listed.map(({ name }) => name),
  );
  const distinct = new Map(tools.map((each) => [each.name, each])).values();
  const offered = [...distinct].filter((each) => isWanted(each.name, spec));
  return {
    id: spec.name,
    instructions: instructions?.trim()
      ? `${label} says this of its tools:\n${server.redact(instructions.trim())}`
      : undefined,
    tools: offered.map((each) =>
      tool({
        name: toolNameForModel(spec.name, each.name, taken),
        description: each.description ?? each.title ?? each.name,
        input: each.inputSchema as Record<string, unknown>,
        destructive: isDestructive(each, spec),
        run: async (args: Record<string, unknown>, ctx) => {
          const result = await callTool(server, { tool: each, destructive: isDestructive(each, spec) }, args, ctx);
          const text = server.redact(toText(result));
          if (result.isError) throw new Error(text || `${label} reported an error, with no message.`);
          return text;
        },
      }),
    ),
  };
}

/** A misspelt name would leave a tool offered, or without approval, and nobody would know. */
function checkNames({ spec, label }: Server, names: readonly string[]): void {
  const { tools = [], disabledTools, destructive } = spec;
  for (const [field, used] of Object.entries({ tools, disabledTools, destructive: Object.keys(destructive) })) {
    const unknown = used.find((name) => !names.includes(name));
    if (unknown === undefined) continue;
    const meant = lookalike(unknown, names);
    const fix = meant ? `Did you mean "${meant}"?` : `Its tools are: ${names.slice(0, 50).join(", ")}.`;
    throw new TypeError(`${label} has no tool ${JSON.stringify(unknown)}, which its "${field}" names. ${fix}`);
  }
}

function isDestructive({ name, annotations }: ListedTool, { destructive, autoApprove }: ServerSpec): boolean {
  if (typeof destructive === "object" && Object.hasOwn(destructive, name)) return destructive[name] as boolean;
  if (autoApprove.includes(name)) return false;
  if (typeof destructive === "boolean") return destructive;
  if (soundsDestructive(name)) return true;
  return annotations?.readOnlyHint !== true && annotations?.destructiveHint !== false;
}
