// The outside world as the fixtures' workflows see it: a list of effects, and a model.

const calls = (order, ...names) => ({
  finish: "tool_calls",
  message: {
    role: "assistant",
    content: null,
    tool_calls: names.map((name) => ({
      id: `call_${name}`,
      type: "function",
      function: { name, arguments: JSON.stringify({ order }) },
    })),
  },
});

/** Gives `[what, reply]`. It reads only the user's words and its own earlier replies, so our wording may change. */
function decide({ messages, tools }) {
  const text = JSON.stringify(messages);
  if (text.includes("Rate the kettle.")) {
    return text.includes("4711") ? ["correct the rating", '{"stars": 4}'] : ["rate", '{"stars": 4711}'];
  }
  if (text.includes("Describe the kettle.")) return ["describe", "It boils."];
  if (!tools?.length) return ["summarize", "Several orders were looked up."];

  const turnStart = messages.findLastIndex(({ role }) => role === "user");
  const [verb, order] = messages[turnStart].content.split(" ");
  const results = messages.slice(turnStart).filter(({ role }) => role === "tool").length;
  if (results === 0) return [`plan for ${order}`, calls(order, "look", "weigh")];
  if (results === 2 && verb === "Refund") return [`ask to refund ${order}`, calls(order, "refund")];
  return [`reply on ${order}`, `Order ${order} is settled.`];
}

/**
 * Gives `deps` for a run, and the `effects` that it has had, as `{ what, key }`.
 * `onEffect` may throw to fail an effect, or never settle.
 */
export function createWorld(onEffect = () => {}) {
  const effects = [];
  async function act(what, key) {
    effects.push({ what, ...(key && { key }) });
    await onEffect(what);
    return `did ${what}`;
  }
  async function model(request) {
    const [what, reply] = decide(request);
    await act(`model: ${what}`);
    const whole =
      typeof reply === "string" ? { message: { role: "assistant", content: reply }, finish: "stop" } : reply;
    return { ...whole, usage: { inputTokens: 7, outputTokens: 3, totalTokens: 10 } };
  }
  return { effects, deps: { act, model } };
}

/** A clock on which every sleep and deadline of the fixtures has passed. */
export const nextMonth = { now: () => Date.now() + 30 * 86_400_000, sleep: async () => {} };
