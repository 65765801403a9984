// The turn that bench/agent/run.mjs measures: what every contender is given, and how the mock model answers.
export const SYSTEM = "You know the tides. Use the tool.";
export const PROMPT = "When is high water at each port?";
export const PORTS = ["Brest", "Cork", "Oban", "Vigo", "Bergen"];
export const TOOL = { name: "tide", description: "The next high tide at a port" };

export const tide = ({ port }) => ({ port, time: "14:05", metres: 5.2 });

export const ANSWER = `High water is at 14:05 in ${PORTS.join(", ")}.`;

/** Makes one call in each reply. Its answer is made of their results, so no contender can skip one. */
export function mockModel({ messages }) {
  const seen = messages.filter(({ role }) => role === "tool").map(({ content }) => JSON.parse(content).port);
  if (seen.length === PORTS.length) return `High water is at 14:05 in ${seen.join(", ")}.`;
  const port = PORTS[seen.length];
  const call = {
    id: `call_${port}`,
    type: "function",
    function: { name: TOOL.name, arguments: JSON.stringify({ port }) },
  };
  return { message: { role: "assistant", content: null, tool_calls: [call] }, finish: "tool_calls" };
}
