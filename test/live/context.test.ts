import { agent, model, tool } from "loopwright/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { name } from "./setup.ts";

const SIZE = 1024;
const small = model(name, { contextTokens: SIZE, settings: { temperature: 0 } });

function listen() {
  const heard = { cuts: [], inputTokens: [], sent: [] };
  function onEvent(event) {
    if (event.type === "context.cut") heard.cuts.push(event);
    if (event.type === "model.start") heard.sent.push(event.messages.at(-1).content);
    if (event.type === "model.end") heard.inputTokens.push(event.usage.inputTokens);
  }
  return { heard, onEvent };
}

test("a chat goes on past a real model's context", async () => {
  const { heard, onEvent } = listen();
  const session = agent({ model: small, system: "You keep a ship's log. Reply with one short sentence." }).session();
  for (let day = 1; day <= 16; day++) {
    const entry = `Day ${day}: we sailed ${day * 7} miles along the coast in a steady west wind, passed two fishing boats and a ferry, mended the mainsail, and anchored at dusk in ${day + 3} metres of water behind a low island.`;
    expect((await session.run(`${entry} How far did we sail today?`, { onEvent })).status).toBe("done");
  }
  expect(heard.cuts.filter(({ messages }) => messages > 0)).not.toEqual([]);
  expect(Math.max(...heard.inputTokens)).toBeLessThan(SIZE);
  expect(await session.transcript()).toHaveLength(32);
});

test("a real model reads a result that is larger than its context to the end", async () => {
  const { heard, onEvent } = listen();
  const lookUp = tool({
    name: "look_up",
    description: "Gives the password of a door.",
    input: z.object({ door: z.enum(["north", "south"]) }),
    run: ({ door }) =>
      `${"The door was painted last spring.\n".repeat(125)}The password of the ${door} door is walrus.`,
  });
  const helper = agent({
    model: small,
    tools: [lookUp],
    system: "Use the tool, then answer in one sentence.",
    maxSteps: 4,
  });
  await helper.run("Call look_up for the north door, and tell me the password.", { onEvent });
  expect([heard.cuts[0].clipped, heard.sent.join()]).toEqual([1, expect.stringContaining("walrus")]);
  expect(Math.max(...heard.inputTokens)).toBeLessThan(SIZE);
});
