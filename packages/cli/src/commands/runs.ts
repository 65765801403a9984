import { type Command, Option } from "commander";
import type { RunStatus } from "loopwright";
import { hidePasswords } from "../errors.ts";
import { wholeNumber } from "../flags.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { formatAge, formatCost } from "../output/format.ts";
import { colorsFor } from "../output/screen.ts";
import { STATUS_COLORS } from "../output/status.ts";
import { type StoreFlags, storeLocation, storeOption, withStore } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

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
        const { table } = await import("../output/columns.ts");
        const showsCost = runs.some(({ usage }) => usage.costUsd !== undefined);
        const rows = runs.map((run) => [
          oneLine(run.id),
          oneLine(run.workflow, 40),
          colors[STATUS_COLORS[run.status]](run.status),
          String(run.steps),
          String(run.usage.totalTokens ?? "-"),
          ...(showsCost ? [run.usage.costUsd === undefined ? "-" : formatCost(run.usage.costUsd)] : []),
          formatAge(run.updatedAt),
        ]);
        await printResult(
          terminal,
          table([["ID", "WORKFLOW", "STATUS", "STEPS", "TOKENS", ...(showsCost ? ["COST"] : []), "UPDATED"], ...rows]),
        );
      }
      if (found.length > limit) terminal.screen.print(`These are the newest ${limit}. Raise --limit for more.`);
    });
}
