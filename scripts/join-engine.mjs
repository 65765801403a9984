// Joins the engine's compiled modules into a few files. Loading them one by one was a fifth of the time of an import.
import { build } from "esbuild";

await build({
  entryPoints: {
    index: "dist/engine/src/index.js",
    sqlite: "dist/engine/src/store/sqlite.js",
    postgres: "dist/engine/src/store/postgres.js",
  },
  outdir: "dist/engine",
  chunkNames: "shared",
  bundle: true,
  splitting: true,
  format: "esm",
  packages: "external",
});
