import { ModelError } from "loopwright/nodes";

export const isSummary = ({ messages }) => messages[0].content.includes("keep the notes");

/**
 * A model that refuses a request of more than `size` tokens, by a count that is higher than ours. Its summary keeps
 * every word that begins with FACT. It tells its size in advance, in its refusal, or never.
 */
export function smallModel(size, reply, tells = "in advance") {
  const accepted = [];
  async function model(request) {
    const inputTokens = Math.ceil(JSON.stringify([request.messages, request.tools]).length / 3);
    if (inputTokens > size) {
      model.refusals++;
      const contextTokens = tells === "never" ? undefined : size;
      throw new ModelError("provider_error", "Too long.", { reason: "context", status: 400, contextTokens });
    }
    accepted.push({ messages: request.messages, tools: request.tools });
    const facts = () => `Notes: ${[...new Set(request.messages[1].content.match(/FACT\w+/g))].join(" ")}`;
    const said = isSummary(request) ? facts() : reply(request);
    if (typeof said === "string")
      return { message: { role: "assistant", content: said }, finish: "stop", usage: { inputTokens } };
    const tool_calls = [said]
      .flat()
      .map(({ tool, args = {} }) => ({ id: "x", function: { name: tool, arguments: JSON.stringify(args) } }));
    return { message: { role: "assistant", content: null, tool_calls }, finish: "tool_calls", usage: { inputTokens } };
  }
  return Object.assign(model, { accepted, refusals: 0, contextTokens: tells === "in advance" ? size : undefined });
}

/** A conversation of about 100 tokens a turn, with one fact in each, and a question at its end. */
export const longTalk = (turns) => [
  ...Array.from({ length: turns }, (_, turn) => [
    { role: "user", content: `FACT${turn} ${"tide ".repeat(60)}` },
    { role: "assistant", content: "Noted." },
  ]).flat(),
  { role: "user", content: "Well?" },
];
