import { lstatSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { checkRules, checkValue, invalid, is, messageOf, required } from "@loopwright/base";
import { npm } from "./npm.ts";
import { exampleFiles, ownManifest, ownPath, packOwnPackage } from "./own-package.ts";
import { packageJson } from "./package-json.ts";
import { type TemplateName, templates } from "./templates.ts";

export interface ProjectOptions {
  /** "blog" by default. */
  template?: TemplateName | undefined;
  /** With false, only the files are written. */
  install?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export interface Project {
  /** An absolute path. */
  readonly folder: string;
  /** What was written, as paths from the folder. */
  readonly files: readonly string[];
}

const RULES = { template: is.oneOf(...Object.keys(templates)), install: is.flag, signal: is.signal };

/** Every project gets these from templates/. They are kept without their dots, since npm packs no `.gitignore`. */
const SHARED_FILES = { ".env.example": "env.example", ".gitignore": "gitignore", "tsconfig.json": "tsconfig.json" };

/**
 * Makes a project that runs, and installs this build of Loopwright in it with npm. If the folder already has one of the
 * project's files, it throws and writes nothing.
 *
 * @example
 * ```ts
 * import { createProject } from "loopwright/init";
 *
 * const { files } = await createProject("app", { template: "blog" });
 * ```
 */
export async function createProject(path: string, options: ProjectOptions = {}): Promise<Project> {
  checkValue("createProject", "folder", path, required(is.label));
  checkRules("createProject", options, RULES);
  const { template = "blog", install = true, signal } = options;
  const folder = resolve(path);
  const own = await ownManifest();
  const tarball = `vendor/loopwright-${own.version}.tgz`;

  const files = new Map<string, string | Buffer>();
  files.set("package.json", packageJson(basename(folder), templates[template], tarball, own));
  for (const [name, from] of Object.entries(SHARED_FILES)) files.set(name, await readFile(ownPath("templates", from)));
  for (const name of await exampleFiles(template)) files.set(name, await readFile(ownPath("examples", template, name)));
  refuseToOverwrite(folder, [...files.keys(), tarball, "package-lock.json", "node_modules"]);
  files.set(tarball, await packOwnPackage(own, signal));

  for (const [name, content] of files) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content, { flag: "wx" });
  }
  if (install) await installPackages(folder, signal);
  return { folder, files: [...files.keys()].sort() };
}

function refuseToOverwrite(folder: string, names: readonly string[]): void {
  let taken: string[];
  try {
    taken = names.filter((name) => lstatSync(join(folder, name), { throwIfNoEntry: false }));
  } catch (cause) {
    throw invalid(`Cannot make a project in ${folder}: ${messageOf(cause)}`, cause);
  }
  if (taken.length > 0)
    throw invalid(`${folder} already has ${taken.join(", ")}. Nothing was written. Name another folder.`);
}

async function installPackages(folder: string, signal: AbortSignal | undefined): Promise<void> {
  try {
    // No package needs its install script, and node-llama-cpp's may start a compiler.
    await npm(["install", "--prefix", ".", "--include=dev", "--ignore-scripts", "--no-audit"], folder, signal);
  } catch (cause) {
    signal?.throwIfAborted();
    const fix = `Run "npm install" there to try again.`;
    throw new Error(`The files are in ${folder}, but the install failed. ${fix}\n${messageOf(cause)}`, { cause });
  }
}
