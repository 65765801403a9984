// Approvals in a served chat, driven by the AI SDK's own client.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { validateUIMessages } from "ai";
import { agent, tool } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { scripted } from "loopwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { clerk, lastSent, refund } from "./flows.ts";
import { serve, shown } from "./setup.ts";

async function paused(agent, options = {}) {
  const server = serve(agent, { answers: ["approve"], ...options });
  const chat = await server.openChat();
  await chat.sendMessage({ text: "Refund" });
  /** The last reply, which must be the same live and in the history. */
  async function reply() {
    const { messages } = await server.openChat();
    await validateUIMessages({ messages });
    expect([chat.error, ...shown(messages)]).toEqual([undefined, ...shown(chat.messages)]);
    return shown(messages).at(-1);
  }
  return { ...server, chat, reply };
}

/** The request that a client would send to approve every open call. */
function approving({ messages }, change = {}) {
  const respond = (part) =>
    part.approval
      ? { ...part, state: "approval-responded", approval: { ...part.approval, approved: true }, ...change }
      : part;
  return { id: "c1", messages: messages.map((message) => ({ ...message, parts: message.parts.map(respond) })) };
}

test("an approved call runs, in the same message", async () => {
  const { agent, refunds } = clerk([refund(40), "Done."]);
  const { chat, reply } = await paused(agent);
  expect([await reply(), chat.lastMessage.parts.at(-1).input, refunds]).toEqual([
    "[refund: approval-requested]",
    { euros: 40 },
    [],
  ]);
  await chat.approve(true);
  expect([await reply(), chat.messages.length, refunds]).toEqual(['[refund: "paid 40"] Done.', 2, [40]]);
});

test("a denied call does not run, and the model hears the reason", async () => {
  const { agent, model, refunds } = clerk([refund(40), "As you wish."]);
  const { chat, reply } = await paused(agent);
  await chat.approve(false, "Too much.");
  expect([await reply(), refunds]).toEqual(["[refund: output-denied] As you wish.", []]);
  expect(lastSent(model).at(-1)).toContain("Too much.");
});

test("a call that the policy denies is shown without the policy's reason", async () => {
  const { reply } = await paused(
    clerk([refund(40), "No."], { approve: () => ({ allowed: false, reason: "SECRET" }) }).agent,
  );
  expect(await reply()).toBe("[refund: denied] No.");
});

test.each(["together", "one by one"])("two approvals, sent %s, beside a call that needs none", async (how) => {
  const { agent, refunds } = clerk([[refund(1), refund(2), { tool: "look" }], "Done."]);
  const { chat, reply } = await paused(agent);
  await chat.approve(true);
  if (how === "one by one") await chat.sendMessage();
  await chat.approve(false);
  expect([await reply(), refunds]).toEqual([
    '[refund: "paid 1"] [refund: output-denied] [look: {"found":true}] Done.',
    [1],
  ]);
});

test("an approval works after a restart, on another instance", async () => {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-"));
  const first = await paused(clerk([refund(40)]).agent, { store: sqliteStore(join(folder, "runs.db")) });
  await first.handle.close();
  await first.store.close();

  const store = sqliteStore(join(folder, "runs.db"));
  onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true })));
  const { agent, refunds } = clerk(["Done."]);
  const chat = await serve(agent, { store, answers: ["approve"] }).openChat();
  await chat.approve(true);
  expect([shown(chat.messages), refunds]).toEqual([["Refund", '[refund: "paid 40"] Done.'], [40]]);
});

test("an approval sent twice at once pays once", async () => {
  const { agent, refunds } = clerk([refund(40), "Done."]);
  const { chat, post } = await paused(agent);
  const replies = await Promise.all([post("", approving(chat)), post("", approving(chat))]);
  expect([replies.map(({ status }) => status).sort(), refunds]).toEqual([[200, 409], [40]]);
});

