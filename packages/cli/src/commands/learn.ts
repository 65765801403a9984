import { type Json, tryParseJson } from "@loopwright/base";
import type { Forgotten, Store, Workflow } from "@loopwright/engine";
import type { Command } from "commander";
import { addInputFlags, type ManyRunsFlags, refuseToOverwrite, tableOf } from "../batch/flags.ts";
import { showProgress } from "../batch/progress.ts";
import { UsageError } from "../errors.ts";
import { addRunFlags, FLOW_HELP } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { plural } from "../output/format.ts";
import { pruneCommand } from "../output/next-command.ts";
import { withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

interface Flags extends ManyRunsFlags {
  output?: string;
  retry?: true;
  list?: true;
  node?: string;
  correct?: string;
  to?: string;
  delete?: string;
  forget?: string;
}

type Flow = Awaited<ReturnType<typeof loadFlow>>;

export function addLearnCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("learn")
    .description("take labelled cases in, and say how many of each reviewed node's answers need no person")
    .argument("<flow>", FLOW_HELP)
    .argument("[cases]", "a table of inputs, with columns such as expected.team")
    .option("--retry", "after a change to a prompt, schema or model, try the checked answers again")
    .option("-o, --output <file>", "export the checked answers as a table of cases, to a new file")
    .option("--list", "list the checked answers")
    .option("--correct <id>", "change a checked answer, to what --to gives")
    .option("--to <answer>", "the right answer, as text or JSON")
    .option("--delete <id>", "delete a checked answer")
    .option("--node <name>", "for -o, --list, --correct and --delete: only this node's answers")
    .option("--forget <user>", "delete a user's checked answers, in every workflow")
    .option("--json", "print JSON");

  addRunFlags(addInputFlags(command)).action(async (file: string, cases: string | undefined, flags: Flags) => {
    const teaches = cases !== undefined || flags.retry;
    const chores = [flags.list, flags.correct, flags.delete, flags.forget].filter((flag) => flag !== undefined).length;
    if (chores + Number(Boolean(teaches || flags.output)) > 1)
      throw new UsageError("--list, --correct, --delete and --forget each go alone, with no cases, --retry or -o.");
    if ((flags.correct === undefined) !== (flags.to === undefined))
      throw new UsageError("--correct and --to go together, as in --correct 3f9a --to billing.");
    if (flags.node !== undefined && (teaches || flags.forget !== undefined))
      throw new UsageError("--node goes only with -o, --list, --correct and --delete.");
    if (cases !== undefined) await refuseToOverwrite(cases, flags.output);
    const flow = await loadFlow(file);
    await withStore(terminal, flags, cases === undefined ? "existing" : "create", (store) =>
      chores > 0 ? doChore(terminal, flow, store, flags) : teach(terminal, flow, store, cases, flags),
    );
  });
}

async function teach(terminal: Terminal, flow: Flow, store: Store, file: string | undefined, flags: Flags) {
  const { screen } = terminal;
  const { retry, model, concurrency, maxSteps, budget, totalBudget, output } = flags;
  const { checkedAnswersOf, learn } = await import("@loopwright/batch");
  const { describeStanding } = await import("../batch/standing.ts");
  const runs = file !== undefined || retry;
  const cases = file === undefined ? undefined : await tableOf(terminal, file, flags);
  const deps = runs ? await flow.deps(flags) : undefined;
  const { stop, onProgress, onEvent } = await showProgress(terminal, "case", flags.quiet || !runs);
  const options = { store, cases, retry, model, deps, concurrency, maxSteps, budget, totalBudget, onProgress, onEvent };
  const learnt = await interruptible(terminal, (signal) =>
    learn(flow.exported as Workflow, { ...options, signal }),
  ).finally(stop);

  for (const { name, error } of learnt.failed)
    screen.print(`${screen.colors.red("✗")} ${name}: ${oneLine(error.message, 500)}`);
  if (learnt.stopped) screen.print(`${screen.colors.red("Stopped:")} ${oneLine(learnt.stopped.message, 1000)}`);
  if (runs && !flags.quiet) screen.print(`Learnt from ${plural(learnt.count, "case")}.`);
  await printResult(terminal, flags.json ? safeJson(learnt) : learnt.nodes.map(describeStanding).join("\n\n"));
  if (learnt.failed.length > 0 || learnt.stopped) terminal.exitCode = EXIT.failed;
  if (output === undefined) return;

  const { count, leftOut } = await checkedAnswersOf(flow.exported as Workflow, store, flags.node).write(output);
  screen.print(count > 0 ? `Wrote ${plural(count, "case")} to ${oneLine(output)}.` : "There are no cases to write.");
  if (leftOut > 0)
    screen.print(
      `Left out: ${plural(leftOut, "answer")} of users, or of nodes with no key as "into". See --list --json.`,
    );
}

async function doChore(terminal: Terminal, flow: Flow, store: Store, flags: Flags): Promise<void> {
  const { checkedAnswersOf, forgetCheckedAnswers } = await import("@loopwright/batch");
  if (flags.forget !== undefined)
    return printForgotten(terminal, await forgetCheckedAnswers(store, { user: flags.forget }), flags);
  const checked = checkedAnswersOf(flow.exported as Workflow, store, flags.node);
  if (flags.delete !== undefined) return printForgotten(terminal, await checked.remove(flags.delete), flags);
  if (flags.correct !== undefined) {
    const json = tryParseJson(flags.to ?? "");
    await checked.correct(flags.correct, (json === undefined ? flags.to : json) as Json);
    return terminal.screen.print("Corrected. The results of runs that have ended stay as they are.");
  }

  const all = await checked.list();
  if (all.length === 0) return terminal.screen.print("There are no checked answers.");
  const { describeChecked } = await import("../batch/standing.ts");
  const lines = all.map(({ trials: _, ...answer }) => safeJson(answer));
  await printResult(terminal, flags.json ? lines.join("\n") : describeChecked(all));
}

async function printForgotten(terminal: Terminal, forgotten: Forgotten, flags: Flags): Promise<void> {
  const { count, runs } = forgotten;
  const command = runs.length > 0 ? pruneCommand(terminal, runs, flags) : undefined;
  const left = `The text is still in ${plural(runs.length, "stored run")}. To delete ${runs.length === 1 ? "it" : "them"}: ${oneLine(command ?? "")}`;
  const lines = [`Deleted ${plural(count, "checked answer")}.`, ...(command ? [left] : [])];
  await printResult(terminal, flags.json ? safeJson({ count, runs, command }) : lines.join("\n"));
}
