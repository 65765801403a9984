// The flags that batch, answer and eval share, and what they turn into for the library.

import type { BatchOptions } from "@loopwright/batch";
import type { Table, TableOptions } from "@loopwright/documents";
import type { Store, Usage } from "@loopwright/engine";
import { type Command, InvalidArgumentError, Option } from "commander";
import { addCap, type RunFlags, wholeNumber } from "../flags.ts";
import type { DepsFlags } from "../flow/load.ts";
import { usesCluster, withCluster } from "../run/cluster.ts";
import type { Terminal } from "../terminal.ts";

export interface TableFlags extends Omit<TableOptions, "columns"> {
  column?: Record<string, string>;
}

export interface ManyRunsFlags extends RunFlags, TableFlags {
  concurrency: number;
  totalBudget?: Usage;
}

/** The flags of `batch` and `eval`, which run a table's rows. */
export function addInputFlags(command: Command): Command {
  return addTableFlags(command)
    .option("--total-budget <counter=n>", "a cap on all rows together, such as costUsd=20 (repeatable)", addCap)
    .option("--column <key=header>", "the column that fills a key, such as text=Message (repeatable)", addColumn);
}

const choice = (flag: string, help: string, values: string[]) => new Option(flag, help).choices(values);

export function addTableFlags(command: Command): Command {
  const formats = ["csv", "tsv", "xlsx", "jsonl", "json"];
  return command
    .option("-c, --concurrency <n>", "how many runs go at once", wholeNumber(1, 10_000), 8)
    .option("--sheet <name>", "the sheet of an xlsx file (default: the visible one whose headers fit best)")
    .addOption(choice("--decimal <mark>", "the decimal mark, for numbers such as 1,250", [".", ","]))
    .addOption(choice("--dates <order>", "day or month first, for dates such as 03/04/2026", ["dmy", "mdy"]))
    .option("--encoding <name>", "the file's encoding, such as windows-1252 (default: UTF-8)")
    .addOption(choice("--format <name>", "the file's format (default: by its extension, else jsonl)", formats));
}

function addColumn(text: string, earlier: Record<string, string> | undefined): Record<string, string> {
  const [, key, header] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined || header === undefined)
    throw new InvalidArgumentError("It must be a key and a header, such as text=Message.");
  return { ...earlier, [key]: header };
}

export async function tableOf({ stdin }: Terminal, path: string, flags: TableFlags): Promise<Table> {
  const { column: columns, sheet, decimal, dates, encoding, format } = flags;
  const { readTable } = await import("@loopwright/documents");
  return readTable(path === "-" ? stdin : path, { columns, sheet, decimal, dates, encoding, format });
}

export async function refuseToOverwrite(input: string, output: string | undefined): Promise<void> {
  if (output !== undefined) await (await import("@loopwright/documents")).refuseToOverwrite(input, output);
}

type RunOptions<Deps> = Pick<BatchOptions, "model" | "cluster" | "concurrency" | "maxSteps" | "budget"> & {
  store: Store;
  deps?: Deps;
};

/** Gives `work` the options that say how and where runs happen. On a Temporal cluster, the workers have the `deps`. */
export async function withRunOptions<Deps, T>(
  store: Store,
  flags: ManyRunsFlags,
  makeDeps: (flags: DepsFlags) => Promise<Deps>,
  work: (options: RunOptions<Deps>) => Promise<T>,
): Promise<T> {
  const { model, concurrency, maxSteps, budget } = flags;
  const shared = { store, concurrency, maxSteps, budget };
  if (usesCluster(flags)) return withCluster(store, flags, (cluster) => work({ ...shared, cluster }));
  return work({ ...shared, model, deps: await makeDeps(flags) });
}