test("approvals inside asTool are shown with their own arguments, and the inner agent's text is not", async () => {
  const inner = clerk([refund(1), { tool: "look" }, refund(2), "SECRET inner reply"]);
  const tools = [{ ...inner.agent.asTool({ description: "Refunds" }) }];
  const outer = agent({ name: "bot", model: scripted([{ tool: "clerk", args: { prompt: "Go" } }, "Done."]), tools });
  const { chat, reply } = await paused(outer);
  expect([await reply(), chat.lastMessage.parts.at(-1).input]).toEqual([
    "[clerk: input-available] [refund: approval-requested]",
    { euros: 1 },
  ]);
  await chat.approve(true);
  await chat.approve(false);
  expect(await reply()).toBe('[clerk: "SECRET inner reply"] [refund: "paid 1"] [refund: output-denied] Done.');
  expect(inner.refunds).toEqual([1]);
});

test("a tool's yes-or-no question is an approval, if it is named in `answers`", async () => {
  const run = (_, ctx) => ctx.ask("confirm", { prompt: "Really?", schema: z.boolean() });
  const tools = [tool({ name: "book", description: "Books", input: z.object({}), run })];
  const { chat, reply } = await paused(agent({ name: "bot", model: scripted([{ tool: "book" }, "Booked."]), tools }), {
    answers: ["confirm"],
  });
  expect(chat.lastMessage.parts.at(-1).input).toEqual({ prompt: "Really?" });
  await chat.approve(true);
  expect(await reply()).toBe("[book: true] [confirm: true] Booked.");
});

test("by default the user cannot approve, and the turn waits for someone who can", async () => {
  const { agent, refunds } = clerk([refund(40), "Done."]);
  const { chat, reply, post, get, store } = await paused(agent, { answers: undefined });
  expect([await reply(), chat.lastMessage.metadata.status]).toEqual(["[refund: input-available]", "paused"]);

  const { id, questions } = await store.load(chat.lastMessage.id);
  chat.lastMessage.parts.at(-1).approval = { id: questions[0].id };
  expect([(await post("", approving(chat))).status, refunds]).toEqual([403, []]);
  await agent.resume(id, { store, answer: { allowed: true, args: { euros: 30 } } });
  const { body } = await get("/c1");
  expect([shown(body)[1], body[1].parts[1].input]).toEqual(['[refund: "paid 30"] Done.', { euros: 30 }]);
});

test.each([
  ["other arguments", { input: { euros: 4000 } }, 400, "forged_history"],
  ["an id that was never asked", { approval: { id: "made-up", approved: true } }, 409, "question_closed"],
  ["a verdict that is not a boolean", { approval: { id: "x", approved: { allowed: true } } }, 400, "invalid_input"],
  ["a result of its own", { state: "output-available", output: "paid" }, 400, "forged_history"],
])("an approval with %s is refused, and changes nothing", async (_, change, status, code) => {
  const { chat, post, snapshot } = await paused(clerk([refund(40)]).agent);
  const before = await snapshot();
  expect(await post("", approving(chat, change))).toMatchObject({ status, body: { error: { code } } });
  expect(await snapshot()).toEqual(before);
});

test.each(["a new message", "stop"])("after %s, the call is denied and a late approval is refused", async (what) => {
  const { agent, refunds } = clerk([refund(40), "Fine."]);
  const { chat, post, get } = await paused(agent);
  const late = approving(chat);
  await (what === "stop" ? post("/c1/stop") : chat.sendMessage({ text: "Never mind" }));
  expect([(await post("", late)).status, refunds]).toEqual([409, []]);
  const messages = await validateUIMessages({ messages: (await get("/c1")).body });
  expect([shown(messages)[1], messages[1].metadata]).toEqual(["[refund: output-denied]", { status: "stopped" }]);
});

test("a blocked message leaves an approval open, which can still be given", async () => {
  const { agent, refunds } = clerk([refund(40), "Done."], { guard: (text) => text !== "spam" });
  const { chat } = await paused(agent);
  await chat.sendMessage({ text: "spam" });
  await chat.addToolApprovalResponse({ id: chat.messages[1].parts.at(-1).approval.id, approved: true });
  await chat.sendMessage();
  expect([shown(chat.messages), refunds]).toEqual([["Refund", '[refund: "paid 40"] Done.', "spam"], [40]]);
});
