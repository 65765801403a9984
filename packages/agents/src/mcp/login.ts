// Signing in to a server, and the error that asks for it.
import { checkRules, is, quote, quoteForShell, type Redact, redact, required, suggest } from "@loopwright/base";
import { readConfig } from "./config/read.ts";
import type { Address, McpConfig, ServerSpec } from "./config/types.ts";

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

/** An agent's run fails with this error, where any other would go to the model as the tool's. */
export function loginRequired({ name, file }: ServerSpec, { url, auth }: Address, hideSecrets: Redact): Error {
  const inFile = file && (name.startsWith("-") ? ["--mcp", file, "--", name] : [name, "--mcp", file]);
  // Of a config in code, the command can be told only a URL that is safe to print.
  const isUrlEnough = !auth?.clientId && !auth?.callbackPort && redact(hideSecrets(url.href)) === url.href;
  const args = inFile || (isUrlEnough && [url.href]);
  const how = args
    ? `Run: loopwright login ${args.map(quoteForShell).join(" ")}`
    : `Call login(${quote(name)}, { config, onUrl }) from "loopwright/mcp".`;
  return Object.assign(new Error(`MCP server ${quote(name)} needs a sign-in. ${how}`), { code: "login_required" });
}
