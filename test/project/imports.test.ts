import { existsSync, readdirSync, readFileSync } from "node:fs";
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

/** The packages whose files each package may import. Every package may also import "loopwright" and common. */
const MAY_IMPORT = {
  common: [],
  engine: [],
  models: [],
  nodes: ["models"],
  mcp: ["models", "nodes"],
  testing: ["models"],
  batch: ["models", "nodes"],
  worker: [],
  temporal: ["worker"],
  serve: ["models", "nodes"],
  viz: ["inspector"],
  inspector: ["viz", "nodes", "batch"],
  otel: [],
  cli: ["models", "nodes", "batch", "serve"],
};
const PACKAGES = Object.keys(MAY_IMPORT).filter((name) => existsSync(join(root, "packages", name, "src")));
const sourceImports = PACKAGES.flatMap((name) => importsUnder(`packages/${name}/src`));

test("every package has an import rule", () => {
  const withCode = readdirSync(join(root, "packages")).filter((name) =>
    existsSync(join(root, "packages", name, "src")),
  );
  expect(withCode.sort()).toEqual(PACKAGES.toSorted());
});

test.each(PACKAGES)("%s imports of ours only what the layout allows", (name) => {
  function isAllowed({ target, typeOnly }) {
    const folder = target.match(/^\.\/packages\/(\w+)\/src\//)?.[1];
    if (folder) return folder === name || folder === "common" || MAY_IMPORT[name].includes(folder);
    if (name === "cli") return `.${target.slice("loopwright".length)}` in manifest.exports;
    return name !== "engine" && (target === "loopwright" || (target === "loopwright/nodes" && typeOnly));
  }
  const imports = importsUnder(`packages/${name}/src`).filter(({ target }) => isOurs(target));
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.filter((found) => !isAllowed(found))).toEqual([]);
});

// An import of types alone is left out, since it is gone before the code runs.
test("no file imports itself through other files", () => {
  const targets = new Map();
  for (const { file, target, typeOnly } of sourceImports) {
    if (!typeOnly && target.startsWith("./")) targets.set(file, [...(targets.get(file) ?? []), target.slice(2)]);
  }
  const cycles = [];
  const visited = new Set();
  function visit(file, trail) {
    if (trail.includes(file)) return cycles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (visited.has(file)) return;
    visited.add(file);
    for (const target of targets.get(file) ?? []) visit(target, [...trail, file]);
  }
  for (const file of targets.keys()) visit(file, []);
  expect(cycles).toEqual([]);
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
  const used = sourceImports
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
