import { expect, test } from "vitest";
import { chunk, fails, hello, lookup, stream, wired } from "./setup.ts";

const asking = { ...hello, logprobs: true };
const entry = (token, logprob) => ({ token, logprob });
const written = (content, ...entries) => {
  const [choice] = chunk({ content }, "stop").choices;
  return stream({ choices: [{ ...choice, logprobs: { content: entries } }] });
};

test("they are the tokens of the text, without the reasoning before it, and with split characters whole", async () => {
  const halves = [
    { ...entry("\\xc3", -1), bytes: [0xc3] },
    { ...entry("\\xa9", -2), bytes: [0xa9] },
  ];
  const { ask, sent } = wired([written("oké", entry("Hmm", -5), entry("ok", -0.5), ...halves)]);
  expect((await ask(asking)).logprobs).toEqual([entry("ok", -0.5), entry("", -1), entry("é", -2)]);
  expect(sent[0].body.logprobs).toBe(true);
});

test("they are absent if they do not spell the text", async () => {
  expect(await wired([written("Hello", entry("Hel", -1))]).ask(asking)).not.toHaveProperty("logprobs");
});

test("a value keeps its own when a strict answer is mapped back", async () => {
  const tokens = [entry('{"result', -7), entry('":"', -0.1), entry("result", -2), entry('"}', -0.2)];
  const { ask } = wired([written('{"result":"result"}', ...tokens)], { apiKey: "k" }, "openai/gpt-4o");
  const { logprobs } = await ask({ ...asking, schema: { enum: ["result", "other"] } });
  expect(logprobs).toEqual([entry('"', 0), entry("result", -2), entry('"', 0)]);
});

test("what a server's schema may have forced counts for nothing", async () => {
  const forced = [entry('{"city', -11), entry('":"', -3), entry("Brest", -0.5), entry('"}', -9)];
  const { ask } = wired([written('{"city":"Brest"}', ...forced), written("{}", entry("{}", -4))], {}, "llamacpp/m");
  const request = { ...asking, schema: { type: "object" } };
  expect((await ask(request)).logprobs.map(({ logprob }) => logprob)).toEqual([0, 0, -0.5, 0]);
  expect(await ask(request)).not.toHaveProperty("logprobs");
});

test("the Responses API gives them too", async () => {
  const content = [{ type: "output_text", text: "Hi", logprobs: [entry("Hi", -1)] }];
  const response = { status: "completed", output: [{ type: "message", content }] };
  const { ask, sent } = wired([stream({ type: "response.completed", response })], { api: "responses" });
  expect((await ask(asking)).logprobs).toEqual([entry("Hi", -1)]);
  expect(sent[0].body.include).toContain("message.output_text.logprobs");
});

test.each([
  ["gemini/m", asking],
  ["anthropic/m", asking],
  ["openai/o3", asking],
  ["llamacpp/m", { ...asking, tools: [lookup] }],
])("%s is not asked where it has none (%#)", async (name, request) => {
  const { ask, sent } = wired([], { apiKey: "k" }, name);
  await ask(request);
  expect(sent[0].body).not.toHaveProperty("logprobs");
});

test.each([
  [400, "Unknown field"],
  [403, "You may not request logprobs from this model"],
])("a server that refuses them with %i is asked without, from then on", async (status, message) => {
  const { ask, sent } = wired([fails(status, { error: { message } })], { maxRetries: 0 });
  for (const _ of [1, 2]) await ask(asking);
  expect(sent.map(({ body }) => body.logprobs)).toEqual([true, undefined, undefined]);
});

test("they are asked for again after a refusal that was about the schema", async () => {
  const refusal = () => fails(400, { error: { message: "No such response_format" } });
  const { ask, sent } = wired([refusal(), refusal()]);
  for (const _ of [1, 2]) await ask({ ...asking, schema: lookup.parameters });
  expect(sent.at(-1).body).toMatchObject({ logprobs: true, response_format: { type: "json_object" } });
});
