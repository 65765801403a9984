import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { interrupted, interruptible } from "../interrupt.ts";
import { oneLine } from "../output/escape.ts";
import { printResult, type Terminal } from "../terminal.ts";

export function addLoginCommand(program: Command, terminal: Terminal): void {
  program
    .command("login")
    .description("sign in to an MCP server with OAuth")
    .argument("<server>", "its name in the config file, or its URL")
    .option("--mcp <file>", 'the config file (default: "mcp.json")')
    .action(async (server: string, flags: { mcp?: string }) => {
      const { login } = await import("@loopwright/agents/mcp");
      function onUrl(url: string) {
        terminal.screen.print("To sign in, open this page in a browser on this machine:");
        return printResult(terminal, url);
      }
      const { file } = await interruptible(terminal, (signal) =>
        login(server, { config: flags.mcp, onUrl, signal }).catch((error) => {
          if (signal.aborted) throw interrupted();
          // A TypeError is a fault in the file or the name. Anything else is a server's.
          throw error instanceof TypeError ? new UsageError(error.message, { cause: error }) : error;
        }),
      );
      terminal.screen.print(`Signed in. To sign out, delete ${oneLine(file)}`);
    });
}
