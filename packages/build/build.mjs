// Builds dist/ afresh: tsc writes the types, and esbuild the code. The code is joined into a few files, since Node takes
// much longer to load many small modules than to run them.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

const common = {
  outdir: "dist",
  outbase: "packages",
  bundle: true,
  format: "esm",
  target: "es2023",
  packages: "external",
  // Not the project's tsconfig, whose paths would copy the engine into the other packages.
  tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact", verbatimModuleSyntax: true } },
};

/**
 * Keeps `import.meta.url` at the place in dist/ that matches the source file, whichever file its code is joined into.
 * It relies on every joined file being two folders below dist/. `createRequire(import.meta.url)("a-package")` is left
 * as it is, so that it also works from a user's own bundle.
 */
const keepModuleUrls = {
  name: "keep-module-urls",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const own = relative("packages", path).replaceAll("\\", "/").replace(/\.ts$/, ".js");
      const url = `new URL(${JSON.stringify(`../../${own}`)}, import.meta.url).href`;
      return { loader: "ts", contents: readFileSync(path, "utf8").replace(/import\.meta\.url(?!\)\("\w)/g, url) };
    });
  },
};

/**
 * Copied into the engine, since finding and loading them took a third of its import. Not xstate, whose tools recognise
 * only a machine of their own copy.
 */
const INLINED = ["immer", "@noble/hashes", "fastest-levenshtein"];

const sourceOf = (built) => built.replace(/^(\.\/)?dist\//, "packages/").replace(/\.(d\.ts|js)$/, ".ts");
const entries = Object.values(manifest.exports).filter((entry) => entry.types);
const isEngine = (entry) => entry.default.startsWith("./dist/engine/");

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...common,
    entryPoints: entries
      .filter(isEngine)
      .map((entry) => ({ in: sourceOf(entry.types), out: entry.default.replace(/^\.\/dist\/|\.js$/g, "") })),
    splitting: true,
    chunkNames: "engine/shared-[hash]",
    packages: "bundle",
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter(
      (name) => !INLINED.includes(name),
    ),
    platform: "node",
    mainFields: ["module", "main"],
    define: { "process.env.NODE_ENV": '"development"' },
  }),
  // One build for all the rest, so that what they share, such as a provider's rate limit, exists once in a process.
  build({
    ...common,
    entryPoints: [
      ...entries.filter((entry) => !isEngine(entry)).map((entry) => entry.default),
      manifest.bin.loopwright,
    ].map(sourceOf),
    splitting: true,
    chunkNames: "shared/src/[name]-[hash]",
    plugins: [keepModuleUrls],
  }),
  // These run elsewhere: in a browser, and in Temporal's sandbox.
  build({ ...common, entryPoints: ["packages/inspector/src/page/main.tsx", "packages/temporal/src/workflow.ts"] }),
]);

const licenceOf = (name) => {
  const file = readdirSync(join("node_modules", name)).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name}\n\n${readFileSync(join("node_modules", name, file), "utf8")}`;
};
writeFileSync("dist/engine/LICENSES.txt", INLINED.map(licenceOf).join("\n\n"));

// With no check, since npm builds an install from git without the optional peers.
const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json", "--noCheck"], { stdio: "inherit" });
