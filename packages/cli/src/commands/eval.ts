import { parseNumber } from "@loopwright/base";
import type { Report, Score } from "@loopwright/batch";
import type { Workflow } from "@loopwright/engine";
import { type Command, InvalidArgumentError } from "commander";
import { addInputFlags, type ManyRunsFlags, refuseToOverwrite, tableOf } from "../batch/flags.ts";
import { showProgress } from "../batch/progress.ts";
import { asUsage, UsageError } from "../errors.ts";
import { addRunFlags, collect, FLOW_HELP } from "../flags.ts";
import { loadFlow } from "../flow/load.ts";
import { interruptible } from "../interrupt.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { plural } from "../output/format.ts";
import { showCommand } from "../output/next-command.ts";
import { withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

interface Flags extends Omit<ManyRunsFlags, "model"> {
  model?: string[];
  baseline?: string;
  min?: number;
  output?: string[];
  judge?: string;
  judgeModel?: string;
}

export function addEvalCommand(program: Command, terminal: Terminal): void {
  const command = program
    .command("eval")
    .description("score a workflow on cases whose right answers are known")
    .argument("<flow>", FLOW_HELP)
    .argument("<cases>", "a table of inputs, with columns such as expected.ticket.team")
    .option(
      "-o, --output <file>",
      "save the report as .html to read, or .json to compare with later (repeatable)",
      collect,
    )
    .option("--baseline <file>", "compare with a report that was saved as .json")
    .option("--min <score>", "exit 1 if a score is below this, such as 0.9", share)
    .option("--judge <rubric>", "have a model score each result against this description")
    .option("--judge-model <name>", "the model that judges, which --judge needs")
    .option("--json", "print the report as JSON");

  addRunFlags(addInputFlags(command)).action((file: string, cases: string, flags: Flags) =>
    runEval(terminal, file, cases, flags),
  );
  const model = command.options.find(({ long }) => long === "--model");
  if (model) model.argParser(collect).description += ". Repeat it to see several side by side";
}

function share(text: string): number {
  const number = parseNumber(text);
  if (number !== undefined && number >= 0 && number <= 1) return number;
  throw new InvalidArgumentError("It must be a number from 0 to 1, such as 0.9.");
}

async function runEval(terminal: Terminal, file: string, casesFile: string, flags: Flags): Promise<void> {
  const { output: outputs = [], concurrency, maxSteps, budget, totalBudget } = flags;
  const flow = await loadFlow(file);
  const { checkReportPath, evaluate, readReports, writeReport } = await import("@loopwright/batch");
  const { describeReports } = await import("../batch/report.ts");

  // Whatever can be refused is refused here, before anything is spent.
  for (const output of outputs) {
    await refuseToOverwrite(casesFile, output);
    await checkReportPath(output);
  }
  const baseline = flags.baseline === undefined ? undefined : await readReports(flags.baseline);
  const score = await scoreOf(flow.exports.score, flags);
  const cases = await tableOf(terminal, casesFile, flags);
  const setups = await Promise.all(
    (flags.model ?? [undefined]).map(async (model) => ({ model, deps: await flow.deps({ ...flags, model }) })),
  );

  const reports: Report[] = [];
  await withStore(terminal, flags, "create", (store) =>
    interruptible(terminal, async (signal) => {
      const shared = { cases, score, store, concurrency, maxSteps, budget, totalBudget, signal };
      for (const setup of setups) {
        const { stop, onProgress, onEvent } = await showProgress(terminal, "case", flags.quiet === true);
        const options = { ...shared, ...setup, onProgress, onEvent };
        reports.push((await evaluate(flow.exported as Workflow, options).finally(stop)) as Report);
      }
    }),
  );

  const saved = reports.length === 1 ? (reports[0] as Report) : reports;
  const show = (id: string) => oneLine(showCommand(terminal, id, flags), 1000);
  await printResult(terminal, flags.json ? safeJson(saved) : describeReports(reports, baseline ?? [], show));
  for (const output of outputs) await writeReport(output, saved, { baseline });
  if (!flags.quiet && outputs.length > 0) terminal.screen.print(`Saved as ${oneLine(outputs.join(" and "))}.`);
  terminal.exitCode = conclude(terminal, reports, flags.min);
}

async function scoreOf(exported: unknown, { judge: rubric, judgeModel }: Flags): Promise<Score | undefined> {
  if (rubric === undefined) {
    if (judgeModel !== undefined) throw new UsageError("--judge-model needs --judge <rubric>.");
    return typeof exported === "function" ? (exported as Score) : undefined;
  }
  if (judgeModel === undefined)
    throw new UsageError("--judge needs --judge-model <name>. Choose another model than the one under evaluation.");
  const [{ judge }, { model }] = await Promise.all([import("@loopwright/batch"), import("@loopwright/models")]);
  return asUsage(() => judge({ rubric, model: model(judgeModel) }));
}

/** Says why the evaluation fails, if it does, and gives the exit code. */
function conclude({ screen }: Terminal, reports: readonly Report[], min: number | undefined): number {
  const problems = reports.flatMap(({ model, workflow, score, stopped, cases }) => {
    const name = oneLine(model ?? workflow);
    if (stopped) return [`${name} stopped early. ${oneLine(stopped.message, 1000)}`];
    if (cases.every(({ error }) => error)) return [`Every case failed with ${name}.`];
    const unscored = cases.filter(({ error }) => error?.code === "score_failed").length;
    if (unscored > 0)
      return [`${plural(unscored, "case")} of ${name} could not be scored, so the score is incomplete.`];
    // A mean such as 9 / 10 can come out just below 0.9.
    return min !== undefined && score < min - 1e-9
      ? [`${name} scored ${Number(score.toFixed(4))}, below the minimum of ${min}.`]
      : [];
  });
  for (const problem of problems) screen.print(`${screen.colors.red("✗")} ${problem}`);
  return problems.length > 0 ? EXIT.failed : EXIT.done;
}
