// Every route, against a caller who should get nothing from it.
import { expect, test } from "vitest";
import { clerk, inTwo, OPEN, order, refund, single } from "./flows.ts";
import { gate, serve, shown, until, userMessage } from "./setup.ts";

const RUN_ROUTES = [
  ["GET", "/runs/:id"],
  ["GET", "/runs/:id/events"],
  ["POST", "/runs/:id/answers"],
  ["POST", "/runs/:id/signals/delivered"],
  ["POST", "/runs/:id/cancel"],
];

const STRANGERS = [
  ["no user", { user: "" }, 401],
  ["another user", { user: "bob" }, 404],
  ["another workflow's handler", { flow: single(() => {}) }, 404],
  ["a run with no user", { owner: undefined }, 404],
];

test.each(RUN_ROUTES.flatMap((route) => STRANGERS.map((stranger) => [...route, ...stranger])))(
  "%s %s, against %s",
  async (method, route, _, given, status) => {
    const { flow, user, owner } = { flow: order, user: "ada", owner: "ada", ...given };
    const { store, call, snapshot } = serve(flow, OPEN);
    const { id, questions } = await order.run({ euros: 40 }, { store, user: owner });
    const body = method === "GET" ? undefined : route.endsWith("answers") ? { [questions[0].id]: false } : { by: "me" };
    const before = await snapshot();

    const response = await call(method, route.replace(":id", id), { body, user });
    expect([response.status, await snapshot()]).toEqual([status, before]);
    const unknown = await call(method, route.replace(":id", "none"), { body, user });
    expect(JSON.stringify(response).replace(id, "none")).toBe(JSON.stringify(unknown));
    // The same request is a good one from the run's owner.
    if (owner)
      expect(
        (await serve(order, { ...OPEN, store }).call(method, route.replace(":id", id), { body })).status,
      ).toBeLessThan(300);
  },
);

test.each([undefined, null, "", 7, true, { id: "ada" }, ["ada"], "a\0b"])("a user of %j is a 401", async (user) => {
  const { post, get, snapshot } = serve(order, { user: async () => user });
  const statuses = [await post("/runs", { euros: 1 }), await get("/openapi.json"), await get("/none")].map(
    ({ status }) => status,
  );
  expect([statuses, await snapshot()]).toEqual([[401, 401, 401], []]);
});

const approved = (reply) => ({
  ...reply,
  parts: reply.parts.map((part) =>
    part.approval ? { ...part, state: "approval-responded", approval: { ...part.approval, approved: true } } : part,
  ),
});

// A chat's id is the caller's own, so to anyone else it names an empty chat.
const CHAT_ROUTES = [
  ["GET", "/running", undefined, { status: 200, body: [] }],
  ["GET", "/running/stream", undefined, { status: 204 }],
  ["POST", "/running/stop", undefined, { status: 200, body: { stopped: false } }],
  ["POST", "", ([asked, reply]) => ({ id: "paused", messages: [asked, approved(reply)] }), { status: 400 }],
  ["POST", "", (history) => ({ id: "paused", messages: [...history, userMessage("Hi")] }), { status: 400 }],
];

test.each(
  CHAT_ROUTES.flatMap((route) => ["no user", "another user", "another agent's handler"].map((who) => [who, ...route])),
)("against %s, a chat's %s %s", async (who, method, path, bodyOf, expected) => {
  const { agent, model } = clerk([refund(40), inTwo("Half", gate(), "")]);
  const { store, send, post, get, snapshot } = serve(agent, { answers: ["approve"] });
  await post("", { id: "paused", messages: [userMessage("Refund")] });
  await send("POST", "", { body: { id: "running", messages: [userMessage("Hi")] } });
  await until(async () =>
    expect((await store.load((await store.list())[0].id)).events.at(-1).type).toBe("model.start"),
  );
  const before = await snapshot();

  const other = who === "another agent's handler" ? clerk([], { name: "other" }).agent : agent;
  const user = { "no user": "", "another user": "bob" }[who];
  const body = bodyOf?.((await get("/paused")).body);
  const response = await serve(other, { store, answers: ["approve"] }).call(method, path, { body, user });
  expect(response).toMatchObject(who === "no user" ? { status: 401 } : expected);
  expect([await snapshot(), model.requests[1].signal.aborted]).toEqual([before, false]);
});

test("two users with one chat id have two chats", async () => {
  const { agent, model } = clerk(["For Ada.", "For Bob."]);
  const { openChat, get } = serve(agent);
  for (const user of ["ada", "bob"]) await (await openChat("c1", user)).sendMessage({ text: `I am ${user}` });
  expect(JSON.stringify(model.requests[1])).not.toContain("ada");
  expect(shown((await get("/c1")).body)).toEqual(["I am ada", "For Ada."]);
});
