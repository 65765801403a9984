// The AI SDK's version 6, which throws on a chunk that it does not know.
import { DefaultChatTransport, readUIMessageStream } from "ai6";
import { expect, test } from "vitest";
import { z } from "zod";
import { clerk, refund } from "./flows.ts";
import { serve, shown, userMessage } from "./setup.ts";

function page(agent) {
  const { handle, get } = serve(agent, { aiSdk: 6, answers: ["approve"] });
  const fetch = (url, init) => handle(new Request(url, init));
  const transport = new DefaultChatTransport({ api: "http://localhost/api", headers: { "x-user": "ada" }, fetch });
  /** The reply once its stream has ended. */
  async function send(last) {
    const stream = await transport.sendMessages({ chatId: "c1", messages: [last], trigger: "submit-message" });
    let message = last.role === "assistant" ? last : undefined;
    for await (message of readUIMessageStream({ message, stream, terminateOnError: true }));
    return message;
  }
  return { send, history: async () => shown((await get("/c1")).body) };
}

const restarting = (first, second) => (request) => {
  for (const delta of [{ text: first }, { reset: true }, { text: second }]) request.onDelta(delta);
  return second;
};

test("a reply that starts again marks where it broke off, and the history has only the second try", async () => {
  const { send, history } = page(clerk([restarting("It is lo", "It is high.")]).agent);
  expect(shown([await send(userMessage("Tide?"))])).toEqual(["It is lo […] It is high."]);
  expect(await history()).toEqual(["Tide?", "It is high."]);
});

test("with a schema, only the checked answer is shown", async () => {
  const replies = [restarting("{", '{"n": "many"}'), restarting("{", "{n: 1}")];
  const { send } = page(clerk(replies, { schema: z.object({ n: z.number() }) }).agent);
  expect(shown([await send(userMessage("Count"))])).toEqual(['{"n":1}']);
});

test.each([
  [true, '[refund: "paid 40"] Done.'],
  [false, "[refund: output-denied] Done."],
])("an approval answered with %s", async (approved, reply) => {
  const { send } = page(clerk([refund(40), "Done."]).agent);
  const asked = await send(userMessage("Refund"));
  const call = asked.parts.at(-1);
  Object.assign(call, { state: "approval-responded", approval: { ...call.approval, approved } });
  expect(shown([await send(asked)])).toEqual([reply]);
});
