// The turn that bench/agent.mjs measures: what every contender is given, and how the mock model answers.
export const SYSTEM = "You know the tides. Use the tool.";
export const PROMPT = "When is high water at each port?";
export const PORTS = ["Brest", "Cork", "Oban", "Vigo", "Bergen"];
export const TOOL = { name: "tide", description: "The next high tide at a port" };

export const tide = ({ port }) => ({ port, time: "14:05", metres: 5.2 });

export const ANSWER = `High water is at 14:05 in ${PORTS.join(", ")}.`;

/** Makes the five calls, `perReply` at a time. Its answer is made of their results, so no contender can skip one. */
export const mockModel =
  (perReply) =>
  ({ messages }) => {
    const seen = messages.filter(({ role }) => role === "tool").map(({ content }) => JSON.parse(content).port);
    if (seen.length === PORTS.length) return `High water is at 14:05 in ${seen.join(", ")}.`;
    const tool_calls = PORTS.slice(seen.length, seen.length + perReply).map((port) => ({
      id: `call_${port}`,
      type: "function",
      function: { name: TOOL.name, arguments: JSON.stringify({ port }) },
    }));
    return { message: { role: "assistant", content: null, tool_calls }, finish: "tool_calls" };
  };
