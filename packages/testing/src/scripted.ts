import type { Awaitable } from "@loopwright/engine";
import { type Delta, type Model, ModelError, type ModelReply, type ModelRequest } from "@loopwright/models";

/** A call to a tool. Text in `args` is sent as it is, so that it can be broken. */
export interface ScriptedCall {
  tool: string;
  args?: unknown;
  id?: string;
}

type FixedReply = string | ModelReply | ScriptedCall | readonly ScriptedCall[] | Error;

/** Text, one or more tool calls, a whole reply, an error to throw, or a function that gives one of those. */
export type ScriptedReply = FixedReply | ((request: ModelRequest) => Awaitable<FixedReply>);

export type ScriptedModel = Model & {
  /** Every request so far, in order. */
  readonly requests: readonly ModelRequest[];
};

/**
 * A model that gives these replies in order.
 * @example
 * ```ts
 * import { scripted } from "loopwright/testing";
 * const model = scripted([{ tool: "search", args: { query: "tides" } }, "High tide is at noon."]);
 * ```
 */
export function scripted(replies: readonly ScriptedReply[]): ScriptedModel {
  if (!Array.isArray(replies)) throw new TypeError('scripted() takes a list of replies, such as scripted(["Hello"]).');
  const requests: ModelRequest[] = [];

  async function next(request: ModelRequest): Promise<ModelReply> {
    request.signal?.throwIfAborted();
    // A copy, since callers go on adding to their list of messages.
    const turn = requests.push({ ...request, messages: [...request.messages] });
    if (turn > replies.length) {
      const last = JSON.stringify(request.messages.at(-1)?.content ?? "").slice(0, 200);
      throw new ModelError(
        "provider_error",
        `The scripted model ran out of replies: it has ${replies.length}, and this is request ${turn}. Its last message is ${last}`,
      );
    }
    const entry = replies[turn - 1] as ScriptedReply;
    // A function may stream some of its text itself.
    let streamed = 0;
    const onDelta = (delta: Delta) => {
      streamed = delta.reset ? 0 : streamed + (delta.text?.length ?? 0);
      request.onDelta?.(delta);
    };
    const reply = expand(typeof entry === "function" ? await entry({ ...request, onDelta }) : entry, turn);
    const text = reply.message.content?.slice(streamed);
    if (text) onDelta({ text });
    // Under a budget, a reply must have a cost.
    return request.budget?.countsTokens ? { ...reply, usage: { costUsd: 0, ...reply.usage } } : reply;
  }
  return Object.assign(next, { id: "scripted", requests });
}

function expand(answer: FixedReply, turn: number): ModelReply {
  if (answer instanceof Error) throw answer;
  if (typeof answer === "string") return { message: { role: "assistant", content: answer }, finish: "stop" };
  if (typeof answer === "object" && answer && "message" in answer && "finish" in answer) return answer;
  const calls = [answer].flat();
  if (calls.length === 0 || calls.some((call) => typeof call?.tool !== "string")) {
    throw new TypeError(
      `Scripted reply ${turn} must be text, { tool, args }, a list of those calls, { message, finish }, an Error or a function. For a JSON answer, use JSON.stringify.`,
    );
  }
  const tool_calls = calls.map(({ tool, args = {}, id }, index) => ({
    id: id ?? `call_${turn}_${index + 1}`,
    type: "function" as const,
    function: { name: tool, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  return { message: { role: "assistant", content: null, tool_calls }, finish: "tool_calls" };
}
