// The commands that look after the store: check and prune.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Failure, RunStatus } from "loopwright";
import { failureOf, UsageError } from "../errors.ts";
import { oneLine, safeJson } from "../escape.ts";
import { FLOW_HELP, ID_HELP } from "../flags.ts";
import { count } from "../format.ts";
import { loadFlow } from "../load.ts";
import { findRunId, type StoreFlags, storeOption, withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

export function addCheckCommand(program: Command, terminal: Terminal): void {
  program
    .command("check")
    .description("list the stored runs that this code could not resume")
    .argument("<flow>", FLOW_HELP)
    .option("--json", "print a JSON list")
    .addOption(storeOption())
    .action(async (file: string, flags: StoreFlags & { json?: true }) => {
      const { workflow } = await loadFlow(file);
      const misfits: { id: string; status: RunStatus; error: Failure }[] = [];
      const others = new Set<string>();
      let checked = 0;

      await withStore(terminal, flags, "existing", async (store) => {
        for (const { id, status, workflow: name } of await store.list()) {
          if (status === "done") continue;
          if (name !== workflow.name) {
            others.add(name);
            continue;
          }
          checked++;
          await workflow.check(id, { store }).catch((thrown) => {
            const error = failureOf(thrown);
            if (error.code === "incompatible_run") misfits.push({ id, status, error });
            else if (error.code !== "run_not_found") throw thrown;
          });
        }
      });

      const lines = misfits.map(({ id, status, error }) => oneLine(`${id}  ${status}  ${error.message}`));
      if (flags.json || lines.length > 0)
        await printResult(terminal, flags.json ? safeJson(misfits) : lines.join("\n"));
      const runs = `${count(checked, "unfinished run")} of "${oneLine(workflow.name)}"`;
      terminal.screen.print(`This code can resume ${checked - misfits.length} of ${runs}.`);
      // A renamed workflow strands its runs too, and only the user knows its old name.
      if (others.size > 0)
        terminal.screen.print(`Not checked: unfinished runs of ${oneLine([...others].join(", "), 300)}.`);
      if (misfits.length > 0) terminal.exitCode = EXIT.failed;
    });
}

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

function age(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?([smhdw])$/.exec(text) ?? [];
  const ms = Number(amount) * (UNIT_MS[unit] ?? Number.NaN);
  if (!Number.isFinite(ms))
    throw new InvalidArgumentError("It must be a number and a unit (s, m, h, d or w), such as 30d.");
  return ms;
}

const SPARED = "Runs that are paused, queued or live, or that another run follows, are never deleted.";

export function addPruneCommand(program: Command, terminal: Terminal): void {
  type Flags = StoreFlags & { olderThan?: number; status?: RunStatus; workflow?: string; all?: true; json?: true };
  program
    .command("prune")
    .description("delete stored runs, but never a paused or live one")
    .argument("[id]", ID_HELP)
    .option("--older-than <age>", "only runs unchanged for this long, such as 12h or 30d", age)
    .addOption(
      new Option("--status <status>", "only runs with this status").choices(["done", "failed", "aborted", "crashed"]),
    )
    .option("--workflow <name>", "only runs of this workflow")
    .option("--all", "every run that may be deleted")
    .option("--json", "print the deleted ids as a JSON list")
    .addOption(storeOption())
    .action(async (given: string | undefined, flags: Flags) => {
      const { olderThan: olderThanMs, status, workflow } = flags;
      if (!flags.all && (given ?? olderThanMs ?? status ?? workflow) === undefined)
        throw new UsageError("Say which runs to delete: an id, --older-than, --status, --workflow, or --all.");

      const deleted = await withStore(terminal, flags, "existing", async (store) => {
        const id = given === undefined ? undefined : await findRunId(store, given);
        return store.prune({ id, olderThanMs, status, workflow });
      });
      if (flags.json) await printResult(terminal, safeJson(deleted));
      terminal.screen.print(`Deleted ${count(deleted.length, "run")}.${deleted.length === 0 ? ` ${SPARED}` : ""}`);
      if (given !== undefined && deleted.length === 0) terminal.exitCode = EXIT.failed;
    });
}
