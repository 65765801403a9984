import fc from "fast-check";
import { memoryStore, runQueue } from "loopwright";
import { agent } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { expectPaired, gate, never, results, spy } from "./setup.ts";

const contents = (messages) => messages.filter(({ role }) => role !== "system").map(({ content }) => content);
const parrot = async ({ messages }) => {
  await new Promise(setImmediate);
  return `re ${messages.at(-1).content}`;
};

describe("a session", () => {
  test("queues turns that are sent together, sums their usage, and forgets on clear", async () => {
    const session = agent({ model: parrot }).session();
    const [, second] = await Promise.all([session.run("a"), session.stream("b").result, session.run("c")]);
    expect(second).toMatchObject({ id: `${session.id}.turn-2`, output: "re b", steps: 1, usage: { requests: 1 } });
    expect(contents(await session.transcript())).toEqual(["a", "re a", "b", "re b", "c", "re c"]);
    expect(await session.usage()).toEqual({ requests: 3 });
    await session.clear();
    expect([await session.transcript(), await session.usage()]).toEqual([[], {}]);
    expect(contents((await session.run("d")).messages)).toEqual(["d", "re d"]);
  });

  test("is shared by id, apart from sessions and forks with like names", async () => {
    const [helper, store] = [agent({ name: "helper", model: parrot }), memoryStore()];
    const open = (id) => helper.session({ store, id });
    await open("s").run("a");
    await open("s1").run("x");
    await helper.workflow.fork("s.turn-1", { store, after: 0, id: "s.turn-1-fork" });
    expect(contents((await open("s").run("b")).messages)).toEqual(["a", "re a", "b", "re b"]);
    await open("s").clear();
    expect([await open("s").transcript(), (await open("s1").transcript()).length]).toEqual([[], 2]);
    await expect(open("s").resume("s1.turn-1")).rejects.toMatchObject({ code: "run_not_found" });
    await expect(agent({ name: "other" }).session({ store, id: "s" }).run("c")).rejects.toThrow(/belongs to "helper"/);
  });

  test("lets a turn leave the queue at once, unrecorded, when it is aborted", async () => {
    const { open, opened } = gate();
    const session = agent({ model: (request) => opened.then(() => parrot(request)) }).session();
    const stop = new AbortController();
    const turns = [session.run("a"), session.run("b", { signal: stop.signal }), session.run("c")];
    stop.abort();
    await expect(turns[1]).rejects.toMatchObject({ code: "aborted" });
    open();
    expect(contents((await turns[2])?.messages)).toEqual(["a", "re a", "c", "re c"]);
  });

  test("resumes its paused turn, or denies the call for good when a new turn comes", async () => {
    const [erase, erased] = spy("erase", undefined, { destructive: true });
    const model = scripted([{ tool: "erase", args: { n: 1 } }, "Erased", { tool: "erase", args: { n: 2 } }, "Fine"]);
    const [helper, store] = [agent({ name: "helper", model, tools: [erase] }), memoryStore()];
    const session = helper.session({ store, id: "s" });
    await session.run("Erase 1");
    expect((await session.resume({ answer: true })).output).toBe("Erased");
    const { id } = await session.run("Erase 2", { approve: () => "ask" });
    expect(results((await session.run("Never mind")).messages)[1]).toMatch(/denied/);
    await expect(helper.resume(id, { store, answer: true })).rejects.toMatchObject({ code: "run_finished" });
    expect(erased).toEqual([{ n: 1 }]);
  });

  test("after an abort, keeps what finished and answers every call in order", async () => {
    const stop = new AbortController();
    const [hang, hangs] = spy("hang", never);
    const model = scripted([["hang", "works", "unknown"].map((tool) => ({ tool })), "Sorry"]);
    const session = agent({ model, tools: [spy("works")[0], hang] }).session();
    const onEvent = (event) => event.type === "tool.end" && setImmediate(() => stop.abort());
    await expect(session.run("Go", { signal: stop.signal, onEvent })).rejects.toMatchObject({ code: "aborted" });
    const { messages } = await session.run("Well?");
    expectPaired(messages);
    expect(results(messages)).toEqual([expect.stringMatching(/cut off/), "works ok", expect.stringMatching(/no tool/)]);
    expect(hangs).toHaveLength(1);
  });

  test("after a failure, keeps the question and lets the roles alternate", async () => {
    const session = agent({ model: scripted([new Error("Down"), "Up"]) }).session();
    await expect(session.run("a")).rejects.toThrow("Down");
    const { messages } = await session.run("b");
    expect(contents(messages)).toEqual(["a", expect.stringMatching(/ended before/), "b", "Up"]);
  });

  test("stores its messages again only every 16 turns", async () => {
    const store = memoryStore();
    const session = agent({ name: "parrot", model: parrot }).session({ store });
    const holdsFirst: number[] = [];
    for (let turn = 1; turn <= 40; turn++) {
      const { id } = await session.run(`Message ${turn}.`);
      if ((await store.backend.read(id))?.texts.join("").includes('"content":"Message 1."')) holdsFirst.push(turn);
    }
    expect(holdsFirst.filter((turn) => turn > 2)).toEqual([17, 33]);
    expect(await session.transcript()).toHaveLength(80);
  });
});

