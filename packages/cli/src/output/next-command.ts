// What to type next: the commands that resume or wake a run, and the questions that it waits on.
import { quoteForShell, redact } from "@loopwright/base";
import type { Question } from "@loopwright/engine";
import type { RunFlags } from "../flags.ts";
import { DEFAULT_STORE, hasPassword, type StoreFlags, storeLocation } from "../store.ts";
import type { Terminal } from "../terminal.ts";
import { escapeControls, safeJson } from "./escape.ts";
import { formatPath, formatValue, indent } from "./format.ts";

/** A command line that uses the same store and cluster as this one did. */
function commandLine(terminal: Terminal, name: string, args: string[], flags: RunFlags): string {
  const store = storeLocation(terminal, flags);
  const repeated = {
    // A URL with a password came from the environment, and stays there.
    "--store": store === DEFAULT_STORE || hasPassword(store) ? flags.store : store,
    // Left out, the flag would give way to another model. With *** for its key, the user sees what to fill in.
    "--model": flags.model && redact(flags.model),
    "--cache": flags.cache,
    "--max-steps": flags.maxSteps?.toString(),
    "--temporal": flags.temporal,
    "--task-queue": flags.taskQueue,
    "--namespace": flags.namespace,
  };
  const options = [
    ...Object.entries(repeated).flatMap(([flag, value]) => (value === undefined ? [] : [flag, value])),
    ...Object.entries(flags.budget ?? {}).flatMap(([counter, cap]) => ["--budget", `${counter}=${cap}`]),
  ];
  const words = args.some((arg) => arg.startsWith("-")) ? [...options, "--", ...args] : [...args, ...options];
  return [...terminal.launcher, name, ...words].map(quoteForShell).join(" ");
}

export function resumeCommand(terminal: Terminal, file: string, id: string, flags: RunFlags): string {
  return commandLine(terminal, "resume", [file, id], flags);
}

/** A worker has no flags for limits: it keeps those that the run was started with. */
export function workerCommand(terminal: Terminal, file: string, { maxSteps, budget, ...flags }: RunFlags): string {
  return commandLine(terminal, "worker", [file], flags);
}

export function showCommand(terminal: Terminal, id: string, { store }: StoreFlags): string {
  return commandLine(terminal, "show", [id], { store });
}

export function pruneCommand(terminal: Terminal, ids: readonly string[], { store }: StoreFlags): string {
  return commandLine(terminal, "prune", [...ids], { store });
}

/** The signal's body goes at its end. */
export function signalCommand(terminal: Terminal, id: string, name: string, flags: RunFlags): string {
  const { model, cache, maxSteps, budget, ...where } = flags;
  return commandLine(terminal, "signal", [id, name], where);
}

export function describeQuestion({ id, path, prompt, data, suggestion, schema }: Question): string {
  const { $schema: _, ...shape } = schema;
  const details = [
    data === undefined ? [] : formatValue(data),
    suggestion === undefined ? [] : `Suggested: ${safeJson(suggestion)}`,
    `Asked by ${formatPath(path)}, with the id ${id}. The answer must fit ${safeJson(shape)}`,
  ];
  return `? ${escapeControls(prompt)}\n${indent(details.flat().join("\n"))}`;
}

/** By id, so that an answer which comes late or twice cannot reach a later question. */
export function howToAnswer(questions: readonly Question[]): string {
  const answers = `{"${questions[0]?.id}": <JSON>${questions.length > 1 ? ", …" : ""}}`;
  return `It asks at a terminal. In a script, add --answers '${answers}'.`;
}

export function howToReview(terminal: Terminal, file: string, { store }: StoreFlags): string {
  const sheet = `${commandLine(terminal, "questions", [], { store })} -o review.xlsx`;
  return `To answer in a browser: ${commandLine(terminal, "review", [file], { store })}\nOr in a spreadsheet: ${sheet}`;
}
