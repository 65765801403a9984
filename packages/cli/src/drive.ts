// What `run`, `resume` and `fork` share: progress and questions on the way, then the result and the exit code.
import type { WorkflowError } from "loopwright";
import { outputOf } from "./agent.ts";
import { exitCodeOf, failureOf, printError } from "./errors.ts";
import { oneLine, safeJson } from "./escape.ts";
import type { RunFlags } from "./flags.ts";
import { count, duration, facts, readable, tokens } from "./format.ts";
import { interruptible } from "./interrupt.ts";
import type { Flow } from "./load.ts";
import { describeQuestion, howToAnswer, resumeCommand } from "./next-step.ts";
import { showProgress } from "./progress.ts";
import type { Hooks, Result, Runner } from "./runner.ts";
import { EXIT, printResult, type Terminal } from "./terminal.ts";

export interface Job {
  readonly flow: Flow;
  readonly runner: Runner;
  readonly flags: RunFlags;
  start(runner: Runner, hooks: Hooks): Promise<Result>;
}

type Progress = Pick<Result, "id" | "trace" | "usage">;

const LISTED_QUESTIONS = 10;

export async function drive(terminal: Terminal, job: Job): Promise<void> {
  const { screen, stdout } = terminal;
  const { dim, green, yellow } = screen.colors;
  const { flow, flags } = job;
  const startedAt = Date.now();

  function summarize(verdict: string, { id, trace, usage }: Progress): void {
    const figures = facts(count(trace.length, "step"), duration(Date.now() - startedAt), tokens(usage));
    screen.print(`${verdict} ${dim(`· ${figures} · run ${oneLine(id)}`)}`);
  }

  let result: Result;
  try {
    result = await attend(terminal, job);
  } catch (error) {
    const { run } = Object(error) as Partial<WorkflowError>;
    if (!run) throw error;
    const failure = failureOf(error);
    if (failure.code === "aborted") summarize(yellow("Interrupted"), run);
    else printError(terminal, error);
    const raised = raisedLimits(failure.code, run, flags);
    const advice = raised ? "Resume, with a higher limit:" : "Resume with:";
    screen.print(`${advice}\n  ${resumeCommand(terminal, flow.file, run.id, { ...flags, ...raised })}`);
    const status = { aborted: "aborted", invalid_answer: "paused" }[failure.code] ?? "failed";
    if (flags.json) await printResult(terminal, safeJson({ ...run, status, error: failure }));
    terminal.exitCode = exitCodeOf(error);
    return;
  }

  if (result.status === "paused") {
    const { id, questions } = result;
    const unseen = terminal.interactive ? [] : questions;
    for (const question of unseen.slice(0, LISTED_QUESTIONS)) screen.print(describeQuestion(question));
    if (unseen.length > LISTED_QUESTIONS) screen.print("`loopwright show` lists the other questions.");
    summarize(yellow(`Paused on ${count(questions.length, "question")}`), result);
    screen.print(`Resume with:\n  ${resumeCommand(terminal, flow.file, id, flags)}\n${howToAnswer(questions)}`);
    if (flags.json) await printResult(terminal, safeJson(result));
    terminal.exitCode = EXIT.paused;
    return;
  }

  const output = outputOf(flow, result);
  if (!flags.quiet) summarize(green("Done"), result);
  if (flags.json) await printResult(terminal, safeJson(result));
  else await printResult(terminal, stdout.isTTY || typeof output === "string" ? readable(output) : safeJson(output, 2));
}

/** Twice what the run has used. Under the limit that stopped it, it would stop again at once. */
function raisedLimits(code: string, { trace, usage }: Progress, { budget }: RunFlags): RunFlags | undefined {
  if (code === "step_limit") return { maxSteps: trace.length * 2 };
  if (code !== "budget_exceeded" || !budget) return undefined;
  const caps = Object.entries(budget).map(([counter, cap]) => {
    const used = usage[counter] ?? 0;
    return [counter, used > cap ? Math.ceil(used * 2) : cap];
  });
  return { budget: Object.fromEntries(caps) };
}

async function attend(terminal: Terminal, { runner, flags, start }: Job): Promise<Result> {
  const onQuestion = terminal.interactive ? (await import("./questions.ts")).askAtTerminal(terminal) : undefined;
  const progress = flags.quiet ? undefined : await showProgress(terminal.screen);
  try {
    return await interruptible(terminal, async (signal) => {
      const hooks = { signal, onEvent: progress?.onEvent, onQuestion };
      for (let going = start(runner, hooks); ; ) {
        try {
          return await going;
        } catch (error) {
          // Only the run knows a schema's refinements. The person who got one wrong is asked again.
          const { code, run } = Object(error) as Partial<WorkflowError>;
          if (code !== "invalid_answer" || !run || !onQuestion) throw error;
          printError(terminal, error);
          going = runner.resume(run.id, hooks);
        }
      }
    });
  } finally {
    progress?.stop();
  }
}
