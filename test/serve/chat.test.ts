// The AI SDK's own client against handler(agent).
import { validateUIMessages } from "ai";
import { memoryStore } from "loopwright";
import { agent } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { startWorker } from "loopwright/worker";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { clerk, inTwo, lastSent } from "./flows.ts";
import { deployment, eventsIn, gate, serve, shown, until, userMessage } from "./setup.ts";

/** The history must be valid for the AI SDK, and show what the client has. */
async function expectSameAfterReload({ openChat }, chat) {
  const { messages } = await openChat(chat.id);
  await validateUIMessages({ messages });
  expect(shown(messages)).toEqual(shown(chat.messages));
  expect(messages.map(({ id }) => id)).toEqual(chat.messages.map(({ id }) => id));
}

test("text and reasoning stream as they come", async () => {
  const pause = gate();
  const thinking = (request) => {
    request.onDelta({ reasoning: "Hm." });
    return inTwo("Hel", pause, "lo")(request);
  };
  const chat = await serve(clerk([thinking]).agent).openChat();
  const sent = chat.sendMessage({ text: "Hi" });
  await until(() => expect(shown(chat.messages)).toEqual(["Hi", "(Hm.) Hel"]));
  pause.open();
  await sent;
  expect([chat.status, ...shown(chat.messages)]).toEqual(["ready", "Hi", "(Hm.) Hello"]);
  expect(chat.lastMessage.metadata).toEqual({ status: "done" });
});

test("tool calls are shown, a tool's error only as a code, and the next turn knows the last", async () => {
  const { agent, model } = clerk([[{ tool: "look" }, { tool: "broken" }], "Found.", "Yes."]);
  const server = serve(agent);
  const chat = await server.openChat();
  await chat.sendMessage({ text: "Look" });
  await chat.sendMessage({ text: "Sure?" });
  expect(shown(chat.messages)).toEqual([
    "Look",
    '[look: {"found":true}] [broken: tool_failed] Found.',
    "Sure?",
    "Yes.",
  ]);
  expect(lastSent(model).slice(-2)).toEqual(["Found.", "Sure?"]);
  expect(JSON.stringify([chat.messages, await server.get("/c1")])).not.toContain("SECRET");
  await expectSameAfterReload(server, chat);
});

test("text that the model takes back, a rejected answer and a summary are not left in the reply", async () => {
  const restart = ({ onDelta }) => {
    onDelta({ text: "Wrong" });
    onDelta({ reset: true });
    return '{"n": "many"}';
  };
  const replies = [restart, "```json\n{n: 1}\n```", "SECRET summary", '{"n":2}'];
  const { agent, model } = clerk(replies, { schema: z.object({ n: z.number() }), window: 2, summarize: true });
  const server = serve(agent);
  const chat = await server.openChat();
  await chat.sendMessage({ text: "One" });
  await chat.sendMessage({ text: "Two" });
  expect([model.requests.length, ...shown(chat.messages)]).toEqual([4, "One", '{"n":1}', "Two", '{"n":2}']);
  await expectSameAfterReload(server, chat);
});

test("a failure shows only its code, is reported to the server, and can be regenerated", async () => {
  const server = serve(clerk([new Error("SECRET key"), "Better."]).agent);
  const chat = await server.openChat();
  await chat.sendMessage({ text: "Hi" });
  expect([chat.status, chat.error.message]).toEqual(["error", "node_failed"]);
  expect(server.errors.map(({ message }) => message)).toEqual([expect.stringContaining("SECRET key")]);
  expect((await server.get("/c1")).body[1].metadata).toEqual({ status: "failed" });
  await chat.regenerate();
  expect(shown(chat.messages)).toEqual(["Hi", "Better."]);
  await expectSameAfterReload(server, chat);
});

test.each([
  [{ maxSteps: 1 }, "step_limit"],
  [{ budget: { requests: 0 } }, "budget_exceeded"],
])("a turn that passes %j ends with an error", async (limit, code) => {
  const call = { id: "a", type: "function", function: { name: "look", arguments: "{}" } };
  const reply = {
    message: { role: "assistant", content: null, tool_calls: [call] },
    finish: "tool_calls",
    usage: { requests: 1 },
  };
  const chat = await serve(clerk([reply, "Unreached."]).agent, limit).openChat();
  await chat.sendMessage({ text: "Hi" });
  expect(chat.error.message).toBe(code);
});

