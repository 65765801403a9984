// The flags that batch, answer and eval share, and what they turn into for the library.

import { resolve } from "node:path";
import type { BatchOptions } from "@loopwright/batch";
import type { Table, TableOptions } from "@loopwright/documents";
import type { Store, Usage } from "@loopwright/engine";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../errors.ts";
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

/** Loaded by a command when it runs, so that the other commands start without it. */
export const loadLibrary = () => import("@loopwright/batch");

export function concurrencyOption(): Option {
  return new Option("-c, --concurrency <n>", "how many runs go at once").argParser(wholeNumber(1, 10_000)).default(8);
}

export function totalBudgetOption(): Option {
  return new Option(
    "--total-budget <counter=n>",
    "a cap on all rows together, such as costUsd=20 (repeatable)",
  ).argParser(addCap);
}

export function columnOption(): Option {
  return new Option(
    "--column <key=header>",
    "the column that fills a key, such as text=Message (repeatable)",
  ).argParser(addColumn);
}

export function addTableFlags(command: Command): Command {
  return command
    .option("--sheet <name>", "the sheet of an xlsx file (default: the one whose headers fit best)")
    .addOption(new Option("--decimal <mark>", "the decimal mark, for numbers such as 1,250").choices([".", ","]))
    .addOption(
      new Option("--dates <order>", "day or month first, for dates such as 03/04/2026").choices(["dmy", "mdy"]),
    )
    .option("--encoding <name>", "the file's encoding, such as windows-1252 (default: UTF-8)")
    .addOption(
      new Option("--format <name>", "the file's format (default: by its extension, else jsonl)").choices([
        "csv",
        "tsv",
        "xlsx",
        "jsonl",
        "json",
      ]),
    );
}

function addColumn(text: string, earlier: Record<string, string> | undefined): Record<string, string> {
  const [, key, header] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined || header === undefined)
    throw new InvalidArgumentError("It must be a key and a header, such as text=Message.");
  return { ...earlier, [key]: header };
}

export async function tableOf({ stdin }: Terminal, path: string, flags: TableFlags): Promise<Table> {
  const { column: columns, sheet, decimal, dates, encoding, format } = flags;
  return (await import("@loopwright/documents")).readTable(path === "-" ? stdin : path, {
    columns,
    sheet,
    decimal,
    dates,
    encoding,
    format,
  });
}

export function refuseToOverwrite(input: string, output: string | undefined): void {
  if (output !== undefined && resolve(input) === resolve(output))
    throw new UsageError(`${output} is the file that is being read. Name another for the output.`);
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
