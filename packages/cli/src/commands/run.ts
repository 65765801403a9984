import type { JsonSchema } from "@loopwright/base";
import { toInput } from "@loopwright/batch";
import type { Command } from "commander";
import { failureOf, UsageError } from "../errors.ts";
import { addOneRunFlags, collect, FLOW_HELP, type RunFlags, SET_HELP } from "../flags.ts";
import { type Flow, loadFlow } from "../flow/load.ts";
import { applySettings, readObject } from "../input/read.ts";
import { addSubmitFlags } from "../run/cluster.ts";
import { runAndReport } from "../run/run-and-report.ts";
import { withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";

export function addRunCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("run")
    .description("run a workflow")
    .showHelpAfterError('Input goes in --set, as in --set topic="tide pools". Add --help to see the other flags.')
    .argument("<flow>", FLOW_HELP)
    .option("-i, --input <json|file|->", "the first state: JSON, a JSON file, or - for stdin")
    .option("-s, --set <key=value>", SET_HELP, collect)
    .option("--id <id>", "the run's id (default: a random one)");

  type Flags = RunFlags & { input?: string; set?: string[]; id?: string };
  addSubmitFlags(addOneRunFlags(command)).action(async (file: string, flags: Flags) => {
    const flow = await loadFlow(file);
    const input = flags.input === undefined ? {} : await readObject(terminal, "--input", flags.input);
    if (flags.set) applySettings(input, flags.set, inputSchemaOf(flow));
    await withStore(terminal, flags, "create", (store) =>
      runAndReport(terminal, flow, store, flags, (runner, hooks) =>
        runner.run(toInput(flow, input), { ...hooks, id: flags.id }),
      ),
    ).catch((cause) => {
      const { code, message } = failureOf(cause);
      if (code !== "invalid_input" || flags.input !== undefined || flags.set) throw cause;
      throw new UsageError(
        `${message}\nGive input with --set key=value, or with --input: JSON, a file, or - for stdin.`,
        { cause },
      );
    });
  });
}

/** An agent also takes `prompt`, as the short way to write one message. */
function inputSchemaOf({ workflow, isAgent }: Flow): JsonSchema {
  const schema: JsonSchema = workflow.stateSchema;
  return isAgent ? { ...schema, properties: { ...schema.properties, prompt: { type: "string" } } } : schema;
}
