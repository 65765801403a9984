// Builds a reply from a local model's tokens: it parts the thought from the answer, streams both, and reads tool calls.
import type { ChatRequest } from "../endpoint.ts";
import { closeCalls } from "../tools/assemble.ts";
import { MARKUP, readTextCalls } from "../tools/text.ts";
import type { ModelReply, TokenLogprob } from "../types.ts";

const THOUGHT_END = "</think>";

/** The end of a text that may yet grow into the markup of a call, or into the end of a thought. */
const OPEN_TAG = /[<[][\w|/]{0,16}$/;

export interface ReplyBuilder {
  add(piece: TokenLogprob): void;
  /** The answer so far. It is undefined while the model thinks. */
  answer(): string | undefined;
  /** `ended` says that the model ended the reply itself. */
  finish(ended: boolean): ModelReply;
}

export function replyBuilder(
  { tools, schema, onDelta, logprobs }: Pick<ChatRequest, "tools" | "schema" | "onDelta" | "logprobs">,
  startsInThought: boolean,
): ReplyBuilder {
  let thinking = startsInThought;
  /** What has not been streamed of the thought. */
  let thought = "";
  let answer = "";
  let streamed = "";
  const pieces: TokenLogprob[] = [];

  function addToThought({ token, logprob }: TokenLogprob): void {
    thought += token;
    const end = thought.indexOf(THOUGHT_END);
    const reasoning = end < 0 ? thought.replace(OPEN_TAG, "") : thought.slice(0, end);
    if (reasoning) onDelta({ reasoning });
    thought = thought.slice(reasoning.length);
    thinking = end < 0;
    if (!thinking) addToAnswer({ token: thought.slice(THOUGHT_END.length), logprob });
  }

  function addToAnswer({ token: written, logprob }: TokenLogprob): void {
    const token = startsInThought && answer === "" ? written.trimStart() : written;
    pieces.push({ token, logprob });
    answer += token;
    if (tools.length === 0) stream(answer);
    else stream((answer.split(MARKUP, 1)[0] as string).replace(OPEN_TAG, "").trimEnd());
  }

  /** Brings what the listener has heard to `text`. */
  function stream(text: string): void {
    if (!text.startsWith(streamed)) {
      onDelta({ reset: true });
      streamed = "";
    }
    if (text !== streamed) onDelta({ text: text.slice(streamed.length) });
    streamed = text;
  }

  function finish(ended: boolean): ModelReply {
    const reading = ended && tools.length > 0 ? readTextCalls(answer, tools, schema) : undefined;
    if (reading?.kind === "calls") {
      stream(reading.before);
      const calls = closeCalls(
        reading.calls.map((call) => ({ ...call, id: "" })),
        false,
      );
      return { message: { role: "assistant", content: reading.before || null, ...calls }, finish: "tool_calls" };
    }
    stream(answer);
    const message = { role: "assistant", content: answer } as const;
    return { message, finish: ended ? "stop" : "length", ...(logprobs && { logprobs: pieces }) };
  }

  return {
    add: (piece) => (thinking ? addToThought(piece) : addToAnswer(piece)),
    answer: () => (thinking ? undefined : answer),
    finish,
  };
}