test("regenerating or editing an earlier message drops what came after it", async () => {
  const { agent, model } = clerk(["A1", "B1", "C1", "B2", "B3", "D1"]);
  const server = serve(agent);
  const chat = await server.openChat();
  for (const text of ["A", "B", "C"]) await chat.sendMessage({ text });
  await chat.regenerate({ messageId: chat.messages[3].id });
  expect(lastSent(model)).toEqual(["A", "A1", "B"]);
  await expectSameAfterReload(server, chat);

  await chat.sendMessage({ text: "B edited", messageId: chat.messages[2].id });
  await chat.sendMessage({ text: "D" });
  expect(lastSent(model)).toEqual(["A", "A1", "B edited", "B3", "D"]);
  await expectSameAfterReload(server, chat);
});

test.each(["the same instance", "another instance"])("a reload in the middle of a reply, on %s", async (where) => {
  const pause = gate();
  const { agent, model } = clerk([{ tool: "look" }, inTwo("Half", pause, " and half.")]);
  const first = serve(agent);
  const chat = await first.openChat();
  void chat.sendMessage({ text: "Hi" });
  await until(() => expect(shown(chat.messages)[1]).toContain("Half"));
  await chat.stop();

  const isSame = where === "the same instance";
  const reloaded = await (isSame ? first : serve(agent, { store: first.store })).openChat();
  const resumed = reloaded.resumeStream();
  const look = '[look: {"found":true}]';
  await until(() =>
    expect([reloaded.status, ...shown(reloaded.messages)]).toEqual(["streaming", "Hi", `${look} Half`]),
  );
  pause.open();
  await resumed;
  expect([model.requests.length, ...shown(reloaded.messages)]).toEqual([2, "Hi", `${look} Half and half.`]);
  expect((await first.get("/c1/stream")).status).toBe(204);
});

test("a reply that ends between a page's history and its stream, from another instance, is not lost", async () => {
  const pause = gate();
  const server = serve(clerk([inTwo("Half", pause, " and half.")]).agent);
  const response = await server.send("POST", "", { body: { id: "c1", messages: [userMessage("Hi")] } });
  const { messages } = await server.openChat();
  pause.open();
  await response.text();
  const reloaded = await serve(clerk([]).agent, { store: server.store }).openChat();
  reloaded.messages = messages;
  await reloaded.resumeStream();
  expect(shown(reloaded.messages)).toEqual(["Hi", "Half and half."]);
});

