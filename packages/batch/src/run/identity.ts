// Matches rows to stored runs. A run's id is a hash of its input, so the store alone can say which rows are finished.
// Its labels say which model and which version of the code ran it.
import { sep } from "node:path";
import { fingerprint, type Json, redact } from "@loopwright/base";
import type { Workflow } from "@loopwright/engine";
import { type ModelChoice, modelId } from "@loopwright/models";
import type { CodeVersion } from "../edits/version.ts";
import type { BatchOptions } from "./types.ts";

export type Labels = {
  /** The id of the model that serves the nodes that name none. */
  model?: string;
  /** The `model` option, if it was a name, so that `answer` can go on with it. Empty if the name holds a secret. */
  modelOption?: string;
  /** A hash of the source of a model that is a function with no id. */
  modelCode?: string;
  definition?: string | undefined;
  source?: string;
  /** Hashes of a row's cells, which tell rows with equal inputs apart. */
  cells?: string | undefined;
  /** How a row's document was read. */
  document?: string | undefined;
  /** For a row of a folder: where its file was. */
  file?: string | undefined;
  /** Stored by version 0.2 only: a hash of the workflow's files, and the file of an agent that had no name. */
  code?: string;
  agent?: string;
};

/** What keeps runs of the same input apart, besides the workflow: the options `model` and `name`. */
export type Variant = { model: string | null; name: string | null };

/** What a batch knows its own runs by. */
export interface Identity {
  /** The labels of the runs that it starts. */
  readonly labels: Labels;
  readonly variant: Variant;
  /** What the ids of all runs with this input start with. Equal inputs go on with "-1", "-2" and so on. */
  stemOf(input: Json): string;
  /** Whether a stored run had this model. One with no labels is from before there were any, and is taken to. */
  isOwn(stored: Labels | undefined): boolean;
  isStale(stored: Labels | undefined): boolean;
}

const HASHES = ["definition", "source", "code", "modelCode"] as const;

export function identityOf(prefix: string, workflow: Workflow, options: BatchOptions, version: CodeVersion): Identity {
  const { file = "", code, ...hashes } = version;
  const variant = { model: modelNameOf(options) ?? null, name: options.name ?? null };
  const model = modelOf(options);
  const labels: Labels = {
    ...hashes,
    ...(model && { model: redact(modelId(model)) }),
    ...(typeof model === "function" && !model.id && { modelCode: fingerprint([String(model)]).slice(0, 16) }),
    ...(typeof options.model === "string" && {
      modelOption: redact(options.model) === options.model ? options.model : "",
    }),
  };
  const today = { ...labels, code };
  const isOwnFile = (agent: string | undefined) => !agent || !file || file.replaceAll(sep, "/").endsWith(agent);
  // Version 0.2 stored a model's URL whole, with any key in it.
  const isOwnModel = (stored: Labels) =>
    stored.model === labels.model || (model !== undefined && stored.model === model);
  return {
    labels,
    variant,
    stemOf: stemsOf(prefix, workflow, variant),
    isOwn: (stored) => stored === undefined || (isOwnModel(stored) && isOwnFile(stored.agent)),
    isStale: differsFrom(today),
  };
}

/** The identity that a batch had when it ran, whatever the model and the code are today. */
export function earlierIdentity(
  workflow: Workflow,
  { labels, variant }: Pick<Identity, "labels" | "variant">,
): Identity {
  const isOwn = (stored: Labels | undefined) => stored === undefined || stored.model === labels.model;
  return { labels, variant, stemOf: stemsOf("batch", workflow, variant), isOwn, isStale: differsFrom(labels) };
}

const stemsOf = (prefix: string, workflow: Workflow, variant: Variant) => (input: Json) =>
  `${prefix}-${fingerprint([workflow.name, workflow.version, variant, input])}`;

const differsFrom = (today: Labels) => (stored: Labels | undefined) =>
  HASHES.some((key) => stored?.[key] && today[key] && stored[key] !== today[key]);

/** A cluster's workers have their own model. */
function modelNameOf({ model, cluster }: BatchOptions): string | undefined {
  if (cluster) return undefined;
  return typeof model === "string" ? model : process.env.LOOPWRIGHT_MODEL?.trim() || undefined;
}

function modelOf(options: BatchOptions): ModelChoice | undefined {
  return options.cluster ? undefined : (options.model ?? Object(options.deps).model ?? modelNameOf(options));
}
