// Hashes of a workflow's code and prompts. A run keeps them as labels, and its row is stale once they differ.
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { failureOf, fingerprint, invalid, WorkflowError } from "@loopwright/base";
import type { Workflow } from "@loopwright/engine";
import { describeWorkflow } from "./definition.ts";
import { findImport, readText, statOf } from "./modules.ts";
import { readSource } from "./source.ts";

export interface CodeVersion {
  /** The workflow's file, if the user named it. */
  readonly file?: string;
  readonly definition?: string | undefined;
  readonly source?: string;
  /** The hash that version 0.2 stored. It is compared, and no longer stored. */
  readonly code?: string;
}

const hashOf = (value: unknown) => fingerprint(value).slice(0, 16);
const toPath = (file: string | URL) => (String(file).startsWith("file:") ? fileURLToPath(file) : String(file));

/** A workflow's options may come to hold state as it runs, so each is described only once. */
const definitions = new WeakMap<Workflow, string>();

/** Undefined for a workflow that another copy of Loopwright made, as under a global install. Its source still counts. */
function hashDefinition(workflow: Workflow): string | undefined {
  try {
    if (!definitions.has(workflow)) definitions.set(workflow, hashOf(describeWorkflow(workflow)));
  } catch (error) {
    if (!(error instanceof WorkflowError)) throw error;
  }
  return definitions.get(workflow);
}

/** Where no `file` is named, the source is read from `caller`, the file that called `batch`. */
export function codeVersionOf(workflow: Workflow, named: string | URL | undefined, caller?: string): CodeVersion {
  const definition = hashDefinition(workflow);
  if (named === undefined) {
    const path = caller && toPath(caller);
    const source = path && statOf(path)?.isFile() ? readSource(realpathSync(path), false) : [];
    return { definition, ...(source.length > 0 && { source: hashOf(source) }) };
  }
  try {
    const file = realpathSync(toPath(named));
    return { file, definition, source: hashOf(readSource(file, true)), code: hashWholeFiles(file) };
  } catch (cause) {
    throw invalid(`Cannot read the workflow's "file": ${failureOf(cause).message}`, cause);
  }
}

function hashWholeFiles(entry: string): string {
  const files = new Set([entry]);
  const texts: string[] = [];
  for (const file of files) {
    const text = readText(file);
    texts.push(text);
    for (const [, target = ""] of text.matchAll(/\b(?:from|import)\s*\(?["'](\.\.?\/[^"'\n\0]{1,200})["']/g))
      files.add(findImport(file, target) ?? entry);
  }
  return hashOf(texts);
}
