import { generate, ModelError } from "loopwright/nodes";
import { mockServer, scripted } from "loopwright/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";

const Review = z.object({ approved: z.boolean(), score: z.int().max(10), feedback: z.string().optional() });
const GOOD = '{"approved": true, "score": 8}';
const BAD = '{"approved": true, "score": 85}';
const usage = { requests: 1, inputTokens: 10, outputTokens: 5, totalTokens: 15 };
const counted = (content, finish = "stop", more = {}) => ({
  message: { role: "assistant", content, ...more },
  finish,
  usage,
});
const ask = (model, options) => generate({ model, schema: Review, prompt: "Review it", ...options });
const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

describe("the request", () => {
  test("carries the JSON Schema, in the system prompt and for the provider", async () => {
    const model = scripted([GOOD]);
    await ask(model, { system: "Be fair.", settings: { temperature: 0 } });
    const [{ messages, schema, settings }] = model.requests;
    const { $schema, ...plain } = z.toJSONSchema(Review, { io: "input" });
    delete plain.properties.score.minimum;
    expect(schema).toEqual(plain);
    expect(settings).toEqual({ temperature: 0 });
    expect(messages.map(({ role }) => role)).toEqual(["system", "user"]);
    expect(messages[0].content).toMatch(/^Be fair\.\n\n/);
    expect(messages[0].content).toContain(JSON.stringify(plain));
  });

  test("holds none of the reader's private keywords", async () => {
    const model = scripted(['{"a": 1, "on": "2024-01-01"}']);
    await ask(model, { schema: z.object({ a: z.int().catch(0), on: z.coerce.date() }) });
    expect(JSON.stringify(model.requests[0])).not.toContain("x-loopwright");
  });

  test("has one system message, and leaves the caller's messages alone", async () => {
    const prompt = [
      { role: "system", content: "Be brief." },
      { role: "user", content: [{ type: "image_url", image_url: { url: "data:image/png;base64,AA==" } }] },
    ];
    const copy = structuredClone(prompt);
    const model = scripted([BAD, GOOD]);
    await ask(model, { prompt, system: "Be fair." });
    const { messages } = model.requests[1];
    expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user"]);
    expect(messages[0].content).toContain("Be fair.\n\nBe brief.");
    expect(messages[1]).toEqual(copy[1]);
    expect(prompt).toEqual(copy);
  });
});

describe("healing", () => {
  test("shows the model its reply and every problem by path", async () => {
    const reply = '{"approved": "maybe", "score": 85, "feedbak": "Long"}';
    const model = scripted([reply, GOOD]);
    await ask(model);
    expect(model.requests[1].messages.slice(2)).toEqual([
      { role: "assistant", content: reply },
      {
        role: "user",
        content: [
          "Your reply could not be used:",
          '- approved: This has the wrong type. (expected boolean, received "maybe")',
          '- feedback: The key "feedbak" is not in the schema. Did you mean "feedback"? (expected "feedback", received "feedbak")',
          "- score: Too big: expected number to be <=10 (expected at most 10, received 85)",
          "",
          "Reply again with the whole corrected JSON value, and nothing else.",
        ].join("\n"),
      },
    ]);
  });

  test("says where the syntax broke", async () => {
    const { attempts } = await ask(scripted(['See [1]: {"approved": true, "score": eight}', GOOD]));
    expect(attempts[0].problems).toEqual([
      { path: ["score"], message: "This is not valid JSON.", expected: "a JSON value", received: '"eight}"' },
    ]);
  });

  test("gives every attempt and the usage of them all", async () => {
    const repaired = "Sure: {approved: true, score: '8'}";
    const result = await ask(scripted([counted(BAD), counted(repaired)]));
    expect(result.output).toEqual({ approved: true, score: 8 });
    expect(result.usage).toMatchObject({ requests: 2, totalTokens: 30 });
    expect(result.attempts).toMatchObject([
      { reply: BAD, repairs: [], problems: [{ path: ["score"], expected: "at most 10", received: "85" }] },
      {
        reply: repaired,
        repairs: [
          "took the answer out of the text around it",
          "quoted a bare key",
          "read single or curly quotes as double quotes",
          "score: read the string as a number",
        ],
        problems: [],
      },
    ]);
  });

  test("gives up after three attempts, with all of them", async () => {
    const error = await failure(ask(scripted([counted(""), counted("No."), counted(BAD), GOOD])));
    expect(error).toBeInstanceOf(ModelError);
    expect(error).toMatchObject({ code: "invalid_output", usage: { requests: 3, totalTokens: 45 } });
    expect(error.attempts.map(({ reply }) => reply)).toEqual(["", "No.", BAD]);
    expect(error.message).toMatch(/3 attempts[\s\S]*score: Too big[\s\S]*maxAttempts/);
  });

  test("a 429 between two replies is no attempt, and the model never hears of it", async () => {
    const busy = new ModelError("provider_error", "Slow down", { status: 429 });
    const server = await mockServer([counted(BAD), busy, counted(GOOD)]);
    onTestFinished(() => server.close());
    const { output, attempts, usage: used } = await ask(server.model);
    expect(output).toEqual({ approved: true, score: 8 });
    expect(attempts).toHaveLength(2);
    expect(used).toMatchObject({ requests: 3, totalTokens: 30 });
    expect(server.requests[2].body.messages).toEqual(server.requests[1].body.messages);
  });

  test("never sends an empty or a runaway message back", async () => {
    const model = scripted(["", "la ".repeat(100_000), GOOD]);
    await ask(model);
    const echoed = model.requests[2].messages.filter(({ role }) => role === "assistant");
    expect(echoed.map(({ content }) => content.length)).toEqual([10, 100_001]);
  });

  test.each([
    ["refused", counted(null, "stop", { refusal: "No." })],
    ["refused", counted(GOOD, "content_filter")],
    ["truncated", counted(GOOD, "length")],
  ])("stops at once when the reply is %s, keeping what came before", async (code, reply) => {
    const model = scripted([counted(BAD), reply, GOOD]);
    expect(await failure(ask(model))).toMatchObject({ code, attempts: [{ reply: BAD }], usage: { totalTokens: 30 } });
    expect(model.requests).toHaveLength(2);
  });

  test("an abort between attempts asks nothing more", async () => {
    const controller = new AbortController();
    const model = scripted([GOOD, GOOD]);
    const check = () => {
      controller.abort(new Error("Enough"));
      return "Again";
    };
    await expect(ask(model, { check, signal: controller.signal })).rejects.toThrow("Enough");
    expect(model.requests).toHaveLength(1);
  });
});

