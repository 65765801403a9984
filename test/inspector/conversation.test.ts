import fc from "fast-check";
import { agent, tool } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { start } from "./server.ts";

const toolOf = (name, run, more = {}) => tool({ name, description: name, input: z.looseObject({}), run, ...more });
const summary = ({ entries }) =>
  entries.flatMap(({ calls }) => calls.map((call) => [call.tool, call.result?.text, call.failed, call.approval]));

test("each call has its own result and approval, and an agent inside a tool has a conversation of its own", async () => {
  const { store, read } = await start();
  const inner = agent({
    name: "inner",
    model: scripted([{ tool: "look" }, "Inner answer"]),
    tools: [toolOf("look", () => "inner result")],
  });
  const tools = [
    inner.asTool({ description: "Helps" }),
    toolOf("broken", () => Promise.reject(new Error("No disk"))),
    toolOf("erase", () => "erased", { destructive: true }),
  ];
  const calls = [
    { tool: "inner", args: { prompt: "Look" } },
    { tool: "broken" },
    { tool: "erase", args: { n: 1 } },
    { tool: "erase", args: { n: 2 } },
  ];
  const outer = agent({ name: "agent", model: scripted([calls, "Done"]), tools });
  const { questions } = await outer.run("Go", { store, id: "r" });
  expect(summary(await read("conversation?id=r")).map((call) => call[3])).toEqual([
    undefined,
    undefined,
    "waiting for approval",
    "waiting for approval",
  ]);

  await outer.resume("r", { store, answers: { [questions[0].id]: false, [questions[1].id]: true } });
  const { rows } = await read("run?id=r");
  expect(summary(await read("conversation?id=r"))).toEqual([
    ["inner", "Inner answer", false, undefined],
    ["broken", "No disk", true, undefined],
    ["erase", expect.stringMatching(/denied/i), true, "denied"],
    ["erase", "erased", false, "approved"],
  ]);
  const nested = rows.find(({ depth }) => depth === 1).conversation;
  expect(summary(await read(`conversation?id=r&agent=${nested}`))).toEqual([
    ["look", "inner result", false, undefined],
  ]);
});

test("any piece of a long result is found as it is written, and its excerpt shows it", async () => {
  const { store, read } = await start();
  const unit = fc.constantFrom(..."ab.*+?()[]{}|^$\\/-&#%é検🌊");
  const result = fc.sample(fc.string({ unit, minLength: 3000, maxLength: 3000 }), { seed: 1, numRuns: 1 })[0];
  await agent({ name: "agent", model: scripted([{ tool: "read" }, "Ok"]), tools: [toolOf("read", () => result)] }).run(
    "Go",
    {
      store,
      id: "r",
    },
  );
  const piece = fc.nat(2990).map((from) => [...result].slice(from, from + 8).join(""));
  const isFound = async (search) => {
    const { entries } = await read(`conversation?${new URLSearchParams({ id: "r", search })}`);
    expect(entries).toMatchObject([{ calls: [{ result: { text: expect.stringContaining(search) } }] }]);
  };
  await fc.assert(fc.asyncProperty(piece, isFound), { seed: 1, numRuns: 30 });
});
