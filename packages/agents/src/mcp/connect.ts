import { checkRules, is } from "@loopwright/base";
import type { Capability } from "../tools/tool.ts";
import { readConfig } from "./config/read.ts";
import type { McpConfig } from "./config/types.ts";
import type { SkippedTool } from "./tools.ts";

export interface McpConnection {
  /** One for each server, in the config's order, with the server's name as its id. */
  readonly capabilities: readonly Capability[];
  /** The tools that could not be offered, and why. Each is also reported with `console.warn`. */
  readonly skipped: readonly SkippedTool[];
  /** Ends every session, and every process that a server started. */
  readonly close: () => Promise<void>;
}

/**
 * Starts or reaches all the servers of a config, or of a config file. If one fails, none is left running.
 *
 * @example
 * ```ts
 * import { connectMcp } from "loopwright/mcp";
 * import { agent } from "loopwright/nodes";
 *
 * const { capabilities, close } = await connectMcp("mcp.json");
 * await agent({ capabilities }).run("Which issues are open?").finally(close);
 * ```
 */
export async function connectMcp(
  config: McpConfig | string | URL,
  options?: { signal?: AbortSignal | undefined; fetch?: typeof fetch | undefined },
): Promise<McpConnection> {
  checkRules("connectMcp()", options, { signal: is.signal, fetch: is.function });
  const specs = await readConfig(config);
  const [{ Server }, { skippedTools, toCapability }] = await Promise.all([import("./server.ts"), import("./tools.ts")]);
  const signal = options?.signal;
  signal?.throwIfAborted();

  const servers = specs.map((spec) => new Server(spec, options?.fetch ?? fetch));
  const close = async () => void (await Promise.all(servers.map((server) => server.close())));
  signal?.addEventListener("abort", close);
  try {
    const listings = await Promise.all(servers.map(async (server) => ({ server, ...(await server.start()) })));
    signal?.throwIfAborted();
    const taken = new Set<string>();
    const capabilities = listings.map((listing) => toCapability(listing, taken));
    const skipped = listings.flatMap(skippedTools);
    for (const { server, tool, reason } of skipped) {
      console.warn(`Tool ${JSON.stringify(tool)} of MCP server ${JSON.stringify(server)} is left out. ${reason}`);
    }
    return { capabilities, skipped, close };
  } catch (error) {
    await close();
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener("abort", close);
  }
}
