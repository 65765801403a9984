// Executes the user's .ts or .js file, exactly once, and gives its exports.
import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { failureOf } from "@loopwright/base";
import type * as Jiti from "jiti";
import { UsageError } from "../errors.ts";

export async function importFile(file: string): Promise<Record<string, unknown>> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`There is no file ${file}. Name a .ts or .js file whose default export is a workflow.`);
  try {
    return (await execute(resolve(file))) as Record<string, unknown>;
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

/** Left to itself, jiti gives JavaScript to Node and, if that throws, executes it again. So we choose one of the two. */
async function execute(path: string): Promise<unknown> {
  if (!/\.[cm]?js$/.test(path)) return loaderFor(path).import(path);
  const url = pathToFileURL(path).href;
  const isModule = path.endsWith(".mjs") || (path.endsWith(".js") && packageTypeOf(dirname(path)) === "module");
  if (isModule && (await canNodeLoad(url))) return import(url);
  return loaderFor(path).evalModule(readFileSync(path, "utf8"), { filename: path, async: true, forceTranspile: true });
}

function packageTypeOf(folder: string): string | undefined {
  const manifest = join(folder, "package.json");
  if (existsSync(manifest)) return createRequire(manifest)(manifest).type;
  return dirname(folder) === folder ? undefined : packageTypeOf(dirname(folder));
}

/**
 * False if, say, the file imports TypeScript. Node finds and parses all imports before it executes any, so a first
 * import that throws lets us ask without executing the file.
 */
function canNodeLoad(url: string): Promise<boolean> {
  const source = `import "data:text/javascript,throw true"; import ${JSON.stringify(url)};`;
  return import(`data:text/javascript,${encodeURIComponent(source)}`).catch((thrown) => thrown === true);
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
