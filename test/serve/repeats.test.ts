// Requests that a client or a proxy sends more than once.
import { expect, test } from "vitest";
import { clerk, refund } from "./flows.ts";
import { eventsIn, serve, shown, userMessage } from "./setup.ts";

const textOf = ({ body }) =>
  eventsIn(body)
    .flatMap(({ delta }) => delta ?? [])
    .join("");

test("a message that reaches two instances at once, and again after later messages, is one turn", async () => {
  const { agent, model } = clerk(["Once.", refund(40), "Paid."]);
  const options = { answers: ["approve"], deps: () => new Promise((resolve) => setTimeout(resolve, 20, {})) };
  const first = serve(agent, options);
  const second = serve(agent, { ...options, store: first.store });
  const body = { id: "c1", messages: [userMessage("Hi")] };
  const replies = await Promise.all([first.post("", body), second.post("", body)]);
  const chat = await first.openChat();
  await chat.sendMessage({ text: "Refund" });
  replies.push(await second.post("", body));
  expect([replies.map(textOf), model.requests.length]).toEqual([["Once.", "Once.", "Once."], 2]);

  await chat.approve(true);
  expect(shown(chat.messages)).toEqual(["Hi", "Once.", "Refund", '[refund: "paid 40"] Paid.']);
});

test.each(["edit", "regenerate"])("a late copy of a request to %s drops no later turn", async (kind) => {
  const { post, get } = serve(clerk(["A1", "A2", "B1"]).agent);
  await post("", { id: "c1", messages: [userMessage("A", "m1")] });
  const replyId = (await get("/c1")).body[1].id;
  const again = kind === "edit" ? { messageId: "m1" } : { trigger: "regenerate-message", messageId: replyId };
  const body = { id: "c1", messages: [userMessage("A", "m1")], ...again };
  await post("", body);
  await post("", { id: "c1", messages: [userMessage("B")] });
  expect([textOf(await post("", body)), ...shown((await get("/c1")).body)]).toEqual(["A2", "A", "A2", "B", "B1"]);
});

test("a regenerated reply asks before it pays again", async () => {
  const { agent, refunds } = clerk([refund(40), "Paid.", refund(40)], { approve: () => true });
  const chat = await serve(agent, { answers: ["approve"] }).openChat();
  await chat.sendMessage({ text: "Refund" });
  await chat.regenerate();
  expect([shown(chat.messages)[1], refunds]).toEqual(["[refund: approval-requested]", [40]]);
});
