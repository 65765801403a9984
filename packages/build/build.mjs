// Builds dist/ afresh: esbuild writes the code, and tsc the types. Our own packages are joined into a few files, since
// only the root is published. Every other package stays an import, so that users get its fixes.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

// An install from git has no workspace links, so a package's source is found by these paths.
const { paths } = JSON.parse(readFileSync("tsconfig.base.json", "utf8")).compilerOptions;
const slashed = (path) => path.replaceAll("\\", "/");

/**
 * Makes `import.meta.url` the place in dist/ that matches the source file's place in packages/, whichever file its code
 * is joined into. `createRequire(import.meta.url)("a-package")` is left as it is, so that it works from a user's bundle.
 */
const keepModuleUrls = {
  name: "keep-module-urls",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const own = slashed(relative("packages", path)).replace(/\.ts$/, ".js");
      const url = `new URL(${JSON.stringify(`./${own}`)}, import.meta.url).href`;
      return { loader: "ts", contents: readFileSync(path, "utf8").replace(/import\.meta\.url(?!\)\("[\w@])/g, url) };
    });
  },
};

function buildCode() {
  const shared = {
    outdir: "dist",
    bundle: true,
    format: "esm",
    target: "es2023",
    packages: "external",
    tsconfig: "tsconfig.base.json",
  };
  return Promise.all([
    // One build for all entries, so that what they share, such as a provider's rate limit, exists once in a process.
    build({
      ...shared,
      entryPoints: ["entries/*.ts", { in: "packages/cli/src/main.ts", out: "cli" }],
      outbase: "entries",
      splitting: true,
      chunkNames: "[name]-[hash]",
      plugins: [keepModuleUrls],
    }),
    // These run elsewhere: in a browser, and in Temporal's sandbox.
    build({
      ...shared,
      entryPoints: [
        "packages/inspector/src/page/main.tsx",
        { in: "packages/inspector/src/page/desk/main.tsx", out: "inspector/src/page/desk" },
        "packages/workers/src/temporal/workflow.ts",
      ],
      outbase: "packages",
    }),
  ]);
}

function buildTypes() {
  // With no check, since npm builds an install from git without the optional peers.
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json", "--noCheck"], { stdio: "inherit" });

  // Users have no packages named @loopwright/…, so each such name becomes the path of its types.
  for (const name of readdirSync("dist/types", { recursive: true }).filter((file) => file.endsWith(".d.ts"))) {
    const file = join("dist/types", name);
    const toPath = (_, specifier) => `"./${posix.relative(slashed(dirname(name)), paths[specifier][0])}"`;
    writeFileSync(file, readFileSync(file, "utf8").replace(/"(@loopwright\/[\w/]+)"/g, toPath));
  }
}

rmSync("dist", { recursive: true, force: true });
await buildCode();
buildTypes();
