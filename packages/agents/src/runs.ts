// Recognises an agent's run among stored runs and events. To the engine it is a workflow like any other.
import type { Json, JsonObject } from "@loopwright/base";

export { SHORT_RESULT } from "./context/view.ts";
export { turnOf } from "./sessions/turns.ts";

/** Whether a state is that of an agent's workflow. */
export function isAgentState({ messages, toolCalls, steps }: JsonObject): boolean {
  return Array.isArray(messages) && Array.isArray(toolCalls) && typeof steps === "number";
}

/** Whether a `run.start` or `nested.start` event is that of an agent. */
export function startsAgent({ node, state }: { node: string; state: JsonObject }): boolean {
  return isAgentState(state) && ["think", "act", "end"].includes(node);
}

/** Undefined if the run ended without one, as a turn does that the next one interrupted. */
export function agentAnswerOf(state: JsonObject): Json | undefined {
  return state.status === "done" ? (state.output ?? state.rawOutput ?? null) : undefined;
}
