// Signing in to a server.
import { checkRules, is, quote, required, suggest } from "@loopwright/base";
import { readConfig } from "./config/read.ts";
import type { McpConfig } from "./config/types.ts";

export interface LoginOptions {
  /** Gets the address of the sign-in page, for a person to open in a browser on this machine. */
  onUrl: (url: string) => unknown;
  /** The config, or the config file, in which the server has its name. The default is "mcp.json". */
  config?: McpConfig | string | URL | undefined;
  signal?: AbortSignal | undefined;
  fetch?: typeof fetch | undefined;
}

/**
 * Signs in to an MCP server that has `auth: "oauth"`, given by its name or its URL. `file` is where the tokens are kept.
 *
 * @example
 * ```ts
 * import { login } from "loopwright/mcp";
 *
 * await login("tracker", { config: "mcp.json", onUrl: (url) => console.log(`Open ${url}`) });
 * ```
 */
export async function login(server: string, options: LoginOptions): Promise<{ readonly file: string }> {
  checkRules("login(server)", { server }, { server: required(is.text) });
  const rules = { onUrl: required(is.function), config: is.anything, signal: is.signal, fetch: is.function };
  checkRules("login()", options ?? {}, rules);

  const isUrl = options.config === undefined && /^https?:\/\//i.test(server) && URL.canParse(server);
  const name = isUrl ? new URL(server).host : server;
  const specs = await readConfig(
    isUrl ? { mcpServers: { [name]: { url: server, auth: "oauth" } } } : (options.config ?? "mcp.json"),
  );
  const spec = specs.find((each) => each.name === name);
  if (!spec) {
    const names = specs.map((each) => each.name);
    const fix = names.length > 0 ? suggest(name, names) : "It has none at all.";
    throw new TypeError(`The MCP config has no server ${quote(name)} that is switched on. ${fix}`);
  }
  const { target } = spec;
  if (target.type === "stdio" || !target.auth) {
    throw new TypeError(`MCP server ${quote(name)} has no sign-in. That needs a "url" and "auth": "oauth".`);
  }
  const { signIn } = await import("./oauth/sign-in.ts");
  return { file: await signIn({ ...spec, target }, options) };
}
