// The rows of the benchmark. Each turns one request into { output, unsure }.
import { generate } from "loopwright/nodes";
import { z } from "zod";
import { isInText, wordsOf } from "./data.mjs";

const prompt = "Extract the details of the request.";

export const METHODS = {
  bare: ({ text, call }) => generate({ ...call, prompt: `${prompt}\n\n${text}` }),
  source: ({ text, call }) => generate({ ...call, prompt, source: text }),
  examples: ({ text, call, examples }) => generate({ ...call, system: prompt, prompt: text, examples }),
  both: ({ text, call, examples }) => generate({ ...call, prompt, source: text, examples }),
  votes: ({ text, call, examples }) => generate({ ...call, prompt, source: text, examples, votes: 3 }),
  simple,
};

/**
 * What a user could write in a few lines: the 8 examples with the most words in common as earlier turns, the JSON Schema
 * in the system message, no schema mode, and values that are not in the text dropped afterwards.
 */
async function simple({ text, call: { schema, ...call }, examples }) {
  const words = new Set(wordsOf(text));
  const shared = ({ input }) => new Set(wordsOf(input).filter((word) => words.has(word))).size;
  const nearest = examples.toSorted((a, b) => shared(b) - shared(a)).slice(0, 8);
  const turns = nearest.reverse().flatMap(({ input, output }) => [
    { role: "user", content: input },
    { role: "assistant", content: JSON.stringify(output) },
  ]);
  const { $schema, ...json } = z.toJSONSchema(schema, { io: "input" });
  const system = `${prompt}\n\nReply with one JSON value and nothing else. It must fit this JSON Schema:\n${JSON.stringify(json)}`;
  const reply = await generate({ ...call, system, prompt: [...turns, { role: "user", content: text }] });
  const { output } = await generate({ model: () => reply.output, schema, prompt, maxAttempts: 1 });
  const found = Object.entries(output).filter(([, value]) => isInText(value, text));
  return { output: Object.fromEntries(found), unsure: [] };
}
