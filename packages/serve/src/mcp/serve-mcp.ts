// Workflows and agents as the tools of an MCP server on stdio.

import type { Readable, Writable } from "node:stream";
import { checkRules, is, required, rule } from "@loopwright/base";
import { requireStorable, workflowOf } from "@loopwright/engine";
import { createJobs } from "../jobs.ts";
import { LOCAL_USER, SERVE_RULES, type Served, type ServeOptions } from "../options.ts";

export interface McpServerOptions extends ServeOptions {
  workflows: readonly Served[];
  /** Whom the runs belong to. The default is "local". */
  user?: string | undefined;
  /** How long a call waits for its run before it answers that the run goes on. The default is 50 seconds. */
  waitMs?: number | undefined;
  /** The defaults are the process's own. Nothing else may write to `stdout`. */
  stdin?: Readable | undefined;
  stdout?: Writable | undefined;
}

export interface McpServer {
  /** Resolves when the client has left or `close` was called, and the runs have ended or gone back to the queue. */
  readonly closed: Promise<void>;
  close(): Promise<void>;
}

const STREAM = rule("a Node stream", (value) => typeof Object(value).on === "function");
const isServedList = (value: unknown) => Array.isArray(value) && value.length > 0 && value.every(workflowOf);
const RULES = {
  ...SERVE_RULES,
  workflows: required(rule("a list of workflows and agents", isServedList)),
  user: is.label,
  waitMs: is.delay,
  stdin: STREAM,
  stdout: STREAM,
};

/**
 * Offers workflows and agents as the tools of an MCP server on stdin and stdout.
 *
 * @example
 * ```ts
 * import { memoryStore } from "loopwright";
 * import { agent } from "loopwright/nodes";
 * import { serveMcp } from "loopwright/serve";
 *
 * await serveMcp({ workflows: [agent({ name: "support" })], store: memoryStore() });
 * ```
 */
export async function serveMcp(options: McpServerOptions): Promise<McpServer> {
  checkRules("serveMcp()", options, RULES);
  for (const served of options.workflows) requireStorable(served);
  const [{ serveStdio, StdioServerTransport }, { createServer }, { toolsOf }] = await Promise.all([
    import("@modelcontextprotocol/server/stdio"),
    import("./server.ts"),
    import("./tools.ts"),
  ]);
  const { workflows, user = LOCAL_USER, stdin = process.stdin, stdout = process.stdout } = options;
  const jobs = createJobs(options);
  const tools = workflows.flatMap((served) => toolsOf(served, { ...options, user }, jobs));
  const names = tools.map(({ definition }) => definition.name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated)
    throw new TypeError(`serveMcp(): two tools would be named "${repeated}". Rename a workflow or an agent.`);

  const transport = new StdioServerTransport(stdin, stdout);
  const connection = serveStdio(() => createServer(tools, jobs.report), { transport, onerror: jobs.report });
  const disconnected = new Promise<void>((resolve) => {
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
  });
  const closed = disconnected.then(jobs.close);
  return {
    closed,
    async close() {
      // The runs first, so that calls which end in time get their results.
      await jobs.close();
      await new Promise((resolve) => setImmediate(resolve));
      await connection.close();
      await closed;
    },
  };
}
