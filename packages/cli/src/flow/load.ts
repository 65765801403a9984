// Loads the user's file: the workflow or agent that is its default export, and its optional `deps`.
import type { Agent } from "@loopwright/agents";
import { isObject } from "@loopwright/base";
import { type Deps, type Workflow, workflowOf } from "@loopwright/engine";
import { asUsage, failureOf, UsageError } from "../errors.ts";
import { importFile } from "./import-file.ts";

/** The flags that add to a file's `deps`. */
export interface DepsFlags {
  model?: string | undefined;
  cache?: string | undefined;
}

export interface Flow {
  /** As the user typed it. */
  readonly file: string;
  readonly workflow: Workflow;
  readonly isAgent: boolean;
  /** The default export: the workflow, or the agent that it belongs to. */
  readonly exported: Workflow | Agent<unknown>;
  /** The file's other exports, such as `schedules`. */
  readonly exports: Readonly<Record<string, unknown>>;
  /** Makes the file's `deps` for a run that has no user, with what the flags set on top. */
  deps(flags: DepsFlags): Promise<Deps>;
  /** The same for each run's user. The file's function is called only once, unless it takes the user. */
  depsFor(flags: DepsFlags): Promise<(user?: string) => Promise<Deps>>;
}

export async function loadFlow(file: string): Promise<Flow> {
  const { default: exported, deps, ...others } = await importFile(file);
  const workflow = workflowOf(exported);
  if (!workflow) {
    const named = Object.keys(others).find((name) => workflowOf(others[name]));
    const fix = `export default ${named ?? "workflow({ … })"};`;
    throw new UsageError(`The default export of ${file} must be a workflow or an agent. Add: ${fix}`);
  }
  let shared: Deps | undefined;

  async function depsFor(flags: DepsFlags) {
    const fromFlags = await depsFromFlags(flags);
    const takesUser = typeof deps === "function" && deps.length > 0;
    if (!takesUser) shared ??= await makeDeps(file, deps ?? {});
    return async (user?: string) => {
      const made = shared ?? (await makeDeps(file, deps, user));
      return fromFlags ? { ...made, ...fromFlags } : made;
    };
  }

  return {
    file,
    workflow,
    isAgent: exported !== workflow,
    exported: exported as Flow["exported"],
    exports: others,
    deps: async (flags) => (await depsFor(flags))(),
    depsFor,
  };
}

async function depsFromFlags({ model, cache }: DepsFlags): Promise<Deps | undefined> {
  if (model === undefined && cache === undefined) return undefined;
  const nodes = await import("@loopwright/models");
  return asUsage(() => {
    // Checked up front: otherwise a bad name would be found only at the first model call, in a stored run.
    if (model !== undefined) nodes.model(model);
    return { ...(model !== undefined && { model }), ...(cache !== undefined && { cache: nodes.modelCache(cache) }) };
  });
}

async function makeDeps(file: string, deps: unknown, user?: string): Promise<Deps> {
  let made: unknown;
  try {
    made = await (typeof deps === "function" ? deps(user) : deps);
  } catch (cause) {
    throw new Error(`"deps" in ${file} failed: ${failureOf(cause).message}`, { cause });
  }
  if (!isObject(made)) throw new UsageError(`"deps" in ${file} must be an object, or a function that gives one.`);
  return made;
}
