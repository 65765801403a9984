import { mockServer } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { HEADER, project } from "./harness.ts";

const counting = (usage) => `${HEADER} export default workflow({ name: "w", state: z.object({}), start: "a",
  nodes: { a: (_, ctx) => void ctx.count(${JSON.stringify(usage)}) }, edges: { a: "end" } });`;

test("a misspelt counter in --budget is refused with the right name", async () => {
  const { cli, file } = project();
  const { code, stderr } = await cli(["run", file("flow.ts", counting({})), "--budget", "totaltokens=5"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('Did you mean "totalTokens"?')]);
});

test("a real counter and a node's own are both taken", async () => {
  const { cli, file } = project();
  const flow = file("flow.ts", counting({ drafts: 1, inputTokens: 1 }));
  const { code, stderr } = await cli(["run", flow, "--budget", "drafts=5", "--budget", "inputTokens=5", "-q"]);
  expect([code, stderr]).toEqual([0, ""]);
});

test("run, runs and show give the cost, and a small one is not rounded to nothing", async () => {
  const { cli, file } = project();
  const run = await cli(["run", file("flow.ts", counting({ totalTokens: 1200, costUsd: 0.00042 })), "--id", "a"]);
  expect(run.stderr).toContain("1,200 tokens · $0.00042");
  expect((await cli(["show", "a"])).stdout).toContain("1,200 tokens · $0.00042");
  expect((await cli(["runs"])).stdout).toMatch(/COST.*\n.*\$0\.00042/);
});

test("with --cache, a second run makes no request and says so", async () => {
  const { cli, file, dir } = project();
  const server = await mockServer(["Tides turn."]);
  onTestFinished(server.close);
  const source = `import { agent, model } from "loopwright/nodes";
    export default agent({ name: "a", model: model({ name: "m", baseUrl: "${server.url}" }) });`;
  const args = ["run", file("flow.ts", source), "--set", "prompt=Hi", "--cache", `${dir}/cache.db`];
  const [first, second] = [await cli(args), await cli(args)];
  expect([first.stdout, second.stdout, server.requests.length]).toEqual(["Tides turn.\n", "Tides turn.\n", 1]);
  expect(second.stderr).toMatch(/Done.*1 cache hit/);
});