describe("the window", () => {
  test("keeps the current turn whole, however small it is", async () => {
    const model = scripted(["Hello", Array(4).fill({ tool: "look" }), "Seen"]);
    const session = agent({ model, tools: [spy("look")[0]], window: 3 }).session();
    await session.run("Hi");
    await session.run("Look");
    expect(contents(model.requests[2]?.messages)).toEqual(["Look", null, ...Array(4).fill("look ok")]);
  });

  test("moves in blocks, so that most requests extend the one before", async () => {
    const model = scripted(Array(60).fill(parrot));
    const session = agent({ model, window: 20 }).session();
    for (let turn = 0; turn < 60; turn++) await session.run(`m${turn}`);
    const sent = model.requests.map(({ messages }) => contents(messages));
    expect(Math.max(...sent.map(({ length }) => length))).toBe(19);
    expect(sent.every(([first]) => first.startsWith("m"))).toBe(true);
    expect(new Set(sent.map(([first]) => first)).size).toBe(10);
    expect(await session.transcript()).toHaveLength(120);
  });

  test("has each message that falls out summarised once", async () => {
    const summarised: string[] = [];
    const model = scripted(
      Array(20).fill((request) => {
        if (!request.messages[0].content.includes("keep the notes")) return parrot(request);
        return `Notes ${summarised.push(request.messages[1].content)}`;
      }),
    );
    const session = agent({ model, window: 4, summarize: true }).session();
    for (const said of "abcde") await session.run(said);
    expect(summarised).toEqual([
      "Notes so far:\n(none)\n\nNew messages:\nuser: a\nassistant: re a\nuser: b\nassistant: re b",
      "Notes so far:\nNotes 1\n\nNew messages:\nuser: c\nassistant: re c\nuser: d\nassistant: re d",
    ]);
    expect(model.requests.at(-1)?.messages).toMatchObject([
      { content: expect.stringMatching(/Notes 2$/) },
      { content: "e" },
    ]);
    expect(await session.usage()).toEqual({ requests: 7 });
  });
});

test("the messages of a failed run can be passed back in", async () => {
  const model = scripted(["Fine"]);
  const tool_calls = [{ id: "a", type: "function" as const, function: { name: "x", arguments: "{}" } }];
  await agent({ model }).run([
    { role: "user", content: "Go" },
    { role: "assistant", content: null, tool_calls },
    { role: "user", content: "Well?" },
  ]);
  expectPaired(model.requests[0]?.messages ?? []);
});

