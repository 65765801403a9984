// What `run`, `resume` and `fork` share: show progress, ask questions, print the result and set the exit code.

import type { WorkflowError } from "@loopwright/base";
import { outputOf } from "@loopwright/batch";
import { type RunResult, requireStorable, type StepOptions, type Store } from "@loopwright/engine";
import { createRunner, type Runner } from "@loopwright/workers";
import { exitCodeOf, failureOf, printError } from "../errors.ts";
import type { RunFlags } from "../flags.ts";
import type { Flow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { duration, formatUsage, formatValue, joinFacts, plural } from "../output/format.ts";
import { describeQuestion, howToAnswer, resumeCommand, signalCommand, workerCommand } from "../output/next-command.ts";
import { showProgress } from "../output/progress.ts";
import { describeWait } from "../output/waits.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";
import { withCluster } from "./cluster.ts";

type Result = RunResult<unknown>;
type Hooks = Pick<StepOptions, "signal" | "onEvent" | "onQuestion">;

interface Launch {
  readonly flow: Flow;
  readonly store: Store;
  readonly runner: Runner;
  readonly flags: RunFlags;
  start(runner: Runner, hooks: Hooks): Promise<Result>;
}

type RunSoFar = Pick<Result, "id" | "trace" | "usage">;

const MOST_LISTED = 10;

export function runAndReport(
  terminal: Terminal,
  flow: Flow,
  store: Store,
  flags: RunFlags,
  start: Launch["start"],
): Promise<void> {
  requireStorable(flow.exported);
  return withCluster(store, flags, async (cluster) => {
    const deps = cluster ? undefined : await flow.depsFor(flags);
    const runner = createRunner(flow.workflow, {
      store,
      cluster,
      deps,
      maxSteps: flags.maxSteps,
      budget: flags.budget,
    });
    return report(terminal, { flow, store, flags, runner, start });
  });
}

async function report(terminal: Terminal, launch: Launch): Promise<void> {
  const { screen, stdout } = terminal;
  const { dim, green, yellow } = screen.colors;
  const { flow, flags } = launch;
  const startedAt = Date.now();

  function summarize(verdict: string, { id, trace, usage }: RunSoFar): void {
    const figures = joinFacts(plural(trace.length, "step"), duration(Date.now() - startedAt), formatUsage(usage));
    screen.print(`${verdict} ${dim(`· ${figures} · run ${oneLine(id)}`)}`);
  }

  let result: Result;
  try {
    result = await runWithProgress(terminal, launch);
  } catch (error) {
    const { run } = Object(error) as Partial<WorkflowError>;
    if (!run) throw error;
    const failure = failureOf(error);
    if (failure.code === "aborted") summarize(yellow("Interrupted"), run);
    else printError(terminal, error);
    const [stored] = await launch.store.list({ id: run.id }).catch(() => []);
    // An agent's own limit counts model calls, and --max-steps does not raise it.
    const isAgentsLimit =
      flow.isAgent && failure.code === "step_limit" && run.trace.length !== stored?.limits?.maxSteps;
    const raised = isAgentsLimit ? undefined : raisedLimit(failure.code, run, stored?.limits ?? flags);
    const advice = raised ? "Resume, with a higher limit:" : "Resume with:";
    screen.print(`${advice}\n  ${resumeCommand(terminal, flow.file, run.id, { ...flags, ...raised })}`);
    const status = { aborted: "aborted", invalid_answer: "paused" }[failure.code] ?? "failed";
    if (flags.json) await printResult(terminal, safeJson({ ...run, status, error: failure }));
    terminal.exitCode = exitCodeOf(error);
    return;
  }

  if (result.status === "paused") {
    const { questions, waits = [] } = result;
    printSome(terminal, terminal.interactive ? [] : questions, describeQuestion, "questions");
    printSome(terminal, waits, describeWait, "waits");
    summarize(yellow(questions.length > 0 ? `Paused on ${plural(questions.length, "question")}` : "Paused"), result);
    screen.print(howToGoOn(terminal, launch, result).join("\n"));
    if (flags.json) await printResult(terminal, safeJson(result));
    terminal.exitCode = EXIT.paused;
    return;
  }

  const output = outputOf(flow, result);
  if (!flags.quiet) summarize(green("Done"), result);
  if (flags.json) await printResult(terminal, safeJson(result));
  else
    await printResult(terminal, stdout.isTTY || typeof output === "string" ? formatValue(output) : safeJson(output, 2));
}

/** The limit that stopped a run would stop it again at once, so it is raised to twice what the run has used. */
function raisedLimit(
  code: string,
  { trace, usage }: RunSoFar,
  { maxSteps = 0, budget }: Pick<RunFlags, "maxSteps" | "budget">,
) {
  if (code === "step_limit") return { maxSteps: Math.max(trace.length * 2, maxSteps) };
  if (code !== "budget_exceeded" || !budget) return undefined;
  const caps = Object.entries(budget).map(([counter, cap]) => {
    const used = usage[counter] ?? 0;
    return [counter, used > cap ? Number((used * 2).toPrecision(12)) : cap];
  });
  return { budget: Object.fromEntries(caps) };
}

function printSome<T>({ screen }: Terminal, items: readonly T[], describe: (item: T) => string, noun: string): void {
  for (const item of items.slice(0, MOST_LISTED)) screen.print(describe(item));
  if (items.length > MOST_LISTED) screen.print(`\`loopwright show\` lists the other ${noun}.`);
}

function howToGoOn(terminal: Terminal, { flow, flags }: Launch, { id, questions = [], waits = [] }: Result): string[] {
  const lines: string[] = [];
  const signal = waits.find(({ kind }) => kind === "signal");
  if (signal) lines.push(`Send the signal with:\n  ${signalCommand(terminal, id, signal.name, flags)} <JSON>`);
  if (waits.length > 0)
    lines.push(
      `A worker wakes the run. If none is running, start one with:\n  ${workerCommand(terminal, flow.file, flags)}`,
    );
  if (questions.length > 0)
    lines.push(`Resume with:\n  ${resumeCommand(terminal, flow.file, id, flags)}`, howToAnswer(questions));
  return lines;
}

async function runWithProgress(terminal: Terminal, { runner, flags, start }: Launch): Promise<Result> {
  const onQuestion = terminal.interactive ? (await import("../input/prompts.ts")).askAtTerminal(terminal) : undefined;
  const progress = flags.quiet ? undefined : await showProgress(terminal.screen, flags);
  try {
    return await interruptible(terminal, async (signal) => {
      const hooks = { signal, onEvent: progress?.onEvent, onQuestion };
      for (let attempt = start(runner, hooks); ; ) {
        try {
          return await attempt;
        } catch (error) {
          // Only the run knows a schema's refinements. The person who got one wrong is asked again.
          const { code, run } = Object(error) as Partial<WorkflowError>;
          if (code !== "invalid_answer" || !run || !onQuestion) throw error;
          printError(terminal, error);
          attempt = runner.resume(run.id, hooks);
        }
      }
    });
  } finally {
    progress?.stop();
  }
}
