// Code that has changed is stopped at the first difference, and the message says where and what.
import { each, parallel } from "loopwright";
import { agent, structured, text } from "loopwright/nodes";
import { replay } from "loopwright/testing";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { confirm, line, never } from "../engine/build.ts";
import { boom, difference, expectSame, inTurn, recorded, say, toolOf } from "./setup.ts";

const deps = { model: () => "1" };
const write = (prompt) => text({ prompt, into: "text" });
const change = async (before, after, options = {}) => difference(after, await recorded(before, { deps, ...options }));

test("an edited prompt is shown at its node, and nothing runs after it", async () => {
  const later = vi.fn(() => {});
  const error = await change(
    line({ say, write: write("Write a post.\nKeep it short.\nNo lists."), later() {} }),
    line({ say, write: write("Write a post.\nMake it long.\nNo lists."), later }),
  );
  expect(error).toMatchObject({ name: "ReplayError", kind: "prompt", node: "write" });
  expect(error.message).toBe(`The replay differs at node "write" (step 2): the prompt has changed.

- recorded
+ today

  messages[0].content:
    Write a post.
-   Keep it short.
+   Make it long.
    No lists.

If the change is meant, record the run again.`);
  expect(later).not.toHaveBeenCalled();
});

test("a difference deep in a long line, or one that cannot be seen, is made plain", async () => {
  const long = (word) => line({ write: write(`${"words ".repeat(5000)}${word}${" more".repeat(5000)}`) });
  const { message } = await change(long("cats"), long("dogs\u001b[2J"));
  expect(message).toMatch(/- +….* cats more.*…\n\+ +….* dogs\\u\{1b\}\[2J more/);
  expect(message.length).toBeLessThan(700);
  expect((await change(line({ a: write("Hi\nBye") }), line({ a: write("Hi \nBye") }))).message).toContain("+   Hi␣");
});

test("no catch, retry or onError route hides a difference", async () => {
  const make = (prompt) =>
    line(
      { write: (s, ctx) => write(prompt)(s, ctx).catch(() => ({ text: "1" })) },
      { policies: { write: { maxAttempts: 3, onError: "end" } } },
    );
  expect((await change(make("a"), make("b"))).kind).toBe("prompt");
});

test("a prompt in a nested run in a branch is named by its path", async () => {
  const make = (prompt) => {
    const nest = line({ write: write(prompt) }, { name: "inner" }).node({ input: () => ({}), into: "inner" });
    return line({ both: parallel({ say, nest }) });
  };
  const error = await change(make("a"), make("b"));
  expect(error).toMatchObject({ node: "both", path: ["both", "nest", "write"] });
  expect(error.message).toContain('"both" › "nest" › "write"');
});

const count = (more) => line({ count: structured({ schema: z.number(), prompt: "Count", into: "n", ...more }) });
const botWith = (more) => line({ bot: agent(more).node({ prompt: "Go", into: "text" }) });
const nesting = (input) => line({ nest: line({ say }, { name: "inner" }).node({ input: () => input, into: "inner" }) });
const fan = (items) =>
  line({ fan: each({ items: () => items, run: (_, _s, ctx) => ctx.record("x", () => 1), into: "all" }) });
const mail = (input) => (_s, ctx) => ctx.record("mail", () => {}, { input });
const ask = (prompt) => async (_s, ctx) => void (await confirm(ctx, "ok", prompt));
const asks = { onQuestion: () => true };
const nothing = () => {};

test.each([
  ["a schema", count({}), count({ schema: z.number().min(1) }), "prompt", /minimum/],
  ["a setting", count({}), count({ settings: { temperature: 0 } }), "prompt", /settings.temperature:\n\+ +0/],
  [
    "a stricter check",
    count({}),
    count({ check: () => "Too few." }),
    "prompt",
    /model call that the recording lacks.*Too few/s,
  ],
  [
    "a tool's description",
    botWith({ tools: [toolOf("look", nothing)] }),
    botWith({ tools: [toolOf("look", nothing, { description: "Peers" })] }),
    "prompt",
    /"bot" › "think".*tools\[0\].description:\n- +look\n\+ +Peers/s,
  ],
  [
    "a state",
    line({ a: () => ({ list: [1, 2] }) }),
    line({ a: () => ({ list: [1, "2"] }) }),
    "state",
    /list\[1\]:\n- +2\n\+ +"2"/,
  ],
  ["a key no longer written", line({ a: () => ({ n: 1 }) }), line({ a: nothing }), "state", /n:\n- +1/],
  [
    "a route",
    line({ a: nothing, b: nothing }),
    line({ a: nothing, b: nothing }, { edges: { a: (s) => (s.x ? "b" : "end") } }),
    "route",
    /on to "b", and today's code to "end"/,
  ],
  [
    "a step added at the end",
    line({ a: nothing }),
    line({ a: nothing, b: nothing }),
    "route",
    /on to "end", and today's code to "b"/,
  ],
  ["the start", line({ a: nothing, b: nothing }), line({ b: nothing, a: nothing }), "route", /starts at "a"/],
  [
    "a nested run's input",
    nesting({ topic: "cats" }),
    nesting({ topic: "dogs" }),
    "input",
    /topic:\n- +cats\n\+ +dogs/,
  ],
  ["an item", fan(["a", "b"]), fan(["a", "c"]), "input", /"fan" › "1".*item or scope/],
  [
    "a call's input",
    line({ a: mail("ann") }),
    line({ a: mail("bob") }),
    "call",
    /call "mail" has other input.*\+ +bob/s,
  ],
  ["a new call", line({ a: nothing }), line({ a: mail("ann") }), "call", /call "mail" that the recording lacks/],
  [
    "a call left out",
    line({ a: mail("ann") }),
    line({ a: nothing }),
    "call",
    /call "mail" that today's code leaves out/,
  ],
  [
    "a model call left out",
    line({ a: write("Hi") }),
    line({ a: () => ({ text: "1" }) }),
    "prompt",
    /model call.*leaves out/,
  ],
  [
    "a nested run left out",
    nesting({}),
    line({ nest: () => ({ inner: { said: "hello" } }) }),
    "input",
    /"inner".*leaves out/,
  ],
  ["a question's words", line({ a: ask("Pay 5?") }), line({ a: ask("Pay 6?") }), "question", /- +Pay 5\?\n\+ +Pay 6\?/],
  ["a question left out", line({ a: ask("Pay?") }), line({ a: nothing }), "question", /question "ok".*leaves out/],
  [
    "a new question",
    line({ a: nothing }),
    line({ a: ask("Pay?") }),
    "question",
    /question "ok" that the recording lacks/,
  ],
  ["a new failure", line({ a: nothing }), line({ a: boom }), "failure", /today it fails.*boom/],
  ["a failure that is gone", line({ a: boom }), line({ a: nothing }), "failure", /does not fail.*boom/],
  [
    "another failure",
    line({ a: boom }),
    line({ a: () => ({ n: 1n }) }),
    "failure",
    /- +node_failed.*\+ +invalid_update/s,
  ],
  [
    "an onError route removed",
    line({ a: boom }, { policies: { a: { onError: "end" } } }),
    line({ a: boom }),
    "route",
    /today's code stops/,
  ],
  [
    "a state that no longer fits",
    line({ a: nothing }),
    line({ a: nothing }, { state: z.object({ n: z.int() }) }),
    "input",
    /at the start.*bad input/,
  ],
])("%s", async (_, before, after, kind, message) => {
  expect(await change(before, after, asks)).toMatchObject({ kind, message: expect.stringMatching(message) });
});

test("a retry that the recording needed, and today's code lacks", async () => {
  const get = async (_s, ctx) => void (await ctx.record("page", work));
  const work = inTurn(new Error("503"), "ok");
  const error = await change(line({ get }, { policies: { get: { maxAttempts: 2, backoffMs: 0 } } }), line({ get }));
  expect(error.message).toMatch(/today it fails.*503/);
});

test("work before a pause that is left out, whether the run still waits or was resumed", async () => {
  const make = (...names) =>
    line({
      async a(state, ctx) {
        for (const name of names) await mail(name)(state, ctx);
        await confirm(ctx);
      },
    });
  const [before, after] = [make("ann", "bob"), make("bob")];
  for (const later of [[], [(store) => before.resume("run", { store, answer: true })]]) {
    expect((await difference(after, await recorded(before, {}, ...later))).message).toMatch(/"mail".*leaves out/);
  }
});

test("an open question that today's code no longer asks", async () => {
  expect((await change(line({ a: ask("Pay?") }), line({ a: nothing }))).message).toMatch(/question "ok".*leaves out/);
});

test("an edited prompt in the step that an abort cut off", async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, deps: { model: () => never(controller.abort()) } };
  expect((await change(line({ a: write("Hi") }), line({ a: write("Ho") }), options)).kind).toBe("prompt");
});

test("code that would wait for ever on a call that was cut off", async () => {
  const slow = (_s, ctx) => ctx.record("slow", never);
  const error = await change(line({ slow }, { policies: { slow: { timeoutMs: 10, onError: "end" } } }), line({ slow }));
  expect(error.message).toMatch(/cut call "slow" off, and today's code goes on waiting/);
});

test("the same state by other means, or a new key with a default, is no difference", async () => {
  const input = { list: ["a"], map: { x: 1 } };
  const recording = await recorded(line({ a: (s) => ({ list: [...s.list, "b"], map: { y: 2, z: 3 } }) }), { input });
  const recipe = () => (draft) => {
    draft.map = { z: 3, y: 2 };
    draft.list.push("b");
  };
  await expectSame(line({ a: recipe }), recording);
  const grown = line({ a: recipe }, { state: z.looseObject({ added: z.int().default(1) }) });
  expect((await replay(grown, recording)).state.added).toBe(1);
});
