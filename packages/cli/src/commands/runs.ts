import { formatCost, redact } from "@loopwright/base";
import type { RunStatus, RunSummary, Store } from "@loopwright/engine";
import { type Command, Option } from "commander";
import { wholeNumber } from "../flags.ts";
import { oneLine, safeJson } from "../output/escape.ts";
import { formatAge } from "../output/format.ts";
import { colorsFor } from "../output/screen.ts";
import { STATUS_COLORS } from "../output/status.ts";
import { summarizeWaits } from "../output/waits.ts";
import { type StoreFlags, storeLocation, storeOption, withStore } from "../store.ts";
import { printResult, type Terminal } from "../terminal.ts";

export function addRunsCommand(program: Command, terminal: Terminal): void {
  type Flags = StoreFlags & {
    status?: RunStatus;
    workflow?: string;
    user?: string;
    search?: string;
    limit: number;
    json?: true;
  };
  program
    .command("runs")
    .description("list stored runs, newest first")
    .addOption(new Option("--status <status>", "only runs with this status").choices(Object.keys(STATUS_COLORS)))
    .option("--workflow <name>", "only runs of this workflow")
    .option("--user <id>", "only runs of this user")
    .option("--search <text>", "only runs with this text in their id or input")
    .option("-n, --limit <n>", "how many to list", wholeNumber(1, 1_000_000), 50)
    .option("--json", "print a JSON list")
    .addOption(storeOption())
    .action((flags: Flags) =>
      withStore(terminal, flags, "existing", async (store) => {
        const { status, workflow, user, search, limit } = flags;
        const found = await store.list({ status, workflow, user, search, limit: limit + 1 });
        const runs = found.slice(0, limit);

        if (flags.json) await printResult(terminal, safeJson(runs));
        else if (runs.length > 0) await printResult(terminal, await tableOf(terminal, store, runs));
        else {
          const where = oneLine(redact(storeLocation(terminal, flags)));
          terminal.screen.print(
            `There are no ${(status ?? workflow ?? user ?? search) ? "such " : ""}runs in ${where}.`,
          );
        }
        if (found.length > limit) terminal.screen.print(`These are the newest ${limit}. Raise --limit for more.`);
      }),
    );
}

async function tableOf({ stdout, env }: Terminal, store: Store, runs: readonly RunSummary[]): Promise<string> {
  const { table } = await import("../output/columns.ts");
  const colors = colorsFor(stdout, env);
  const rows: Record<string, string | undefined>[] = [];
  for (const run of runs) {
    const { totalTokens = "-", costUsd } = run.usage;
    rows.push({
      ID: oneLine(run.id),
      WORKFLOW: oneLine(run.workflow, 40),
      STATUS: colors[STATUS_COLORS[run.status]](run.status),
      STEPS: String(run.steps),
      TOKENS: String(totalTokens),
      COST: costUsd === undefined ? undefined : formatCost(costUsd),
      UPDATED: formatAge(run.updatedAt),
      "WAITS FOR": await waitsOf(store, run),
    });
  }
  // A column that no run has a value for is left out.
  const titles = Object.keys(rows[0] ?? {}).filter((title) => rows.some((row) => row[title] !== undefined));
  return table([titles, ...rows.map((row) => titles.map((title) => row[title] ?? "-"))]);
}

async function waitsOf(store: Store, { id, status, signalled }: RunSummary): Promise<string | undefined> {
  if (status !== "paused") return undefined;
  if (signalled) return "a worker, to take its signal";
  // One damaged run must not hide the list. `show` gives its error.
  const run = await store.load(id).catch(() => "unreadable" as const);
  if (run === "unreadable") return "(cannot be read)";
  return run?.waits?.length ? summarizeWaits(run.waits) : undefined;
}
