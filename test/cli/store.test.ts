import { existsSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { flow, project } from "./harness.ts";

async function threeRuns() {
  const made = project();
  await made.cli(["run", flow("echo"), "--id", "run-done"]);
  await made.cli(["run", flow("echo"), "--id", "run-failed", "--set", "text=throw up"]);
  await made.cli(["run", flow("ask"), "--id", "waiting", "--set", 'kinds=["choice"]', "--set", "data=the draft"]);
  const ids = async (...args) => JSON.parse((await made.cli(["runs", "--json", ...args])).stdout).map(({ id }) => id);
  return { ...made, ids };
}

test("runs lists the newest first, filters, and says when there are more", async () => {
  const { cli, ids } = await threeRuns();
  expect(await ids()).toEqual(["waiting", "run-failed", "run-done"]);
  expect(await ids("--workflow", "echo", "--status", "done")).toEqual(["run-done"]);
  const { stdout, stderr } = await cli(["runs", "-n", "1"]);
  expect(stdout).toBe(
    "ID       WORKFLOW  STATUS  STEPS  TOKENS  UPDATED\nwaiting  ask       paused  0      -       just now\n",
  );
  expect(stderr).toContain("Raise --limit");
});

test("reading a store that is not there is an error, and creates none", async () => {
  const { cli, store } = project();
  expect(await cli(["runs"])).toMatchObject({ code: 2, stderr: expect.stringContaining("There is no store at") });
  expect(existsSync(store)).toBe(false);
});

test("show gives each step's changes, the error and the open questions", async () => {
  const { cli } = await threeRuns();
  const failed = (await cli(["show", "run-f"])).stdout;
  expect(failed).toMatch(/1 {2}first → second .*\n {5}seen \+= \["first"\]\nNext: second/);
  expect(failed).toContain('error [node_failed]: Node "second" failed: throw up');
  expect((await cli(["show", "waiting"])).stdout).toMatch(/\? Which choice\?\n {2}the draft\n.*"red","green","blue"/);

  const json = JSON.parse((await cli(["show", "run-done", "--json"])).stdout);
  expect(json).toMatchObject({ status: "done", state: { seen: ["first", "second"] }, trace: { length: 2 } });
  expect(json).not.toHaveProperty("events");
});

test("an id that is unknown, or starts several, names no run", async () => {
  const { cli } = await threeRuns();
  expect((await cli(["show", "run-"])).stderr).toContain("starts more than one id");
  expect(JSON.parse((await cli(["show", "nope", "--json"])).stdout).error.code).toBe("run_not_found");
});

test("a whole id names its run, though a longer one starts with it", async () => {
  const { cli } = project();
  for (const id of ["ab", "abc"]) await cli(["run", flow("echo"), "--id", id]);
  expect(JSON.parse((await cli(["show", "ab", "--json"])).stdout).id).toBe("ab");
});

test("prune deletes nothing without being told which, and never a paused run", async () => {
  const { cli, ids } = await threeRuns();
  for (const args of [[], [""], ["--workflow", ""], ["--older-than", "30"]])
    expect((await cli(["prune", ...args])).code).toBe(2);
  expect((await cli(["prune", "waiting"])).code).toBe(1);
  expect((await cli(["prune", "--older-than", "1h", "--json"])).stdout).toBe("[]\n");
  expect((await cli(["prune", "--status", "done", "--json"])).stdout).toBe('["run-done"]\n');
  await cli(["prune", "--all"]);
  expect(await ids()).toEqual(["waiting"]);
});

test("check lists the unfinished runs that changed code would strand", async () => {
  const { cli, file } = await threeRuns();
  const same = await cli(["check", flow("echo")]);
  expect([same.code, same.stdout]).toEqual([0, ""]);
  expect(same.stderr).toBe(
    'This code can resume 1 of 1 unfinished run of "echo".\nNot checked: unfinished runs of ask.\n',
  );

  const renamed = await cli([
    "check",
    file("flow.ts", readFileSync(flow("echo"), "utf8").replaceAll("second", "last")),
  ]);
  expect(renamed.code).toBe(1);
  expect(renamed.stdout).toMatch(/^run-failed {2}failed .*"second", which no longer exists.*\n$/);
});

test("export prints a recording that replays", async () => {
  const { cli } = await threeRuns();
  const [{ replay }, { default: echo }] = await Promise.all([import("loopwright/testing"), import("./flows/echo.ts")]);
  const recording = JSON.parse((await cli(["export", "run-done"])).stdout);
  expect((await replay(echo, recording)).state.seen).toEqual(["first", "second"]);
});

test("review prints the desk's address, and refuses flags that cannot work before anyone starts", async () => {
  const { start, cli } = await threeRuns();
  const serving = start(["review", flow("ask")]);
  await vi.waitFor(() => expect(serving.heard.stdout).toMatch(/\/desk\n$/), 20_000);
  expect(await (await fetch(serving.heard.stdout)).text()).toContain("desk.js");
  serving.interrupt();
  expect((await serving.done).code).toBe(0);
  expect((await cli(["review", flow("ask"), "--files", "nowhere"])).stderr).toContain("not a folder");
  expect((await cli(["review", flow("ask"), "--rows", "lines"])).stderr).toContain("not a list");
});

test("inspect prints an address that serves until Ctrl-C", async () => {
  const { start, cli } = await threeRuns();
  const serving = start(["inspect", flow("ask")]);
  await vi.waitFor(() => expect(serving.heard.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\S+\n$/), 20_000);
  const url = new URL(serving.heard.stdout);
  expect((await fetch(url, { redirect: "manual" })).status).toBeLessThan(400);
  expect((await cli(["inspect", "--port", url.port])).stderr).toContain("it is in use");
  serving.interrupt();
  expect((await serving.done).code).toBe(0);
});
