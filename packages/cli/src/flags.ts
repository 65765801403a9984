// The flags that several commands share, and the readers of their values.

import { parseNumber } from "@loopwright/base";
import type { Usage } from "@loopwright/engine";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type StoreFlags, storeOption } from "./store.ts";

export interface ClusterFlags {
  temporal?: string;
  taskQueue?: string;
  namespace?: string;
}

export interface RunFlags extends StoreFlags, ClusterFlags {
  model?: string;
  cache?: string;
  maxSteps?: number;
  budget?: Usage;
  json?: true;
  quiet?: true;
  stream?: true;
}

export const FLOW_HELP = "a .ts or .js file whose default export is a workflow";
export const ID_HELP = "a run's id, or its start";
export const SET_HELP = "set one key of the state, such as topic=tides (repeatable)";
export const MODEL_HELP = "for nodes that name no model, such as openai/gpt-4o (default: $LOOPWRIGHT_MODEL)";

export function addRunFlags(command: Command): Command {
  return command
    .option("-m, --model <name>", MODEL_HELP)
    .addOption(cacheOption())
    .option("--max-steps <n>", "the most steps that a run may take", wholeNumber(1))
    .option("--budget <counter=n>", "a cap on usage, such as totalTokens=50000 (repeatable)", addCap)
    .addOption(storeOption())
    .option("-q, --quiet", "show no progress");
}

/** For the commands that show one run from its start to its result. */
export function addOneRunFlags(command: Command): Command {
  return addRunFlags(command)
    .option("--stream", "print what models write as they write it")
    .option("--json", "print the id, status, state, trace and usage as one line of JSON");
}

const DEFAULT_CACHE = ".loopwright/cache.db";

export function cacheOption(): Option {
  return new Option("--cache [file]", "reuse the model's replies across runs").preset(DEFAULT_CACHE);
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const upTo = most === Number.MAX_SAFE_INTEGER ? "" : ` to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number from ${least}${upTo}.`);
  };
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function addCap(text: string, earlier: Usage | undefined): Usage {
  const [, counter = "", amount = ""] = /^([^=]+)=([^-].*)$/.exec(text) ?? [];
  const cap = parseNumber(amount);
  if (cap === undefined) throw new InvalidArgumentError("It must be a counter and its cap, such as totalTokens=50000.");
  return { ...earlier, [counter]: cap };
}
