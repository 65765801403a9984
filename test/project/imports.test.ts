import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };

const root = resolve(import.meta.dirname, "../..");

/** Every import in the code under `folder`. A relative one is given as a path from the root. */
function importsUnder(folder) {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(tsx?|mjs)$/.test(file) && !file.includes("node_modules"))
    .flatMap((name) => {
      const file = join(root, folder, name);
      const found = readFileSync(file, "utf8").matchAll(
        /^(?:import|export)( type)? (?:[^;"=(]*? from )?"([^"]+)";$|\bimport\("([^"]+)"\)/gm,
      );
      return [...found].map(([, typeOnly, fixed, lazy = fixed]) => ({
        file: relative(root, file),
        typeOnly: Boolean(typeOnly),
        target: lazy.startsWith(".") ? `./${relative(root, resolve(dirname(file), lazy))}` : lazy,
      }));
    });
}

const isOurs = (target) => /^(loopwright|\.\/)/.test(target);

test.each([
  ["engine", () => false],
  ["nodes", ({ target }) => target === "loopwright"],
  ["viz", ({ target, typeOnly }) => target === "loopwright" || (target === "loopwright/nodes" && typeOnly)],
  ["temporal", ({ target }) => target === "loopwright"],
  ["cli", ({ target }) => `.${target.slice("loopwright".length)}` in manifest.exports],
])("%s imports of ours only what the layout allows", (name, allowed) => {
  const imports = importsUnder(`packages/${name}/src`).filter(({ target }) => isOurs(target));
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter((found) => !found.target.startsWith(`./packages/${name}/src/`) && !allowed(found))).toEqual([]);
});

test.each(["examples", "test", "bench"])("%s use only the public names", (folder) => {
  const entries = Object.values(manifest.exports).map((entry) => entry.default);
  const inside = importsUnder(folder).filter(
    ({ target }) => /^\.\/(packages|dist)\//.test(target) && !entries.includes(target),
  );
  // The command has no name to import, and its tests would be slow if each started a process.
  expect(inside.filter(({ file }) => file !== "test/cli/harness.ts")).toEqual([]);
});

test("the packages that the source imports are the ones that it declares", () => {
  const used = ["engine", "nodes", "viz", "temporal", "cli"]
    .flatMap((name) => importsUnder(`packages/${name}/src`))
    .filter(({ target }) => !isOurs(target) && !target.startsWith("node:"))
    .map(({ target }) => target.match(/^(@[^/]+\/)?[^/]+/)[0]);
  expect([...new Set(used)].sort()).toEqual(
    Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).sort(),
  );
});

test("the engine imports no node: module, however indirectly", async () => {
  const entryPoints = [join(root, "packages/engine/src/index.ts")];
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    write: false,
    format: "esm",
    external: ["node:*"],
    metafile: true,
  });
  expect(Object.values(metafile.outputs).flatMap(({ imports }) => imports)).toEqual([]);
});
