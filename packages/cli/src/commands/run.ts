// The commands that set one run going: run, resume and fork.
import { type Command, Option } from "commander";
import type { Json, Store } from "loopwright";
import { inputSchemaOf, toInput } from "../agent.ts";
import type { Job } from "../drive.ts";
import { failureOf, UsageError } from "../errors.ts";
import { addRunFlags, collect, FLOW_HELP, ID_HELP, type RunFlags, wholeNumber } from "../flags.ts";
import { applySettings, readObject, typedValue } from "../input.ts";
import { type Flow, loadFlow } from "../load.ts";
import { addSubmitFlags, withRunner } from "../runner.ts";
import { formsAt, type JsonSchema } from "../schema.ts";
import { findRunId, loadRun, withStore } from "../store.ts";
import type { Terminal } from "../terminal.ts";

const JSON_HELP = "print the id, status, state, trace and usage as one line of JSON";
const SET_HELP = "set one key of the state, such as topic=tides (repeatable)";

async function launch(terminal: Terminal, flow: Flow, store: Store, flags: RunFlags, start: Job["start"]) {
  const { drive } = await import("../drive.ts");
  await withRunner(flow, store, flags, (runner) => drive(terminal, { flow, flags, runner, start }));
}

export function addRunCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("run")
    .description("run a workflow")
    .showHelpAfterError('Input goes in --set, as in --set topic="tide pools". Add --help to see the other flags.')
    .argument("<flow>", FLOW_HELP)
    .option("-i, --input <json|file|->", "the first state: JSON, a JSON file, or - for stdin")
    .option("-s, --set <key=value>", SET_HELP, collect)
    .option("--id <id>", "the run's id (default: a random one)")
    .option("--json", JSON_HELP);

  type Flags = RunFlags & { input?: string; set?: string[]; id?: string };
  addSubmitFlags(addRunFlags(command)).action(async (file: string, flags: Flags) => {
    const flow = await loadFlow(file);
    const input = flags.input === undefined ? {} : await readObject(terminal, "--input", flags.input);
    if (flags.set) applySettings(input, flags.set, inputSchemaOf(flow));
    await withStore(terminal, flags, "create", (store) =>
      launch(terminal, flow, store, flags, (runner, hooks) =>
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

export function addResumeCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("resume")
    .description("continue a paused, failed, interrupted or crashed run")
    .argument("<flow>", FLOW_HELP)
    .argument("<id>", ID_HELP)
    .addOption(
      new Option("-a, --answer <value>", "the answer to the one open question: JSON, or text").conflicts("answers"),
    )
    .option("--answers <json|file|->", "answers by question id")
    .option("--take-over", "take the run from a runner that still holds it")
    .option("--json", JSON_HELP);

  type Flags = RunFlags & { answer?: string; answers?: string; takeOver?: true };
  addSubmitFlags(addRunFlags(command)).action(async (file: string, given: string, flags: Flags) => {
    const flow = await loadFlow(file);
    const answers = flags.answers === undefined ? undefined : await readObject(terminal, "--answers", flags.answers);
    await withStore(terminal, flags, "existing", async (store) => {
      const id = await findRunId(store, given);
      let answer: Json | undefined;
      if (flags.answer !== undefined) {
        const [question] = (await loadRun(store, id)).questions;
        answer = typedValue(flags.answer, formsAt((question?.schema ?? {}) as JsonSchema, []), "--answer");
      }
      const { takeOver } = flags;
      await launch(terminal, flow, store, flags, (runner, hooks) =>
        runner.resume(id, { ...hooks, answer, answers, takeOver }),
      );
    });
  });
}

export function addForkCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("fork")
    .description("start a new run from a step of an old one")
    .argument("<flow>", FLOW_HELP)
    .argument("<id>", ID_HELP)
    .requiredOption("--after <steps>", "how many of the old run's steps to keep", wholeNumber(0))
    .option("--edit <json|file|->", "keys of the state to replace")
    .option("-s, --set <key=value>", SET_HELP, collect)
    .option("--id <id>", "the new run's id (default: a random one)")
    .option("--json", JSON_HELP);

  type Flags = RunFlags & { after: number; edit?: string; set?: string[]; id?: string };
  addRunFlags(command).action(async (file: string, given: string, flags: Flags) => {
    const flow = await loadFlow(file);
    const { after, set, id } = flags;
    const replaced = flags.edit === undefined ? undefined : await readObject(terminal, "--edit", flags.edit);
    const recipe = (draft: unknown) => {
      const state = Object.assign(draft as Record<string, Json>, replaced);
      if (set) applySettings(state, set, flow.workflow.stateSchema);
    };
    const edit = replaced || set ? recipe : undefined;
    await withStore(terminal, flags, "existing", async (store) => {
      const old = await findRunId(store, given);
      const { model, maxSteps, budget } = flags;
      const options = { store, deps: await flow.deps(model), maxSteps, budget, after, edit, id };
      await launch(terminal, flow, store, flags, (_, hooks) => flow.workflow.fork(old, { ...options, ...hooks }));
    });
  });
}
