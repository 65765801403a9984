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
}

/** A server's entry, checked and with its variables filled in. */
export interface ServerSpec {
  readonly name: string;
  readonly target: Program | Address;
  readonly timeoutMs: number;
  readonly tools: readonly string[] | undefined;
  readonly disabledTools: readonly string[];
  readonly destructive: boolean | Readonly<Record<string, boolean>>;
  readonly autoApprove: readonly string[];
}
