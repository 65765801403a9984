import { redact, showPath } from "@loopwright/base";
import type { Change, StoredRun } from "@loopwright/engine";
import type { Command } from "commander";
import { ID_HELP } from "../flags.ts";
import { escapeControls, oneLine, safeJson } from "../output/escape.ts";
import {
  duration,
  formatAge,
  formatPath,
  formatUsage,
  formatValue,
  indent,
  joinFacts,
  plural,
} from "../output/format.ts";
import { describeQuestion } from "../output/next-command.ts";
import { type Colors, colorsFor } from "../output/screen.ts";
import { STATUS_COLORS } from "../output/status.ts";
import { describeRejectedSignal, describeWait } from "../output/waits.ts";
import { loadRun, type StoreFlags, storeOption, withStore } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

const SHOWN_CHANGES = 20;
const SHOWN_VALUE = 80;

export function addShowCommand(program: Command, terminal: Terminal): void {
  program
    .command("show")
    .description("show a run: its steps, what each changed, what it waits for and its error")
    .argument("<id>", ID_HELP)
    .option("--state", "also print the whole state")
    .option("--json", "print the run as JSON, with nothing cut short")
    .addOption(storeOption())
    .action(async (id: string, flags: StoreFlags & { state?: true; json?: true }) => {
      const run = await withStore(terminal, flags, "existing", (store) => loadRun(store, id));
      // Every event can rebuild a whole state, so the output would grow with the square of the run's length.
      const { events: _events, records: _records, ...plain } = run;
      if (flags.json) return void (await printResult(terminal, safeJson(plain)));
      const sections = describeRun(run, colorsFor(terminal.stdout, terminal.env));
      if (flags.state) sections.push(`State\n${indent(formatValue(run.state))}`);
      await printResult(terminal, sections.join("\n\n"));
    });
}

function describeRun(run: StoredRun, colors: Colors): string[] {
  const { bold, dim, red } = colors;
  const { id, workflow, version, status, steps, usage, trace, next, questions, error } = run;
  const [start] = run.events;
  const origin = start?.type === "run.start" ? start.forkedFrom : undefined;
  const about = joinFacts(
    `${oneLine(workflow)}, version ${oneLine(String(version))}`,
    plural(steps, "step"),
    formatUsage(usage),
    run.user !== undefined && `user ${oneLine(run.user, 80)}`,
    `updated ${formatAge(run.updatedAt)}`,
    origin && `forked from ${oneLine(origin.id)} after ${plural(origin.after, "step")}`,
  );

  const digits = String(trace.length).length;
  const lines = trace.map((step, index) => {
    const details = step.changes.slice(0, SHOWN_CHANGES).map(describeChange);
    if (step.changes.length > SHOWN_CHANGES) details.push(`and ${step.changes.length - SHOWN_CHANGES} more changes`);
    if (step.error) details.push(red(`failed: ${oneLine(step.error.message, 300)}`));
    const title = `${String(index + 1).padStart(digits)}  ${bold(formatPath([step.node]))} → ${formatPath([step.next])}  ${dim(duration(step.ms))}`;
    return [title, ...details.map((detail) => indent(detail, " ".repeat(digits + 4)))].join("\n");
  });
  if (status !== "done") lines.push(`Next: ${bold(formatPath([next]))}`);

  return [
    `${bold(oneLine(id))}  ${colors[STATUS_COLORS[status]](status)}\n${about}`,
    lines.join("\n"),
    ...questions.map(describeQuestion),
    (run.waits ?? []).map(describeWait).join("\n"),
    run.signalled ? "A signal has come, and waits for a worker or for `resume`." : "",
    run.events
      .flatMap((event) => (event.type === "signal.rejected" ? red(describeRejectedSignal(event)) : []))
      .join("\n"),
    error ? `${red(`error [${oneLine(error.code)}]:`)} ${escapeControls(redact(error.message))}` : "",
  ].filter(Boolean);
}

function describeChange({ op, path, value }: Change): string {
  const place = oneLine(showPath(path), 200);
  if (op === "remove") return `${place} removed`;
  return `${place} ${op === "set" ? "=" : "+="} ${oneLine(JSON.stringify(value), SHOWN_VALUE)}`;
}
