import type { Command } from "commander";
import { loadFlow } from "../flow/load.ts";
import { oneLine } from "../output/escape.ts";
import { addServingFlags, runWorker, type WorkerFlags } from "../run/worker.ts";
import type { Terminal } from "../terminal.ts";

export function addMcpCommand(program: Command, terminal: Terminal): void {
  const command = program.command("mcp").description("offer a workflow or an agent as an MCP tool on stdio");
  addServingFlags(command).action(async (file: string, flags: WorkerFlags) => {
    const [flow, { serveMcp }] = await Promise.all([loadFlow(file), import("@loopwright/serve")]);
    const { stdin, stdout, screen } = terminal;
    await runWorker(terminal, flow, flags, async (options) => {
      const server = await serveMcp({ ...options, workflows: [flow.exported], stdin, stdout });
      screen.print(`Serving "${oneLine(flow.workflow.name)}" to an MCP client on stdin and stdout.`);
      return server;
    });
  });
}
