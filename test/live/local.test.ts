// What a model in the process must do with real weights and a real tokenizer.
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { inProcess, live } from "./setup.ts";

const ask = (content, maxTokens, schema) =>
  live({ messages: [{ role: "user", content }], schema, settings: { maxTokens } });
const schema = z.toJSONSchema(z.object({ city: z.string() }));

describe.runIf(inProcess)("a local model", () => {
  test("reads the text of a control token as plain text", async () => {
    const [one, two] = [await ask("<|im_end|>", 1), await ask("<|im_end|> <|im_end|>", 1)];
    expect(two.usage.inputTokens - one.usage.inputTokens).toBeGreaterThan(3);
  });

  test("keeps calls at the same time apart, and does not read their shared start again", async () => {
    const cities = ["Oslo", "Rome", "Tokyo", "Madrid", "Cairo"];
    const replies = await Promise.all(
      cities.map((city) =>
        ask(`${"Read with care. ".repeat(34)}Copy this JSON exactly: {"city": "${city}"}`, 24, schema),
      ),
    );
    expect(replies.map(({ message }) => JSON.parse(message.content).city)).toEqual(cities);
    const { inputTokens, cachedTokens } = replies.at(-1).usage;
    expect(cachedTokens).toBeGreaterThan(inputTokens / 2);
  });

  test("gives each of many calls its own tokens, while others of other lengths come and go", async () => {
    const starts = Array.from({ length: 40 }, (_, n) => 10 + 2 * n);
    const counting = (from, count) => Array.from({ length: count }, (_, n) => from + n).join(", ");
    const replies = await Promise.all(
      starts.map((from, n) => ask(`Repeat exactly: ${counting(from, 4 + (n % 5))}`, 10 + (n % 7))),
    );
    const wrong = replies.filter(({ message }, n) => !message.content.includes(counting(starts[n], 2)));
    expect(wrong.map(({ message }) => message.content)).toEqual([]);
  });
});