test("whatever fails, is denied, aborted or trimmed, each request has one result for every call", async () => {
  const call = fc.record({
    tool: fc.constantFrom("works", "throws", "erase", "aborts", "solo", "unknown"),
    args: fc.constantFrom("{}", "", '{"a":'),
    id: fc.constantFrom("x", "y", "call00001"),
  });
  const reply = fc.oneof(
    { weight: 4, arbitrary: fc.array(call, { minLength: 1, maxLength: 4 }) },
    fc.constantFrom("Answer", "", new Error("Down")),
  );
  const turn = fc.record({ answer: fc.constantFrom(true, false, undefined), resume: fc.boolean() });
  const plan = fc.record({
    replies: fc.array(reply, { minLength: 4, maxLength: 12 }),
    turns: fc.array(turn, { minLength: 2, maxLength: 4 }),
    window: fc.integer({ min: 1, max: 12 }),
    maxSteps: fc.integer({ min: 1, max: 4 }),
  });
  const endings = new Set<string>();

  const property = fc.asyncProperty(plan, async ({ replies, turns, ...options }) => {
    let stop = new AbortController();
    let approvals = 0;
    const [erase, erased] = spy("erase", undefined, { destructive: true });
    const tools = [
      erase,
      spy("works")[0],
      spy("solo", undefined, { alone: true })[0],
      spy("throws", () => Promise.reject(new Error("No")))[0],
      spy("aborts", () => stop.abort())[0],
    ];
    const model = scripted([...replies, ...Array(40).fill("Answer")]);
    const session = agent({ model, tools, ...options }).session();
    for (const { answer, resume } of turns) {
      const hooks = () => {
        stop = new AbortController();
        function onQuestion() {
          if (answer) approvals++;
          return answer;
        }
        return { signal: stop.signal, onQuestion };
      };
      const ending = await session.run("Go", hooks()).then(
        ({ status }) => status,
        ({ code }) => code,
      );
      endings.add(ending);
      if (resume && !["done", "limit"].includes(ending))
        await session.resume(hooks()).catch(({ code }) => endings.add(code));
    }
    expectPaired((await session.run("Last", { model: () => "Bye" })).messages);
    for (const { messages } of model.requests) {
      expectPaired(messages);
      expect(messages[1]?.role).toBe("user");
    }
    expect(erased.length).toBeLessThanOrEqual(approvals);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
  expect([...endings].sort()).toEqual(["aborted", "done", "limit", "node_failed", "paused"]);
}, 30_000);

describe("an answer", () => {
  function payer(...amounts) {
    const { open, opened } = gate();
    const [pay, paid] = spy("pay", () => opened, { destructive: true });
    const model = scripted([...amounts.map((euros) => ({ tool: "pay", args: { euros } })), "Done"]);
    return { session: agent({ name: "helper", model, tools: [pay] }).session(), paid, open };
  }

  test.each(["its turn", "the latest turn"])("that is sent twice to %s answers no later question", async (target) => {
    const { session, paid, open } = payer(5, 5000);
    const { id } = await session.run("Pay");
    const click = () => session.resume(target === "its turn" ? id : undefined, { answer: true });
    const clicks = [click(), click()];
    await expect.poll(() => paid, { timeout: 20_000 }).toHaveLength(1);
    clicks.push(click());
    open();
    const refused = { reason: { code: "invalid_answer" } };
    expect(await Promise.allSettled(clicks)).toMatchObject([{ value: { status: "paused" } }, refused, refused]);
    expect(paid).toEqual([{ euros: 5 }]);
    const { questions } = await clicks[0];
    expect((await session.resume({ answers: { [questions[0].id]: true } })).output).toBe("Done");
  });

  test("that waits behind a new turn does not answer that turn's question", async () => {
    const { session, paid, open } = payer(5, 5000);
    await session.run("Pay 5");
    const turn = session.run("Pay 5000");
    await expect(session.resume({ answer: true })).rejects.toMatchObject({ code: "invalid_answer" });
    expect([(await turn).status, paid]).toEqual(["paused", []]);
    open();
    expect((await session.resume((await turn).id, { answer: true })).output).toBe("Done");
  });

  test("may be given as soon as its question has been heard", async () => {
    const { session, open } = payer(5);
    open();
    const answers: Promise<unknown>[] = [];
    await session.run("Pay", {
      onEvent: ({ type }) => type === "question" && answers.push(session.resume({ answer: true })),
    });
    expect(await Promise.all(answers)).toMatchObject([{ output: "Done" }]);
  });
});

describe("a turn", () => {
  const numbers = async (session) => (await session.turns()).map(({ id }) => Number(id.split("-").at(-1)));

  test.each([Infinity, 2])("can replace an earlier one and all after it, with a window of %d", async (window) => {
    const store = memoryStore();
    const open = () => agent({ name: "helper", model: parrot, window }).session({ store, id: "s" });
    for (const text of "abcd") await open().run(text);
    await open().run("D", { replaces: "s.turn-4" });
    const { messages } = await open().run("C", { replaces: "s.turn-3" });
    expect(contents(messages)).toEqual(["a", "re a", "b", "re b", "C", "re C"]);
    expect([await open().transcript(), await numbers(open())]).toEqual([messages, [1, 2, 6]]);
    await expect(open().run("E", { replaces: "s.turn-5" })).rejects.toMatchObject({ code: "run_not_found" });

    await open().run("A", { replaces: "s.turn-1" });
    await open().run("e");
    expect(contents(await open().transcript())).toEqual(["A", "re A", "e", "re e"]);
    expect([await numbers(open()), await open().usage()]).toEqual([[7, 8], { requests: 8 }]);
    await open().clear();
    await open().run("f");
    expect(await numbers(open())).toEqual([10]);
  });

  test("that replaces a replacement brings no older turn back", async () => {
    const session = agent({ model: parrot }).session({ id: "s" });
    for (const text of "abc") await session.run(text);
    const { id } = await session.run("B", { replaces: "s.turn-2" });
    const { messages } = await session.run("BB", { replaces: id });
    expect([contents(messages), await numbers(session)]).toEqual([
      ["a", "re a", "BB", "re BB"],
      [1, 5],
    ]);
  });

  test("keeps its user, and once it is handed back to the queue a worker can finish it", async () => {
    const [store, stop] = [memoryStore(), new AbortController()];
    const hang = () => {
      stop.abort();
      return never();
    };
    const helper = agent({ name: "helper", model: scripted([hang, "re a", "re b"]) });
    const session = helper.session({ store, id: "s" });
    const options = { user: "ada", labels: { plan: "free" }, recoverable: true, signal: stop.signal };
    await expect(session.run("a", options)).rejects.toMatchObject({ code: "aborted" });
    expect(await session.turns?.()).toMatchObject([{ status: "queued", user: "ada", labels: { plan: "free" } }]);
    await runQueue(store).take(helper.workflow, "s.turn-1");
    expect(contents((await session.run("b")).messages)).toEqual(["a", "re a", "b", "re b"]);
  });
});
