import { contextTokensOf, estimateTokens } from "@loopwright/models";
import { fallback, model } from "loopwright/nodes";
import { expect, test } from "vitest";
import { fails, hello, serve, wired } from "./setup.ts";

test("comes from the option, else the table, else the server, and is the smallest of a fallback", async () => {
  const listing = (...data) => model("http://sizes.test#m", { fetch: async () => Response.json({ data }) });
  const own = Object.assign(() => "ok", { contextTokens: 500 });
  const sizes = [
    model("openai/gpt-4o", { contextTokens: 900 }),
    "openai/gpt-4o",
    listing({ id: "any", meta: { n_ctx: 256, n_ctx_train: 8192 } }),
    listing({ id: "other", max_model_len: 1 }, { id: "m", max_model_len: 32_768 }),
    fallback(["openai/gpt-4o", () => "ok", own]),
  ];
  expect(await Promise.all(sizes.map((each) => contextTokensOf(each)))).toEqual([900, 128_000, 256, 32_768, 500]);
  expect(await contextTokensOf(undefined, { deps: { model: own } })).toBe(500);
});

test("is Ollama's once the model is loaded", async () => {
  const server = await serve(["Hi"], { provider: "ollama" });
  expect(await contextTokensOf(server.model)).toBeUndefined();
  await server.model(hello);
  expect(await contextTokensOf(server.model)).toBe(4096);
});

test("is unknown, with no error, when there is no model, key or server", async () => {
  const down = model("http://sizes.test#m", { fetch: () => Promise.reject(new Error("Down")) });
  for (const each of [undefined, down, model("groq/unlisted", { fetch: expect.unreachable })])
    expect(await contextTokensOf(each)).toBeUndefined();
});

test.each([
  [
    8192,
    { code: "context_length_exceeded", message: "This model's maximum context length is 8192 tokens. You sent 9000." },
  ],
  [200_000, { message: "prompt is too long: 250000 tokens > 200000 maximum" }],
  [200_000, { message: "input length and `max_tokens` exceed context limit: 199000 + 8000 > 200000" }],
  [1_048_575, { message: "The input token count (2000000) exceeds the maximum number of tokens allowed (1048575)." }],
  [32_768, { message: "Prompt contains 40000 tokens, too large for model with 32768 maximum context length" }],
  [131_072, { message: "This model's maximum prompt length is 131072 but the request contains 140000 tokens" }],
  [262_144, { message: "Your request exceeded model token limit: 262144 (requested: 270000)" }],
  [30_000, { message: "Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 41000." }],
  [256, { type: "exceed_context_size_error", message: "Too many tokens", n_ctx: 256 }],
  [undefined, { code: "1261", message: "Prompt exceeds max length" }],
  [undefined, { message: "Provider returned error", metadata: { error_type: "context_length_exceeded" } }],
])("a refusal for length teaches a size of %s: %j", async (contextTokens, error) => {
  const { ask } = wired([fails(400, { error })]);
  const long = { messages: [{ role: "user", content: "word ".repeat(4000) }] };
  await expect(ask(long)).rejects.toMatchObject({ reason: "context", contextTokens, usage: { requests: 1 } });
  expect(await contextTokensOf(ask)).toBe(contextTokens ?? Math.floor(0.8 * estimateTokens({ ...long, tools: [] })));
});

test("a file counts as a flat figure, and too many bytes of it teach nothing", async () => {
  const url = `data:image/png;base64,${"A".repeat(100_000)}`;
  const request = { messages: [{ role: "user", content: [{ type: "image_url", image_url: { url } }] }] };
  expect(estimateTokens(request)).toBeLessThan(1600);
  const { ask } = wired([fails(413, { error: { type: "request_too_large", message: "Too big" } })]);
  await expect(ask(request)).rejects.toMatchObject({ reason: "context" });
  expect(await contextTokensOf(ask)).toBeUndefined();
});