describe("check", () => {
  test("sees only outputs that fit, and its complaints reach the model", async () => {
    const seen = [];
    const model = scripted([BAD, '{"approved": true, "score": 2}', GOOD]);
    const check = async ({ score }) => {
      seen.push(score);
      return score < 5 ? ["An approval needs 5 or more.", "Think again."] : [];
    };
    expect((await ask(model, { check })).output.score).toBe(8);
    expect(seen).toEqual([2, 8]);
    expect(model.requests[2].messages.at(-1).content).toContain("- An approval needs 5 or more.\n- Think again.");
  });

  test.each([true, false, { ok: false }])("returning %j is an error, not a pass", async (verdict) => {
    await expect(ask(scripted([GOOD]), { check: () => verdict })).rejects.toThrow(/"check" returned .* as text/);
  });

  test("that throws is a bug, which the model never hears of", async () => {
    const model = scripted([GOOD, GOOD]);
    await expect(ask(model, { check: (output) => output.no.such })).rejects.toThrow(TypeError);
    expect(model.requests).toHaveLength(1);
  });
});

describe("with no schema", () => {
  test("the output is the text, exactly", async () => {
    const model = scripted(['  {"a": [1,\n']);
    expect((await generate({ model, prompt: "Go" })).output).toBe('  {"a": [1,\n');
    expect(model.requests[0].messages).toEqual([{ role: "user", content: "Go" }]);
    expect(model.requests[0].schema).toBeUndefined();
  });

  test("thinking is left out, and is no answer by itself", async () => {
    const model = scripted(["<think>Hm", "<think>Hm</think>\n", "<think>Hm</think>\n\nUse </think> to stop."]);
    expect((await generate({ model, prompt: "Go" })).output).toBe("Use </think> to stop.");
  });
});

test.each([
  [{ maxAttemps: 2 }, /no option "maxAttemps".*"maxAttempts"/],
  [{ maxAttempts: 0 }, /"maxAttempts" must be a whole number/],
  [{ prompt: undefined }, /"prompt" must be text.*undefined/],
  [{ prompt: " " }, /"prompt" must be text/],
  [{ prompt: ["Hello"] }, /"prompt" must be text, or a list of messages/],
  [{ prompt: () => "Hello" }, /"prompt" must be text.*a function/],
  [{ system: 5 }, /"system" must be a string/],
  [{ schema: { type: "object" } }, /must be a zod 4 schema/],
  [{ check: "positive" }, /"check" must be a function/],
])("bad options %j fail before any call", async (options, message) => {
  const model = scripted([GOOD]);
  await expect(ask(model, options)).rejects.toThrow(message);
  expect(model.requests).toEqual([]);
});
