// What a benchmark needs before it starts: Node 24, which Mastra asks for, a built package, and the peers.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

const NO_NODE = `The benchmark needs Node 24 or later. Put it on PATH, or set BENCH_NODE to its "node" file.
It comes from https://nodejs.org, from "nvm install 24", or from conda-forge:
  micromamba create -p ~/node24 -c conda-forge nodejs=24
  BENCH_NODE=~/node24/bin/node npm run bench`;

export class SetupError extends Error {}

export function findNode() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "node"));
  for (const candidate of process.env.BENCH_NODE ? [process.env.BENCH_NODE] : [process.execPath, ...onPath]) {
    const { stdout } = spawnSync(candidate, ["-p", "process.versions.node + '\\n' + process.execPath"]);
    const [version, path] = String(stdout).trim().split("\n");
    if (Number.parseInt(version, 10) >= 24) return { version, path };
  }
  throw new SetupError(NO_NODE);
}

export function requireBuild() {
  if (existsSync(new URL("../../dist/index.js", import.meta.url))) return;
  throw new SetupError('The benchmark measures the built package. Run "npm run bootstrap" first.');
}

/** LangGraph's SQLite driver is native code, so the install must be made by the Node that will load it. */
export function installPeers(node) {
  const cwd = import.meta.dirname;
  if (spawnSync(node, ["-e", "require('better-sqlite3')(':memory:')"], { cwd }).status === 0) return;

  console.error("Installing the peers in bench/peers. If their SQLite driver must compile, this takes a few minutes.");
  const home = dirname(dirname(node));
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
  if (existsSync(join(home, "include/node/node.h"))) env.npm_config_nodedir = home;
  execFileSync("npm", ["ci", "--no-audit", "--no-fund"], { cwd, env, stdio: ["ignore", 2, 2] });
}

export function installDbos() {
  const cwd = join(import.meta.dirname, "../dbos");
  if (existsSync(join(cwd, "node_modules"))) return;
  execFileSync("npm", ["ci", "--no-audit", "--no-fund"], { cwd, stdio: ["ignore", 2, 2] });
}
