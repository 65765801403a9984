// What every way of serving or working an agent refuses, and how it shows one that gave up.
import { memoryStore } from "loopwright";
import { agent } from "loopwright/nodes";
import { handler, serveMcp } from "loopwright/serve";
import { inspect } from "loopwright/viz";
import { startWorker } from "loopwright/worker";
import { expect, test } from "vitest";
import { project } from "../cli/harness.ts";
import { start } from "../inspector/server.ts";
import { clerk } from "./flows.ts";

const unnamed = agent({ model: () => "Ahoy." });
const store = memoryStore();

test.each([
  ["handler", async () => handler(unnamed, { store, user: () => "ada" })],
  ["serveMcp", () => serveMcp({ workflows: [unnamed], store })],
  ["startWorker", () => startWorker({ workflows: [unnamed], store })],
  ["inspect", () => inspect({ workflow: unnamed, store })],
])("%s refuses an agent with no name", async (_, call) => {
  await expect(call()).rejects.toMatchObject({ code: "invalid_input", message: expect.stringContaining("name") });
});

test.each([["worker"], ["serve", "--port", "0"], ["mcp"]])("so does the command %s", async (command, ...flags) => {
  const { file, cli } = project();
  const source = 'import { agent } from "loopwright/nodes"; export default agent({ model: () => "Ahoy." });';
  expect(await cli([command, file("flow.ts", source), ...flags])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("name"),
  });
});

test("an agent that ran out of steps is listed and shown as failed", async () => {
  const { agent } = clerk([{ tool: "look" }, { tool: "look" }], { maxSteps: 2 });
  const { store, read } = await start({ workflow: agent });
  await agent.run("Loop", { store, id: "r" });
  const failed = { status: "failed", error: { code: "step_limit" } };
  expect([(await read("runs")).runs[0], await read("run?id=r")]).toMatchObject([failed, failed]);
});
