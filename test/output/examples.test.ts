import { generate, structured } from "loopwright/nodes";
import { scripted } from "loopwright/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const Trip = z.object({ port: z.string().optional(), ship: z.string().optional() });
const filler = Array.from({ length: 500 }, (_, i) => ({ input: `please book port${i}`, output: { port: `port${i}` } }));
const ferry = { input: "please cancel the ferry Aurora", output: { ship: "Aurora" } };

async function sent(options) {
  const model = scripted(["{}"]);
  await generate({ model, schema: Trip, prompt: "Extract.", ...options });
  return model.requests[0];
}
const inputs = ({ messages }) => messages.filter(({ role }) => role === "user").map(({ content }) => content);

test("the eight nearest are sent as earlier turns, the nearest last, and the same ones every time", async () => {
  const options = { source: "Please cancel the ferry Borealis", examples: [...filler, ferry] };
  const request = await sent(options);
  expect(request.messages).toHaveLength(18);
  expect(request.messages.slice(-3)).toEqual([
    { role: "user", content: ferry.input },
    { role: "assistant", content: '{"ship": "Aurora"}' },
    { role: "user", content: options.source },
  ]);
  expect((await sent(structuredClone(options))).messages).toEqual(request.messages);
});

test("a second example covers what the first does not", async () => {
  const twins = Array.from({ length: 10 }, (_, i) => ({ ...ferry, input: `${ferry.input} ${i}` }));
  const examples = [...filler, ...twins];
  expect(inputs(await sent({ source: "please cancel the ferry to port77", examples }))).toContain("please book port77");
});

test("with no source, they are chosen by the prompt, in any script", async () => {
  const chinese = { input: "请取消去上海的渡轮", output: { port: "上海" } };
  const request = await sent({ prompt: "取消去北京的渡轮", examples: [...filler, chinese] });
  expect(inputs(request).slice(-2)).toEqual([chinese.input, "取消去北京的渡轮"]);
});

test("long examples stay within the allowance, and one is sent even if none fits", async () => {
  const long = (length, i) => ({ input: `${i} `.padEnd(length, "word "), output: {} });
  expect(inputs(await sent({ examples: [1, 2, 3].map((i) => long(5000, i)) }))).toHaveLength(3);
  const [only, prompt] = inputs(await sent({ examples: [long(30_000, 1), long(20_000, 2)] }));
  expect([only.length, prompt]).toEqual([20_000, "Extract."]);
});

test("a list is validated once, and again when it has changed", async () => {
  let validations = 0;
  const schema = Trip.refine(({ ship }) => ship === undefined || ++validations > 0);
  const examples = [ferry];
  await sent({ schema, examples });
  await sent({ schema, examples: [...examples] });
  expect(validations).toBe(1);
  examples.push({ input: "the ferry Borealis", output: { ship: "Borealis" } });
  expect(inputs(await sent({ schema, examples }))).toContain("the ferry Borealis");
});

test("the schema mode is off at first, and on after a rejected reply", async () => {
  const model = scripted(["Aurora", "{}"]);
  await generate({ model, schema: Trip, prompt: "Extract.", examples: [ferry] });
  expect(model.requests.map(({ schema }) => schema?.type)).toEqual([undefined, "object"]);
});

test("a node refuses an example of the wrong shape when it is made", () => {
  const examples = [{ input: "a", output: { prot: "Brest" } }];
  const make = (options) => structured({ schema: Trip, prompt: "Extract.", into: "trip", ...options });
  expect(() => make({ examples })).toThrow(/examples\[0\].*\n.*Did you mean "port"/);
});
