// The error that asks for a sign-in.
import { quote, quoteForShell, type Redact, redact } from "@loopwright/base";
import type { Address, ServerSpec } from "./config/types.ts";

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
