// The chat command's flags and help. The conversation itself loads when it runs.

import { parseNumber } from "@loopwright/base";
import type { ProviderInfo } from "@loopwright/models";
import { type Command, InvalidArgumentError } from "commander";
import { collect, wholeNumber } from "../flags.ts";
import { oneLine } from "../output/escape.ts";
import { type StoreFlags, storeOption } from "../store.ts";
import type { Terminal } from "../terminal.ts";

export interface ChatFlags extends StoreFlags {
  model?: string;
  baseUrl?: string;
  keyEnv?: string;
  temperature?: number;
  system?: string;
  maxSteps?: number;
  mcp?: string[];
  files?: string;
  readOnly?: true;
  session?: string;
}

export function addChatCommand(program: Command, terminal: Terminal): void {
  let providerHelp = "Run `loopwright chat --help` to list the providers.";
  const chat = program
    .command("chat")
    .description("talk to a model that can use tools")
    .option("-m, --model <name>", "such as openai/gpt-4o or ollama/qwen3:8b (default: $LOOPWRIGHT_MODEL)")
    .option("--base-url <url>", "an OpenAI-compatible server that has this model")
    .option("--key-env <name>", "the environment variable that holds that server's key")
    .option("--temperature <n>", "how freely the model samples, from 0", temperature)
    .option("--system <text>", "the system prompt")
    .option("--max-steps <n>", "the most model calls in one turn (default: 10)", wholeNumber(1))
    .option("--mcp <file>", "use the tools of the MCP servers in this config file (repeatable)", collect)
    .option("--files <dir>", "let the model read in this folder, and write there when you approve")
    .option("--read-only", "with --files, offer no way to write")
    .option("--session <id>", "keep the conversation in the store under this id, or carry it on")
    .addOption(storeOption())
    .addHelpText("after", () => `\n${providerHelp}`)
    .action(async (flags: ChatFlags) => {
      const { startChat } = await import("../chat/setup.ts");
      await startChat(terminal, flags);
    });

  // Help text cannot wait for an import, and no other command should pay for this one.
  program.hook("preSubcommand", async (_, command) => {
    if (command === chat) providerHelp = describe((await import("@loopwright/models")).providers());
  });
}

function temperature(text: string): number {
  const number = parseNumber(text);
  if (number !== undefined && number >= 0) return number;
  throw new InvalidArgumentError("It must be a number from 0, such as 0.7.");
}

function describe(providers: readonly ProviderInfo[]): string {
  const width = Math.max(...providers.map(({ id }) => id.length));
  const rows = providers.map(({ id, baseUrl, keyEnv }) =>
    oneLine(`  ${id.padEnd(width)}  ${(keyEnv ?? "no key").padEnd(20)}  ${baseUrl.split("?")[0]}`),
  );
  return ["Providers, for --model <provider>/<model> (add your own in providers.json):", ...rows].join("\n");
}
