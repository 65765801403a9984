// The HTTP APIs of Anthropic and Google as `fetch` functions, for the real AI SDK providers to call.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";

const sse = (events) =>
  new Response(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""), {
    headers: { "content-type": "text/event-stream" },
  });
const halves = (text) => [text.slice(0, 3), text.slice(3)].filter(Boolean);

/** Each answer is a Response, a function that gives one, or `{ thought, text, calls, finish, broken }`. */
function serverOf(answers, write, brokenRule) {
  const sent = [];
  async function fetch(_url, init) {
    const body = JSON.parse(init.body);
    const answer = answers[sent.push(body) - 1];
    const message = brokenRule(body);
    if (message)
      return Response.json(
        { type: "error", error: { type: "invalid_request_error", code: 400, status: "INVALID_ARGUMENT", message } },
        { status: 400 },
      );
    if (typeof answer === "function") return answer(init);
    if (answer instanceof Response) return answer;
    const events = write(answer, body);
    return sse(answer.broken ? events.slice(0, -2) : events);
  }
  return { sent, fetch };
}

export function anthropicModel(answers) {
  function write({ thought, text, calls = [], finish }) {
    const blocks = [
      thought && [
        { type: "thinking", thinking: "" },
        ...halves(thought).map((thinking) => ({ type: "thinking_delta", thinking })),
        { type: "signature_delta", signature: "SIGNED" },
      ],
      text && [{ type: "text", text: "" }, ...halves(text).map((text) => ({ type: "text_delta", text }))],
      ...calls.map(({ name, args }, n) => [
        { type: "tool_use", id: `toolu_${n}`, name, input: {} },
        ...halves(JSON.stringify(args)).map((partial_json) => ({ type: "input_json_delta", partial_json })),
      ]),
    ].filter(Boolean);
    const usage = { input_tokens: 4, cache_read_input_tokens: 16, output_tokens: 1 };
    const stop_reason =
      { length: "max_tokens", filtered: "refusal" }[finish] ?? (calls.length ? "tool_use" : "end_turn");
    return [
      { type: "message_start", message: { id: "msg_1", model: "served-name", role: "assistant", usage } },
      ...blocks.flatMap(([content_block, ...deltas], index) => [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 7 } },
      { type: "message_stop" },
    ];
  }
  function brokenRule({ messages, tools = [] }) {
    const blocks = messages.flatMap(({ content }) => content);
    const ids = (type, key) => blocks.flatMap((block) => (block.type === type ? block[key] : []));
    if (String(ids("tool_use", "id")) !== String(ids("tool_result", "tool_use_id")))
      return "Each tool_use needs its tool_result.";
    if (ids("tool_use", "id").some((id) => !/^[\w-]+$/.test(id))) return "A tool_use id has a forbidden character.";
    if (ids("thinking", "signature").some((signature) => signature !== "SIGNED"))
      return "Invalid signature in thinking block.";
    if (ids("text", "text").includes("")) return "Text blocks must not be empty.";
    return tools.some(({ input_schema }) => input_schema.oneOf ?? input_schema.anyOf) && "No union at the top level.";
  }
  const { sent, fetch } = serverOf(answers, write, brokenRule);
  return { sent, languageModel: createAnthropic({ apiKey: "key", fetch })("claude-sonnet-4-5") };
}

export function googleModel(answers) {
  function write({ thought = "", text = "", calls = [], finish }) {
    const parts = [
      ...halves(thought).map((text) => ({ text, thought: true })),
      ...halves(text).map((text) => ({ text })),
      ...calls.map((functionCall, n) => ({ functionCall, ...(n === 0 && { thoughtSignature: "SIGNED" }) })),
    ];
    const usageMetadata = {
      promptTokenCount: 20,
      cachedContentTokenCount: 16,
      candidatesTokenCount: 4,
      thoughtsTokenCount: 3,
    };
    const finishReason = { length: "MAX_TOKENS", filtered: "SAFETY" }[finish] ?? "STOP";
    return [
      ...parts.map((part) => ({ candidates: [{ content: { role: "model", parts: [part] } }] })),
      { candidates: [{ content: { role: "model", parts: [] } }] },
      { candidates: [{ content: { role: "model", parts: [] }, finishReason }], usageMetadata },
    ];
  }
  function brokenRule({ contents, tools, generationConfig }) {
    const count = (content, key) => content?.parts.filter((part) => part[key]).length ?? 0;
    if (contents.some((each, n) => count(each, "functionCall") !== count(contents[n + 1], "functionResponse")))
      return "The calls and their responses differ in number.";
    return tools && generationConfig.responseMimeType && "Function calling with a JSON response is unsupported.";
  }
  const { sent, fetch } = serverOf(answers, write, brokenRule);
  return { sent, languageModel: createGoogleGenerativeAI({ apiKey: "key", fetch })("gemini-2.5-flash") };
}
