// Loads the user's file: the workflow or agent that is its default export, and its optional `deps`.
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Agent } from "@loopwright/agents";
import { type Deps, type Workflow, workflowOf } from "@loopwright/engine";
import type * as Jiti from "jiti";
import { asUsage, failureOf, UsageError } from "../errors.ts";
import { isObject } from "../input/json.ts";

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

async function importFile(file: string): Promise<Record<string, unknown>> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`There is no file ${file}. Name a .ts or .js file whose default export is a workflow.`);
  const path = resolve(file);
  try {
    // Node loads most .mjs files without help. jiti gets the others, such as one that imports TypeScript.
    const loaded = path.endsWith(".mjs") && (await import(pathToFileURL(path).href).catch(() => undefined));
    return loaded || (await loaderFor(path).import(path));
  } catch (cause) {
    const { code, message } = failureOf(cause);
    const [, missing] = /^Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)[/']/.exec(message) ?? [];
    const problem = message.replace(/\nRequire stack:.*/s, "");
    const fix = missing ? `. Install "${missing}" in that file's project.` : "";
    throw Object.assign(new Error(`Cannot load ${file}: ${problem}${fix}`, { cause }), {
      code: code === "invalid_workflow" ? code : "failed",
    });
  }
}

/** jiti lets Node load installed packages, so the file and this command share one copy of the engine. */
function loaderFor(path: string) {
  // An `import` would first scan all of jiti's CommonJS bundle for its exports, which takes longer than to run it.
  const { createJiti } = createRequire(import.meta.url)("jiti") as typeof Jiti;
  const plain = createJiti(path, { interopDefault: false });
  const engineOf = (loader: typeof plain) => loader.esmResolve("loopwright", { try: true });
  try {
    const aliased = createJiti(path, { interopDefault: false, tsconfigPaths: true });
    // A tsconfig.json that maps "loopwright" itself, to its source, would give the file a second engine.
    return engineOf(aliased) === engineOf(plain) ? aliased : plain;
  } catch {
    // tsconfig.json may extend a package that is not installed. That should fail only a file that needs its paths.
    return plain;
  }
}
