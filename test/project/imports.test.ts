import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import base from "../../tsconfig.base.json" with { type: "json" };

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

const ALL_ABOVE = ["models", "documents", "nodes", "agents", "workers"];

/** What each package may import besides base and the engine. None names one below it, so there is no cycle. */
const MAY_IMPORT = {
  base: [],
  engine: [],
  models: [],
  documents: [],
  nodes: ["models", "documents"],
  agents: ["models", "documents", "nodes"],
  workers: [],
  batch: ALL_ABOVE,
  serve: ["models", "agents", "workers"],
  viz: [],
  otel: ["models", "agents"],
  inspector: [...ALL_ABOVE, "batch", "serve", "viz", "otel"],
  testing: ["models"],
  init: [],
  cli: [...ALL_ABOVE, "batch", "serve", "viz", "otel", "inspector", "testing", "init"],
};
const PACKAGES = Object.keys(MAY_IMPORT);
const manifestOf = (name) => JSON.parse(readFileSync(join(root, "packages", name, "package.json"), "utf8"));
const declaredBy = ({ dependencies, peerDependencies }) => ({ ...dependencies, ...peerDependencies });
const sourceImports = PACKAGES.flatMap((name) => importsUnder(`packages/${name}/src`));

test("every package has an import rule", () => {
  const withCode = readdirSync(join(root, "packages")).filter((name) =>
    existsSync(join(root, "packages", name, "src")),
  );
  expect(withCode.sort()).toEqual(PACKAGES.toSorted());
});

describe.each(PACKAGES)("%s", (name) => {
  const imports = sourceImports.filter(({ file }) => file.startsWith(`packages/${name}/`));
  const byName = imports.map(({ target }) => target).filter((target) => !/^(\.\/|node:)/.test(target));

  test("reaches into no other package by path", () => {
    const isOutside = ({ target }) => target.startsWith("./") && !target.startsWith(`./packages/${name}/`);
    expect(imports.filter(isOutside)).toEqual([]);
  });

  test("declares the packages that it imports, and no others", () => {
    const used = new Set(byName.map((target) => target.match(/^(@[^/]+\/)?[^/]+/)[0]));
    // OCR's language data is found by its path, and never imported.
    if (name === "documents") used.add("@tesseract.js-data/eng");
    expect(Object.keys(declaredBy(manifestOf(name))).sort()).toEqual([...used].sort());
  });

  test("imports only packages that stand above it and that its rule allows", () => {
    const above = PACKAGES.slice(0, PACKAGES.indexOf(name));
    const allowed = ["base", "engine", ...MAY_IMPORT[name]].filter((other) => above.includes(other));
    const ours = byName.filter((target) => target.startsWith("@loopwright/"));
    expect(ours.filter((target) => !allowed.includes(target.split("/")[1]))).toEqual([]);
  });
});

test("the paths in tsconfig.base.json are the entry points that the packages declare", () => {
  const declared = PACKAGES.flatMap((name) =>
    Object.entries(manifestOf(name).exports).map(([entry, file]) => [
      `@loopwright/${name}${entry.slice(1)}`,
      [`./packages/${name}/${file.slice(2)}`],
    ]),
  );
  const paths = Object.entries(base.compilerOptions.paths).filter(([name]) => name.startsWith("@"));
  expect(Object.fromEntries(paths)).toEqual(Object.fromEntries(declared));
});

test("the root, which is what users install, declares what its packages declare", () => {
  const needed = PACKAGES.flatMap((name) => Object.entries(declaredBy(manifestOf(name))))
    .filter(([name]) => !name.startsWith("@loopwright/"))
    .map((entry) => entry.join(" "));
  const declared = Object.entries(declaredBy(manifest)).map((entry) => entry.join(" "));
  expect(declared.sort()).toEqual([...new Set(needed)].sort());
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

test.each(["entries", "examples", "test", "bench"])("%s reach into no package by path", (folder) => {
  const entries = Object.values(manifest.exports).map((entry) => entry.default);
  const isInside = ({ target }) => /^\.\/(packages|dist)\//.test(target) && !entries.includes(target);
  expect(importsUnder(folder).filter(isInside)).toEqual([]);
});

test("examples use only the public names", () => {
  expect(importsUnder("examples").filter(({ target }) => target.startsWith("@loopwright/"))).toEqual([]);
});

test("the engine imports no node: module, however indirectly", async () => {
  const entryPoints = [join(root, "entries/index.ts")];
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
