import { parseDuration, type RunStatus } from "@loopwright/engine";
import { type Command, Option } from "commander";
import { asUsage, UsageError } from "../errors.ts";
import { ID_HELP } from "../flags.ts";
import { safeJson } from "../output/escape.ts";
import { plural } from "../output/format.ts";
import { findRunId, type StoreFlags, storeOption, withStore } from "../store.ts";
import { EXIT, printResult, type Terminal } from "../terminal.ts";

const NEVER_DELETED = "Runs that are paused, queued or live, or that another run follows, are never deleted.";

export function addPruneCommand(program: Command, terminal: Terminal): void {
  type Flags = StoreFlags & { olderThan?: string; status?: RunStatus; workflow?: string; all?: true; json?: true };
  program
    .command("prune")
    .description("delete stored runs, but never a paused or live one")
    .argument("[ids...]", ID_HELP)
    .option("--older-than <age>", "only runs unchanged for this long, such as 12h or 30d")
    .addOption(
      new Option("--status <status>", "only runs with this status").choices(["done", "failed", "aborted", "crashed"]),
    )
    .option("--workflow <name>", "only runs of this workflow")
    .option("--all", "every run that may be deleted")
    .option("--json", "print the deleted ids as a JSON list")
    .addOption(storeOption())
    .action(async (given: string[], flags: Flags) => {
      const { olderThan, status, workflow } = flags;
      const olderThanMs = olderThan === undefined ? undefined : asUsage(() => parseDuration(olderThan));
      if (!flags.all && (given[0] ?? olderThanMs ?? status ?? workflow) === undefined)
        throw new UsageError("Say which runs to delete: an id, --older-than, --status, --workflow, or --all.");

      const deleted = await withStore(terminal, flags, "existing", async (store) => {
        const ids = given.length === 0 ? undefined : await Promise.all(given.map((id) => findRunId(store, id)));
        return store.prune({ ids, olderThanMs, status, workflow });
      });
      if (flags.json) await printResult(terminal, safeJson(deleted));
      const isShort = deleted.length < new Set(given).size;
      const why = isShort || deleted.length === 0 ? ` ${NEVER_DELETED}` : "";
      terminal.screen.print(`Deleted ${plural(deleted.length, "run")}.${why}`);
      if (isShort) terminal.exitCode = EXIT.failed;
    });
}
