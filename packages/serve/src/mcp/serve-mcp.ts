// Workflows and agents as the tools of an MCP server on stdio.

import type { Readable, Writable } from "node:stream";
import { isFields } from "../../../models/src/fields.ts";
import {
  checkServeOptions,
  isLabel,
  isServed,
  LOCAL_USER,
  optional,
  type Rule,
  type Served,
  type ServeOptions,
} from "../options.ts";
import { createRunner } from "../runner.ts";

export interface McpServerOptions extends ServeOptions {
  workflows: readonly Served[];
  /** Whom the runs belong to. The default is "local". */
  user?: string | undefined;
  /** The defaults are the process's own. Nothing else may write to `stdout`. */
  stdin?: Readable | undefined;
  stdout?: Writable | undefined;
}

export interface McpServer {
  /** Resolves when the client has left or `close` was called, and the runs have ended or gone back to the queue. */
  readonly closed: Promise<void>;
  close(): Promise<void>;
}

const STREAM = optional(["a Node stream", (value) => isFields(value) && typeof value.on === "function"]);
const RULES: Record<string, Rule> = {
  workflows: [
    "a list of workflows and agents",
    (value) => Array.isArray(value) && value.length > 0 && value.every(isServed),
  ],
  user: optional(["1 to 500 printable characters", isLabel]),
  stdin: STREAM,
  stdout: STREAM,
};

export async function serveMcp(options: McpServerOptions): Promise<McpServer> {
  checkServeOptions("serveMcp()", options, RULES);
  const [{ serveStdio, StdioServerTransport }, { createServer }, { toolsOf }] = await Promise.all([
    import("@modelcontextprotocol/server/stdio"),
    import("./server.ts"),
    import("./tools.ts"),
  ]);
  const { workflows, user = LOCAL_USER, stdin = process.stdin, stdout = process.stdout } = options;
  const runner = createRunner(options);
  const tools = workflows.flatMap((served) => toolsOf(served, { ...options, user }, runner));
  const names = tools.map(({ definition }) => definition.name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated)
    throw new TypeError(`serveMcp(): two tools would be named "${repeated}". Rename a workflow or an agent.`);

  const transport = new StdioServerTransport(stdin, stdout);
  const connection = serveStdio(() => createServer(tools, runner.report), { transport, onerror: runner.report });
  const disconnected = new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
  });
  const closed = disconnected.then(runner.close);
  return {
    closed,
    async close() {
      // The runs first, so that calls which end in time get their results.
      await runner.close();
      await new Promise((resolve) => setImmediate(resolve));
      await connection.close();
      await closed;
    },
  };
}
