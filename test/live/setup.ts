import { agent, model, providers, tool } from "loopwright/nodes";
import { expect } from "vitest";
import { z } from "zod";

export const name = process.env.LOOPWRIGHT_MODEL || "local";

/** The cap stops a small model that rambles, and leaves a reasoning model room to think. */
export const live = model(name, { settings: { maxTokens: 2000 } });

const [, url, id, modelName] = /^(?:(http[^#]+)#|([^/]+)\/)(.+)$/.exec(name) ?? [];
const baseUrl = url ?? providers().find((provider) => provider.id === id)?.baseUrl;

export const inProcess = live.id.startsWith("local/") && !baseUrl;

/** The server, if it is on this machine. A hosted one is neither sent very long prompts nor called with no key. */
export const ownServer = /^http:\/\/(127\.0\.0\.1|localhost)[:/]/.test(baseUrl)
  ? { baseUrl, name: modelName }
  : undefined;

/** Runs an agent with one tool. The prompt names the tool, so that a small model can pass. */
export async function expectToolUse(model) {
  const lookUp = tool({
    name: "look_up",
    description: "Gives the password of a door.",
    input: z.object({ door: z.enum(["north", "south"]) }),
    run: ({ door }) => `The password of the ${door} door is walrus.`,
  });
  const system = "Use the tool, then answer in one sentence.";
  const helper = agent({ model, tools: [lookUp], system, settings: { temperature: 0 }, maxSteps: 3 });
  const result = await helper.run("Call look_up for the north door, and tell me the password.");

  expect(result.toolCalls, "No tool was called. Does the server's chat template support tools?").not.toEqual([]);
  expect(result.toolCalls[0]).toMatchObject({ args: { door: "north" }, result: expect.stringContaining("walrus") });
  expect(result).toMatchObject({ status: "done", output: expect.stringMatching(/walrus/i) });
}
