// Matches rows to stored runs. A run's id is a hash of its input, so the store alone can say which rows are finished.
// Its labels say which model and which version of the code ran it.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { failureOf, fingerprint, invalid, type Json } from "@loopwright/base";
import { isUnnamedAgent, type Workflow } from "@loopwright/engine";
import { type ModelChoice, modelId } from "@loopwright/models";
import type { Flow } from "../flow.ts";

export type Labels = {
  /** The id of the model that serves the nodes that name none. */
  model?: string;
  /** The `model` option, if it was a name, so that `answer` can go on with it. */
  modelOption?: string;
  /** A hash of the workflow's file. */
  code?: string;
  /** A hash of the source of a model that is a function with no id. */
  modelCode?: string;
  /** The file of an agent that has no name. */
  agent?: string;
};

interface Options {
  readonly model?: unknown;
  readonly deps?: object | undefined;
  readonly cluster?: unknown;
  readonly store?: unknown;
  readonly name?: string | undefined;
  readonly file?: string | URL | undefined;
}

/** Gives each input's run id. Equal inputs are separate runs, told apart by how many came before. */
export function runIds(prefix: string, workflow: Workflow, options: Options): (input: Json) => string {
  const variant = { model: modelNameOf(options) ?? null, name: options.name ?? null };
  // Keyed by part of the hash, as a number: this map is all that grows with the number of rows.
  const seen = new Map<bigint, number>();
  return (input) => {
    const hash = fingerprint([workflow.name, workflow.version, variant, input]);
    const key = BigInt(`0x${hash.slice(0, 16)}`);
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return `${prefix}-${hash}-${count}`;
  };
}

/** A cluster's workers have their own model. */
function modelNameOf({ model, cluster }: Options): string | undefined {
  if (cluster) return undefined;
  return typeof model === "string" ? model : process.env.LOOPWRIGHT_MODEL?.trim() || undefined;
}

function modelOf(options: Options): ModelChoice | undefined {
  return options.cluster ? undefined : (options.model ?? Object(options.deps).model ?? modelNameOf(options));
}

export function modelIdOf(options: Options): string | undefined {
  const model = modelOf(options);
  return model === undefined ? undefined : modelId(model);
}

export function labelsOf(flow: Flow, options: Options): Labels {
  const isUnnamed = flow.isAgent && isUnnamedAgent(flow);
  if (isUnnamed && options.store && options.file === undefined && options.name === undefined) {
    const problem = "This agent has no name, so its stored answers could not be told from another agent's.";
    throw invalid(`${problem} Give it one, as in agent({ name: "support" }), or give the batch a "name".`);
  }
  const file = options.file === undefined ? undefined : findFile(options.file);
  const model = modelOf(options);
  return {
    ...(model && { model: modelId(model) }),
    ...(typeof model === "function" && model.id === undefined && { modelCode: hashOf([String(model)]) }),
    ...(typeof options.model === "string" && { modelOption: options.model }),
    ...(file && { code: hashCode(file) }),
    ...(file && isUnnamed && { agent: nameInProject(file) }),
  };
}

/** A run with no labels was stored before there were any, and is assumed to be the same work. */
export function isSameWork(stored: Labels | undefined, own: Labels): boolean {
  return stored === undefined || (stored.model === own.model && stored.agent === own.agent);
}

export function isStale(stored: Labels | undefined, own: Labels): boolean {
  return (["code", "modelCode"] as const).some((key) => stored?.[key] && own[key] && stored[key] !== own[key]);
}

/** All agents with no name have one workflow name, so a run that a batch began is known by the agent's file. */
export function refuseOtherAgent(flow: Flow, stored: Labels | undefined, file: Options["file"]): void {
  if (stored?.agent === undefined || !isUnnamedAgent(flow)) return;
  if (file !== undefined && nameInProject(findFile(file)) === stored.agent) return;
  const fix = file === undefined ? 'Pass that as "file".' : "Answer it with that file.";
  throw invalid(`The question belongs to the agent in ${stored.agent}. ${fix}`);
}

const hashOf = (texts: readonly string[]) => fingerprint(texts).slice(0, 16);

function findFile(file: string | URL): string {
  try {
    return realpathSync(String(file).startsWith("file:") ? fileURLToPath(file) : file);
  } catch (cause) {
    throw invalid(`Cannot read the workflow's "file": ${failureOf(cause).message}`, cause);
  }
}

/** Covers the files that it imports by relative path too, since prompts are often kept in one. */
function hashCode(entry: string): string {
  const files = new Set([entry]);
  const texts: string[] = [];
  for (const file of files) {
    const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
    texts.push(text);
    for (const [, target] of text.matchAll(/\b(?:from|import)\s*\(?["'](\.\.?\/[^"'\n\0]{1,200})["']/g)) {
      const path = resolve(dirname(file), target as string);
      const guesses = [
        path,
        path.replace(/js$/, "ts"),
        ...[".ts", ".js", "/index.ts", "/index.js"].map((end) => path + end),
      ];
      const found = guesses.find((guess) => existsSync(guess) && statSync(guess).isFile());
      if (found) files.add(realpathSync(found));
    }
  }
  return hashOf(texts);
}

/** The path from the nearest package.json, which stays the same when the project is moved or cloned. */
function nameInProject(file: string): string {
  let folder = dirname(file);
  while (folder !== dirname(folder) && !existsSync(join(folder, "package.json"))) folder = dirname(folder);
  return relative(folder, file).replaceAll(sep, "/").slice(-200);
}
