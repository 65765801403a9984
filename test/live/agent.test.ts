// A tool-calling run on a real server. The prompt names the tool, so that a small model can pass.
import { agent, tool } from "loopwright/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { live } from "./setup.ts";

test("a real model calls a tool, and answers from its result", async () => {
  const lookUp = tool({
    name: "look_up",
    description: "Gives the password of a door.",
    input: z.object({ door: z.enum(["north", "south"]) }),
    run: ({ door }) => `The password of the ${door} door is walrus.`,
  });
  const system = "Use the tool, then answer in one sentence.";
  const helper = agent({ model: live, tools: [lookUp], system, settings: { temperature: 0 }, maxSteps: 3 });
  const result = await helper.run("Call look_up for the north door, and tell me the password.");

  expect(result.toolCalls, "No tool was called. Does the server's chat template support tools?").not.toEqual([]);
  expect(result.toolCalls[0]).toMatchObject({ args: { door: "north" }, result: expect.stringContaining("walrus") });
  expect(result).toMatchObject({ status: "done", output: expect.stringMatching(/walrus/i) });
});
