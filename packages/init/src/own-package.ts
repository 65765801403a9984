// The copy of Loopwright that is running: its files, and a tarball made from them.
//
// A new project gets that tarball, not a URL. So it has this very build wherever that came from (a tarball that has
// since gone, a branch that has moved, npx's cache), and it can be installed again on any machine.
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { npm } from "./npm.ts";

type Versions = Record<string, string | undefined>;

export interface Manifest {
  version: string;
  files: string[];
  dependencies: Versions;
  peerDependencies: Versions;
  devDependencies: Versions;
}

export const ownPath = (...names: string[]) => join(fileURLToPath(new URL("../../../", import.meta.url)), ...names);

export async function ownManifest(): Promise<Manifest> {
  return JSON.parse(await readFile(ownPath("package.json"), "utf8"));
}

/** What running an example in a checkout leaves beside it: a store, results, perhaps a `.env` with keys. */
const isLeftOver = (name: string) => name.startsWith(".") || name === "out" || name === "node_modules";

/** The files of an example, as paths from its folder. */
export async function exampleFiles(name: string): Promise<string[]> {
  const folder = ownPath("examples", name);
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1))
    .filter((path) => !path.split(sep).some(isLeftOver));
}

export async function packOwnPackage(manifest: Manifest, signal: AbortSignal | undefined): Promise<Buffer> {
  const copy = await mkdtemp(join(tmpdir(), "loopwright-pack-"));
  try {
    for (const name of [...manifest.files.filter((pattern) => !pattern.startsWith("!")), "README.md", "LICENSE"]) {
      await cp(ownPath(name), join(copy, name), { recursive: true });
    }
    // npm 10 runs "prepare" even with --ignore-scripts, and an installed package has no source to build.
    await writeFile(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: undefined }, null, 2));
    await npm(["pack", "--pack-destination", "."], copy, signal);
    return await readFile(join(copy, `loopwright-${manifest.version}.tgz`));
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}
