// The commands that read the store: runs, show and export.
import { type Command, Option } from "commander";
import type { Change, RunStatus, StoredRun } from "loopwright";
import { hidePasswords } from "../errors.ts";
import { harmless, oneLine, safeJson } from "../escape.ts";
import { ID_HELP, wholeNumber } from "../flags.ts";
import { ago, count, duration, facts, indent, keyPath, place, readable, tokens } from "../format.ts";
import { describeQuestion } from "../next-step.ts";
import { type Colors, colorsFor } from "../screen.ts";
import { findRunId, loadRun, type StoreFlags, storeLocation, storeOption, withStore } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

const STATUS_COLORS = {
  queued: "cyan",
  running: "cyan",
  paused: "yellow",
  done: "green",
  failed: "red",
  aborted: "red",
  crashed: "red",
} as const satisfies Record<RunStatus, keyof Colors>;

const SHOWN_CHANGES = 20;
const SHOWN_VALUE = 80;

export function addRunsCommand(program: Command, terminal: Terminal): void {
  type Flags = StoreFlags & { status?: RunStatus; workflow?: string; limit: number; json?: true };
  program
    .command("runs")
    .description("list stored runs, newest first")
    .addOption(new Option("--status <status>", "only runs with this status").choices(Object.keys(STATUS_COLORS)))
    .option("--workflow <name>", "only runs of this workflow")
    .option("-n, --limit <n>", "how many to list", wholeNumber(1, 1_000_000), 50)
    .option("--json", "print a JSON list")
    .addOption(storeOption())
    .action(async (flags: Flags) => {
      const { status, workflow, limit } = flags;
      const found = await withStore(terminal, flags, "existing", (store) =>
        store.list({ status, workflow, limit: limit + 1 }),
      );
      const runs = found.slice(0, limit);

      if (flags.json) await printResult(terminal, safeJson(runs));
      else if (runs.length === 0) {
        const where = oneLine(hidePasswords(storeLocation(terminal, flags)));
        terminal.screen.print(`There are no ${(status ?? workflow) ? "such " : ""}runs in ${where}.`);
      } else {
        const colors = colorsFor(terminal.stdout, terminal.env);
        const { table } = await import("../layout.ts");
        const rows = runs.map((run) => [
          oneLine(run.id),
          oneLine(run.workflow, 40),
          colors[STATUS_COLORS[run.status]](run.status),
          String(run.steps),
          String(run.usage.totalTokens ?? "-"),
          ago(run.updatedAt),
        ]);
        await printResult(terminal, table([["ID", "WORKFLOW", "STATUS", "STEPS", "TOKENS", "UPDATED"], ...rows]));
      }
      if (found.length > limit) terminal.screen.print(`These are the newest ${limit}. Raise --limit for more.`);
    });
}

export function addShowCommand(program: Command, terminal: Terminal): void {
  program
    .command("show")
    .description("show a run: its steps, what each changed, its open questions and its error")
    .argument("<id>", ID_HELP)
    .option("--state", "also print the whole state")
    .option("--json", "print the run as JSON, with nothing cut short")
    .addOption(storeOption())
    .action(async (id: string, flags: StoreFlags & { state?: true; json?: true }) => {
      const run = await withStore(terminal, flags, "existing", (store) => loadRun(store, id));
      // Every event can rebuild a whole state, so printing them would take the square of the run's length.
      const { events: _events, records: _records, ...plain } = run;
      if (flags.json) return void (await printResult(terminal, safeJson(plain)));
      const sections = describeRun(run, colorsFor(terminal.stdout, terminal.env));
      if (flags.state) sections.push(`State\n${indent(readable(run.state))}`);
      await printResult(terminal, sections.join("\n\n"));
    });
}

export function addExportCommand(program: Command, terminal: Terminal): void {
  program
    .command("export")
    .description("print a run as one JSON recording, for replay in a test")
    .argument("<id>", ID_HELP)
    .option("--json", "changes nothing: the recording is always JSON")
    .addOption(storeOption())
    .action(async (id: string, flags: StoreFlags) => {
      const { exportRun } = await import("loopwright/testing");
      const recording = await withStore(terminal, flags, "existing", async (store) =>
        exportRun(store, await findRunId(store, id)),
      );
      await printResult(terminal, safeJson(recording, 2));
    });
}

function describeRun(run: StoredRun, colors: Colors): string[] {
  const { bold, dim, red } = colors;
  const { id, workflow, version, status, steps, usage, trace, next, questions, error } = run;
  const [start] = run.events;
  const origin = start?.type === "run.start" ? start.forkedFrom : undefined;
  const about = facts(
    `${oneLine(workflow)}, version ${oneLine(String(version))}`,
    count(steps, "step"),
    tokens(usage),
    `updated ${ago(run.updatedAt)}`,
    origin && `forked from ${oneLine(origin.id)} after ${count(origin.after, "step")}`,
  );

  const digits = String(trace.length).length;
  const lines = trace.map((step, index) => {
    const details = step.changes.slice(0, SHOWN_CHANGES).map(describeChange);
    if (step.changes.length > SHOWN_CHANGES) details.push(`and ${step.changes.length - SHOWN_CHANGES} more changes`);
    if (step.error) details.push(red(`failed: ${oneLine(step.error.message, 300)}`));
    const title = `${String(index + 1).padStart(digits)}  ${bold(place([step.node]))} → ${place([step.next])}  ${dim(duration(step.ms))}`;
    return [title, ...details.map((detail) => indent(detail, " ".repeat(digits + 4)))].join("\n");
  });
  if (status !== "done") lines.push(`Next: ${bold(place([next]))}`);

  return [
    `${bold(oneLine(id))}  ${colors[STATUS_COLORS[status]](status)}\n${about}`,
    lines.join("\n"),
    ...questions.map(describeQuestion),
    error ? `${red(`error [${oneLine(error.code)}]:`)} ${harmless(hidePasswords(error.message))}` : "",
  ].filter(Boolean);
}

function describeChange({ op, path, value }: Change): string {
  if (op === "remove") return `${keyPath(path)} removed`;
  return `${keyPath(path)} ${op === "set" ? "=" : "+="} ${oneLine(JSON.stringify(value), SHOWN_VALUE)}`;
}
