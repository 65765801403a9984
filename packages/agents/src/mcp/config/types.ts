/** One server: a `command` to start, or a `url` to reach. Text may use `${NAME}` for an environment variable. */
export interface McpServerConfig {
  /** A program, or a program and its arguments. */
  command?: string | readonly string[] | undefined;
  args?: readonly string[] | undefined;
  cwd?: string | undefined;
  /** Beyond these, a server inherits only a few harmless variables, such as PATH and HOME. */
  env?: Readonly<Record<string, string>> | undefined;
  envFile?: string | undefined;
  url?: string | undefined;
  headers?: Readonly<Record<string, string>> | undefined;
  /** Signs in with `loopwright login`. The object is for a server at which you register a client yourself. */
  auth?: "oauth" | OAuthClient | undefined;
  /** Needed only for "sse", the transport that came before Streamable HTTP. */
  type?: "stdio" | "http" | "sse" | undefined;
  enabled?: boolean | undefined;
  disabled?: boolean | undefined;
  /** How long it may be silent, while starting or during a call. The default is 30,000. */
  timeoutMs?: number | undefined;
  timeout_ms?: number | undefined;
  /** The only tools to offer, by the server's own names. */
  tools?: readonly string[] | undefined;
  disabledTools?: readonly string[] | undefined;
  /** The last word on which tools are destructive: for all of them, or by the server's own names. */
  destructive?: boolean | Readonly<Record<string, boolean>> | undefined;
}

interface OAuthClient {
  readonly clientId?: string | undefined;
  readonly clientSecret?: string | undefined;
  /** The browser comes back to http://127.0.0.1:PORT/callback. The default is any free port. */
  readonly callbackPort?: number | undefined;
}

export type McpConfig =
  | { mcpServers: Readonly<Record<string, McpServerConfig>> }
  | { servers: Readonly<Record<string, McpServerConfig>> }
  | { mcp_servers: readonly (McpServerConfig & { name: string })[] };

export interface Program {
  readonly type: "stdio";
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string | undefined;
  readonly env: Readonly<Record<string, string>>;
}

export interface Address {
  readonly type: "http" | "sse";
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  /** Present if it signs in with OAuth. */
  readonly auth: OAuthClient | undefined;
}

/** A server's entry, checked and with its variables filled in. */
export interface ServerSpec {
  readonly name: string;
  /** The full path of the config file, if it came from one. */
  readonly file?: string;
  readonly target: Program | Address;
  readonly timeoutMs: number;
  readonly tools: readonly string[] | undefined;
  readonly disabledTools: readonly string[];
  readonly destructive: boolean | Readonly<Record<string, boolean>>;
  readonly autoApprove: readonly string[];
}
