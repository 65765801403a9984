// The same server, reached through the AI SDK's provider for OpenAI-compatible APIs.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generate, model } from "loopwright/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { expectToolUse, ownServer } from "./setup.ts";

describe.runIf(ownServer)("an AI SDK model", () => {
  const connect = () => {
    const provider = createOpenAICompatible({
      name: "local",
      baseURL: ownServer.baseUrl,
      includeUsage: true,
      supportsStructuredOutputs: true,
    });
    return model(provider(ownServer.name), { settings: { temperature: 0, maxTokens: 200 } });
  };

  test("streams a value that fits its schema, with usage", async () => {
    const schema = z.object({ name: z.string(), age: z.int() });
    const { output, usage } = await generate({
      model: connect(),
      schema,
      prompt: "Extract the person.\n\nText: Ann is 31 years old.",
    });
    expect(output).toEqual({ name: "Ann", age: 31 });
    expect(Math.min(usage.inputTokens, usage.outputTokens)).toBeGreaterThan(0);
  });

  test("is truncated at the token cap", async () => {
    const call = generate({
      model: connect(),
      prompt: "Write a long story about the sea.",
      settings: { maxTokens: 8 },
    });
    await expect(call).rejects.toMatchObject({ code: "truncated" });
  });

  test("calls a tool, and answers from its result", () => expectToolUse(connect()));
});
