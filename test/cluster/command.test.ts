// The command, as a project that has installed the package would run it.
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { PASSWORD } from "./servers.mjs";
import { serve, startServers } from "./setup.ts";

const { openCluster } = await startServers();
const checkout = resolve(import.meta.dirname, "../..");
const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const MAIN = "node_modules/loopwright/dist/cli.js";
const withoutPassword = (url) => url.replace(`:${PASSWORD}`, "");

/** Lays the built package out under node_modules, with links to its dependencies and to `peers`. */
function install(folder, peers) {
  for (const part of ["dist", "package.json"]) {
    cpSync(join(checkout, part), join(folder, "node_modules/loopwright", part), { recursive: true });
  }
  for (const name of [...Object.keys(dependencies), ...peers]) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join(checkout, "node_modules", name)), link);
  }
  cpSync(join(import.meta.dirname, "flows.mjs"), join(folder, "flow.ts"));
  const options = { cwd: folder, env: { PATH: process.env.PATH, NO_COLOR: "1", PGPASSWORD: PASSWORD } };
  return {
    loopwright: (...args) => execa(process.execPath, [MAIN, ...args], { ...options, extendEnv: false, reject: false }),
    keepRunning: (args, sign) => serve([MAIN, ...args], sign, options),
  };
}

test("worker, run, resume and batch use the cluster, and runs, show and inspect read its store", async () => {
  const { url, where, folder } = await openCluster();
  const { loopwright, keepRunning } = install(folder, Object.keys(peerDependencies));
  const store = ["--store", withoutPassword(url)];
  const cluster = [...store, "--temporal", where.address, "--task-queue", where.taskQueue];
  const worker = await keepRunning(["worker", "flow.ts", ...cluster], "ready");

  const paused = await loopwright("run", "flow.ts", "--set", "text=ask me", "--id", "first", ...cluster);
  expect([paused.exitCode, paused.stderr]).toEqual([3, expect.stringContaining("Well?")]);
  const resumed = await loopwright("resume", "flow.ts", "first", "--answer", "good", "--json", ...cluster);
  expect(resumed.exitCode, resumed.stderr).toBe(0);
  expect(JSON.parse(resumed.stdout).state).toEqual({ text: "ask me", draft: "ASK ME", verdict: "good" });

  writeFileSync(join(folder, "inputs.jsonl"), ["a", "fail here", "c"].map((text) => `{"text":"${text}"}\n`).join(""));
  const batch = await loopwright("batch", "flow.ts", "inputs.jsonl", ...cluster);
  const lines = batch.stdout.split("\n").map((line) => JSON.parse(line));
  expect([batch.exitCode, ...lines.map(({ status }) => status).sort()]).toEqual([1, "done", "done", "failed"]);
  for (const { id } of lines) expect(worker.output).toContain(id);

  const [runs, show, inspector] = await Promise.all([
    loopwright("runs", ...store),
    loopwright("show", "first", ...store),
    keepRunning(["inspect", ...store], "http://"),
  ]);
  expect(runs.stdout).toMatch(/first.*done/);
  expect(show.stdout).toContain("ASK ME");
  const page = new URL(/http:\S+/.exec(inspector.output)[0]);
  const listed = await fetch(new URL("api/runs", page));
  expect(await listed.text()).toContain('"first"');

  expect(await worker.stop("SIGTERM")).toBe(0);
  expect(worker.output).not.toContain("Workflow failed");
  const printed = [paused, resumed, batch, runs, show].flatMap(({ stdout, stderr }) => [stdout, stderr]);
  expect([...printed, worker.output, inspector.output].join("\n")).not.toContain(PASSWORD);
});

test("without pg or Temporal's packages, the error gives the command that installs them", async () => {
  const { url, where, folder } = await openCluster();
  const { loopwright } = install(folder, ["zod"]);
  const [runs, worker, run] = await Promise.all([
    loopwright("runs", "--store", withoutPassword(url)),
    loopwright("worker", "flow.ts", "--temporal", where.address, "--store", "worker.db"),
    loopwright("run", "flow.ts", "--set", "text=a", "--temporal", where.address, "--store", "run.db"),
  ]);
  expect([runs.exitCode, runs.stderr]).toEqual([1, expect.stringContaining("npm install pg")]);
  for (const { exitCode, stderr } of [worker, run]) {
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining("npm install @temporalio/client")]);
  }
});
