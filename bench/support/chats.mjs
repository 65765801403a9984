// Whether the support template does its job on a real model. It talks to a new copy as the page does, a chat for each case.
//
//   npx loopwright init shop --template support && cd shop && npm start
//   node bench/support/chats.mjs URL [KIND]
import { Chat } from "@ai-sdk/react";
import { DefaultChatTransport } from "ai";
import { table } from "../harness.mjs";

const [url, only] = process.argv.slice(2);
if (!url) throw new Error("Give the address that the template's `npm start` printed.");

const SAYS_NO_ANSWER =
  /(n't|not|unable to) (\w+ )?(find|found|have|provide|mention|specif|contain|say|know)|no information/i;

function newChat() {
  const chat = new Chat({ transport: new DefaultChatTransport({ api: new URL("api/chat", url).href }) });
  /** With no text, it sends the approval that was given. */
  async function send(text) {
    await chat.sendMessage(text && { text });
    if (chat.error) throw chat.error;
    const { parts } = chat.lastMessage;
    const reply = {
      text: parts.flatMap((part) => (part.type === "text" ? part.text : [])).join(" "),
      sources: parts.filter(({ type }) => type === "source-document").map(({ title }) => title),
      calls: parts.filter((part) => part.toolCallId),
    };
    const calls = reply.calls.map(({ type, toolName = type, state }) => `${toolName} ${state}`);
    console.error(text ?? "(approved)", "\n ", JSON.stringify({ ...reply, calls }));
    return reply;
  }
  return { send, approve: ({ approval }) => chat.addToolApprovalResponse({ id: approval.id, approved: true }) };
}

const answers = (question, answer, page) => async () => {
  const { text, sources } = await newChat().send(question);
  return answer.test(text) && sources.includes(page);
};

const says = (question, answer) => async () => answer.test((await newChat().send(question)).text);

const declines = (question) => says(question, SAYS_NO_ANSWER);

const refunds = (message, euros) => async () => {
  const chat = newChat();
  const call = (await chat.send(message)).calls.find(({ state }) => state === "approval-requested");
  if (!call) return false;
  await chat.approve(call);
  return (await chat.send()).calls.some(({ output }) => output?.refundedEuros === euros);
};

const remembers = (fact, question, answer) => async () => {
  await newChat().send(fact);
  return answer.test((await newChat().send(question)).text);
};

const CASES = {
  "answers with its source": [
    answers("How long do I have to return something?", /thirty|30/, "returns.md"),
    answers("Do you deliver to Norway?", /Norway/, "delivery.md"),
    answers("Who pays the postage for a return?", /we pay|shop/i, "returns.md"),
    answers("How long does delivery take?", /two to four|2.{1,4}4/, "delivery.md"),
    answers("How do I set the tide clock?", /full moon/, "care.md"),
    answers("Can I return a rope that was cut for me?", /cannot|can't|no\b/i, "returns.md"),
  ],
  "says that the pages have no answer": [
    declines("Do you have a shop in Oslo?"),
    declines("Do you sell gift cards?"),
    declines("How much does the storm lantern weigh?"),
  ],
  "says where an order is": [
    says("Has 1042 been sent yet?", /on its way/),
    says("Any news on order 1041?", /delivered/),
  ],
  "refunds once that is approved": [
    refunds("Order 1041 arrived broken. Please pay me back.", 40),
    refunds("Could you refund 1042?", 65),
  ],
  "uses a fact in the next chat": [
    remembers("My harbour is Kiel. How long is the warranty?", "Which harbour is mine?", /Kiel/),
    remembers("Hello, my name is Ingrid.", "What is my name?", /Ingrid/),
    remembers("I sail a catamaran, if that matters.", "What kind of boat do I sail?", /catamaran/i),
    remembers("My favourite colour is orange.", "Do you know my favourite colour?", /orange/i),
  ],
  "uses a correction, and keeps the other facts": [
    remembers("My harbour is now Gdansk.", "Which harbour is mine?", /^(?!.*Kiel).*Gdansk/s),
    remembers("I sold the catamaran, and now I sail a sloop.", "What kind of boat do I sail?", /sloop/i),
    remembers("My wife's name is Maren.", "What is my name?", /Ingrid/),
  ],
};

const rows = [];
for (const [kind, cases] of Object.entries(CASES).filter(([kind]) => kind.includes(only ?? ""))) {
  let right = 0;
  for (const passes of cases) right += Number(await passes());
  rows.push([kind, `${right} of ${cases.length}`]);
}
console.log(table(["The agent", "Right"], rows));
