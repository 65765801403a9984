import type { HandlerOptions } from "@loopwright/serve";
import type { Command } from "commander";
import { asUsage, UsageError } from "../errors.ts";
import { wholeNumber } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { oneLine } from "../output/escape.ts";
import { addServingFlags, runWorker, type WorkerFlags } from "../run/worker.ts";
import { printResult, type Terminal } from "../terminal.ts";

const MIN_TOKEN_LENGTH = 16;

interface Flags extends WorkerFlags {
  host: string;
  port: number;
  basePath?: string;
}

export function addServeCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("serve")
    .description("serve a workflow or a chat over HTTP, with a worker")
    .option("--host <address>", "any but loopback needs $LOOPWRIGHT_TOKEN, or a `user` export in the file", "127.0.0.1")
    .option("-p, --port <n>", "the port, or 0 for any free one", wholeNumber(0, 65_535), 3000)
    .option("--base-path <path>", "the path that the routes are under, such as /api/chat");

  addServingFlags(command).action(async (file: string, flags: Flags) => {
    const [flow, { handler, isLoopback, isToken, serveHandler, LOCAL_USER }] = await Promise.all([
      loadFlow(file),
      import("@loopwright/serve"),
    ]);
    const { host, port, basePath } = flags;
    const token = terminal.env.LOOPWRIGHT_TOKEN?.trim();
    const ownUser = flow.exports.user as HandlerOptions["user"] | undefined;
    if (token !== undefined && token.length < MIN_TOKEN_LENGTH) {
      throw new UsageError(`LOOPWRIGHT_TOKEN must have ${MIN_TOKEN_LENGTH} characters or more: openssl rand -hex 32`);
    }
    if (ownUser !== undefined && typeof ownUser !== "function") {
      throw new UsageError(`"user" in ${file} must be a function from a request to its user's id.`);
    }
    const isOpen = token === undefined && ownUser === undefined;
    if (isOpen && !isLoopback(host)) {
      const fix = `Set LOOPWRIGHT_TOKEN, or add to ${file}: export const user = (request) => idOrUndefined;`;
      throw new UsageError(`Anyone who can reach ${JSON.stringify(host)} could start runs. ${fix}`);
    }
    function user(request: Request) {
      const [, bearer] = /^Bearer +(.*)$/i.exec(request.headers.get("authorization") ?? "") ?? [];
      if (token !== undefined && !isToken(bearer, token)) return undefined;
      return ownUser ? ownUser(request) : LOCAL_USER;
    }

    await runWorker(terminal, flow, flags, async (options) => {
      const handle = asUsage(() => handler(flow.exported, { ...options, user, basePath }));
      const server = await serveHandler(handle, { host, port, localOnly: isOpen });
      const what = flow.isAgent
        ? "Point useChat at this address"
        : "GET openapi.json under this address has its routes";
      terminal.screen.print(`Serving "${oneLine(flow.workflow.name)}". ${what}. Ctrl-C stops it.`);
      await printResult(terminal, server.url + (basePath ?? ""));
      return server;
    });
  });
}