test.each(["the same instance", "another instance"])("stop, on %s, aborts the model for good", async (where) => {
  const { agent, model } = clerk([inTwo("Half", gate(), ""), "Next."]);
  const first = serve(agent, { store: deployment.openStore?.() ?? memoryStore() });
  const worker = await startWorker({ workflows: [agent], store: first.store });
  onTestFinished(() => worker.stop());
  const chat = await first.openChat();
  const sent = chat.sendMessage({ text: "Hi" });
  await until(() => expect(shown(chat.messages)[1]).toBe("Half"));

  const stopping = where === "the same instance" ? first : serve(agent, { store: first.store });
  expect((await stopping.post("/c1/stop")).body).toEqual({ stopped: true });
  await sent;
  expect([chat.status, chat.lastMessage.metadata.status, model.requests[0].signal.aborted]).toEqual([
    "ready",
    "stopped",
    true,
  ]);
  expect((await stopping.post("/c1/stop")).body).toEqual({ stopped: false });

  await chat.sendMessage({ text: "Again" });
  expect(lastSent(model)).toEqual(["Hi", expect.stringMatching(/^Half\s+\(I was stopped/), "Again"]);
  const { body } = await first.get("/c1");
  expect(body.map(({ metadata }) => metadata?.status)).toEqual([undefined, "stopped", undefined, "done"]);
  expect([shown(body), first.errors]).toEqual([["Hi", "Half", "Again", "Next."], []]);
});

test.each(["the same instance", "another instance"])("stop also drops a message that waits on %s", async (where) => {
  const { agent, model } = clerk([inTwo("Half", gate(), "")]);
  let began = 0;
  const options = { store: deployment.openStore?.() ?? memoryStore(), deps: () => ({ began: ++began }) };
  const { send, post, store } = serve(agent, options);
  const other = where === "the same instance" ? post : serve(agent, options).post;
  await send("POST", "", { body: { id: "c1", messages: [userMessage("One")] } });
  const second = other("", { id: "c1", messages: [userMessage("Two")] });
  await until(() => expect([began, model.requests.length]).toEqual([2, 1]));
  await post("/c1/stop");
  expect(await second).toMatchObject({ status: 409, body: { error: { code: "stopped" } } });
  expect((await store.list()).map(({ status }) => status)).toEqual(["aborted"]);
});

test("messages sent at once, to two instances, become turns one after another", async () => {
  const model = async ({ messages }) => `${messages.at(-1).content} is message ${messages.length / 2}`;
  const bot = agent({ name: "bot", model });
  const first = serve(bot);
  const servers = [first, serve(bot, { store: first.store })];
  const chats = await Promise.all([0, 1, 0, 1].map((index) => servers[index].openChat()));
  await Promise.all(chats.map((chat, index) => chat.sendMessage({ text: `m${index}` })));

  const history = shown((await first.get("/c1")).body);
  const asked = history.filter((_, index) => index % 2 === 0);
  expect(asked.toSorted()).toEqual(["m0", "m1", "m2", "m3"]);
  expect(history).toEqual(asked.flatMap((text, index) => [text, `${text} is message ${index + 1}`]));
  for (const [index, chat] of chats.entries())
    expect(shown(chat.messages)[1]).toBe(history[history.indexOf(`m${index}`) + 1]);
});

test("a message that is posted twice is one turn", async () => {
  const { post, store } = serve(clerk(["Once."]).agent);
  const body = { id: "c1", messages: [userMessage("Hi")] };
  const replies = [...(await Promise.all([post("", body), post("", body)])), await post("", body)];
  for (const reply of replies) expect(eventsIn(reply.body).flatMap(({ delta }) => delta ?? [])).toEqual(["Once."]);
  expect(await store.list()).toHaveLength(1);
});

test("another message under the last one's id is refused, not answered with the old reply", async () => {
  const { post } = serve(clerk(["Once."]).agent);
  await post("", { id: "c1", messages: [userMessage("Hi", "m1")] });
  const { status, body } = await post("", { id: "c1", messages: [userMessage("Bye", "m1")] });
  expect([status, body.error.code]).toEqual([422, "key_reused"]);
});

test("a regenerate does not have the guard rewrite its own text", async () => {
  const server = serve(clerk(["First.", "Second."], { guard: (text) => `<u>${text}</u>` }).agent);
  const chat = await server.openChat();
  await chat.sendMessage({ text: "Hi" });
  await chat.regenerate();
  expect(shown((await server.get("/c1")).body)).toEqual(["<u>Hi</u>", "Second."]);
});

test("two requests at once to regenerate one reply are one turn", async () => {
  const { post, get, errors } = serve(clerk(["First.", "Second."]).agent);
  const messages = [userMessage("Hi")];
  await post("", { id: "c1", messages });
  const body = { id: "c1", messages, trigger: "regenerate-message", messageId: (await get("/c1")).body[1].id };
  const replies = await Promise.all([post("", body), post("", body)]);
  expect([replies.map(({ body }) => body.includes("Second.")), errors]).toEqual([[true, true], []]);
  expect(shown((await get("/c1")).body)).toEqual(["Hi", "Second."]);
});

test("an eleventh message that waits in one chat is refused", async () => {
  const { send, post } = serve(clerk([inTwo("", gate(), "")]).agent, { store: memoryStore() });
  for (let count = 0; count < 10; count++) void send("POST", "", { body: { id: "c1", messages: [userMessage("Hi")] } });
  expect((await post("", { id: "c1", messages: [userMessage("Hi")] })).status).toBe(429);
});

test("a client that reads nothing holds up no run, and gets the whole reply later", async () => {
  const model = ({ onDelta }) => {
    for (let count = 0; count < 5000; count++) onDelta({ text: "word " });
    return "word ".repeat(5000);
  };
  const { send, store } = serve(agent({ name: "bot", model }));
  const response = await send("POST", "", { body: { id: "c1", messages: [userMessage("Hi")] } });
  await until(async () => expect((await store.list())[0].status).toBe("done"));
  const text = await response.text();
  expect(eventsIn(text).filter(({ type }) => type === "text-delta")).toHaveLength(5000);
  expect([response.headers.get("x-vercel-ai-ui-message-stream"), text.slice(-14)]).toEqual(["v1", "data: [DONE]\n\n"]);
});

test("a reply that a closing server hands over is finished by a worker, with the user's deps", async () => {
  const { agent } = clerk([inTwo("Lost", gate(), ""), ({ messages }) => messages[0].content], {
    system: ({ deps }) => `For ${deps.name}.`,
  });
  const deps = (user) => ({ name: user });
  const first = serve(agent, { deps });
  const chat = await first.openChat();
  const sent = chat.sendMessage({ text: "Hi" });
  await until(() => expect(shown(chat.messages)[1]).toBe("Lost"));
  await Promise.all([first.handle.close(), sent]);
  expect(chat.error.message).toBe("interrupted");
  expect((await first.post("", { id: "c2", messages: [userMessage("Hi")] })).status).toBe(503);

  const reloaded = await serve(agent, { store: first.store }).openChat();
  const resumed = reloaded.resumeStream();
  const worker = await startWorker({ workflows: [agent], store: first.store, deps });
  onTestFinished(() => worker.stop());
  await resumed;
  expect(shown(reloaded.messages)).toEqual(["Hi", "For ada."]);
});

test("images, PDFs and text files reach the model, and come back in the history", async () => {
  const { agent, model } = clerk(["Seen."]);
  const server = serve(agent);
  const chat = await server.openChat();
  const file = (filename, mediaType, text) => ({
    type: "file",
    filename,
    mediaType,
    url: `data:${mediaType};base64,${Buffer.from(text, "latin1").toString("base64")}`,
  });
  const files = [
    file("a.png", "image/png", "\x89PNG"),
    file("b.pdf", "application/pdf", "%PDF-"),
    // A CSV file as Excel saves it, with the type that Windows gives it.
    file("c.csv", "application/vnd.ms-excel", "\xef\xbb\xbfcaf\xc3\xa9\r\n"),
  ];
  await chat.sendMessage({ text: "Look", files });
  expect(lastSent(model)[0].map(({ type }) => type)).toEqual(["image_url", "file", "text", "text"]);
  expect((await server.get("/c1")).body[0].parts).toEqual([
    { type: "file", mediaType: "image/png", url: files[0].url },
    files[1],
    { type: "text", text: 'File "c.csv":\ncafé\n' },
    { type: "text", text: "Look" },
  ]);
});

test("a guard's replacement is what is stored, and a blocked message is refused with its reason", async () => {
  const guard = (text) =>
    text.includes("spam") ? { allowed: false, reason: "No spam, please." } : text.replace(/\d{16}/, "[card]");
  const server = serve(clerk(["Noted.", "Fine."], { guard }).agent);
  const chat = await server.openChat();
  await chat.sendMessage({ text: "It is 4242424242424242" });
  await chat.sendMessage({ text: "spam" });
  expect([chat.error.statusCode, JSON.parse(chat.error.message).error]).toEqual([
    422,
    { code: "blocked", message: "No spam, please." },
  ]);
  await chat.sendMessage({ text: "Sorry" });
  expect(shown((await server.get("/c1")).body)).toEqual(["It is [card]", "Noted.", "Sorry", "Fine."]);
});

test("after a handoff, the other agent's replies are the chat's", async () => {
  const billing = agent({ name: "billing", model: scripted(["Billing here.", "Still billing."]) });
  const handOver = ({ tools }) => ({ tool: tools.find(({ name }) => name.includes("billing")).name });
  const server = serve(clerk([handOver], { handoffs: [billing] }).agent);
  const chat = await server.openChat();
  await chat.sendMessage({ text: "Money" });
  await chat.sendMessage({ text: "More" });
  expect(shown(chat.messages)).toEqual([
    "Money",
    expect.stringMatching(/^\[\w*billing: .*\] Billing here\.$/),
    "More",
    "Still billing.",
  ]);
  await expectSameAfterReload(server, chat);
});

test("a long history comes in pages of 100 turns", async () => {
  const { post, send, get } = serve(agent({ name: "bot", model: () => "Yes.", window: 4 }));
  for (let turn = 1; turn <= 102; turn++) await post("", { id: "c1", messages: [userMessage(`${turn}`, `m${turn}`)] });
  const last = await send("GET", "/c1");
  const messages = await last.json();
  expect([messages.length, messages[0].id, last.headers.get("link")]).toEqual([200, "m3", '<?before=m3>; rel="prev"']);
  expect(shown((await get("/c1?before=m3")).body)).toEqual(["1", "Yes.", "2", "Yes."]);
});
