// The tool with which a model reads a result that was left out of its context, or that is too long to be sent whole.
import { tryParseJson } from "@loopwright/base";
import type { Frozen } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { z } from "zod";
import { Offset, PAGE_CHARS } from "../capabilities/page.ts";
import { forModel } from "../tools/results.ts";
import type { AgentTool } from "../tools/tool.ts";
import type { AgentState } from "../types.ts";
import { withoutRefused } from "../unfinished.ts";

const NAME = "read_tool_result";
const Input = z.object({ id: z.string().describe("The id that the note gives."), offset: Offset });

export const leftOut = (id: string) =>
  `[Read already, and left out to save room. ${NAME} has it under the id "${id}".]`;

export type Results = ReturnType<typeof resultsOf>;

export function resultsOf({ messages, toolCalls }: Frozen<AgentState>, maxResultChars: number) {
  const answers = withoutRefused(messages as readonly Message[]).filter((message) => message.role === "tool");

  /** A message has at most `maxResultChars` of a result. This run's `toolCalls`, which end with the same call, have all. */
  function wholeText(id: string): string {
    const index = answers.findLastIndex(({ tool_call_id }) => tool_call_id === id);
    const sent = answers[index]?.content;
    if (sent === undefined) throw new Error(`There is no result with the id "${id}" any more. Call its tool again.`);
    const call = toolCalls[toolCalls.length - answers.length + index];
    const whole = call?.result === undefined ? "" : forModel({ result: call.result }, Infinity);
    return whole.length > sent.length ? whole : sent;
  }

  const calls = messages.flatMap((message) => (message.role === "assistant" && message.tool_calls) || []);

  /** The id of a call that read a part stands for the result that it read, so that offsets always count in that. */
  function sourceOf(id: string, offset: number | undefined, before = calls.length): { id: string; offset: number } {
    const index = calls.findLastIndex((call, at) => at < before && call.id === id);
    const asked = calls[index]?.function;
    const read = asked?.name === NAME ? Input.safeParse(tryParseJson(asked.arguments)).data : undefined;
    return read ? sourceOf(read.id, offset ?? read.offset, index) : { id, offset: offset ?? 0 };
  }

  function part(callId: string, from: number | undefined, chars: number): string {
    const { id, offset } = sourceOf(callId, from);
    const whole = wholeText(id);
    if (offset > 0 && offset >= whole.length)
      throw new Error(`That is past the end: there are ${whole.length} characters.`);
    const text = whole.slice(offset, offset + chars).replace(/\p{Cs}/gu, "");
    const end = offset + text.length;
    // Small models read on for ever unless they are told that there is no more.
    if (offset + chars >= whole.length) return offset === 0 ? text : `${text}\n[That is the end of the result.]`;
    return `${text}\n[Characters ${offset} to ${end} of ${whole.length}. For more, call ${NAME} with id "${id}" and offset ${end}.]`;
  }

  const tool: AgentTool = {
    name: NAME,
    description: "Read an earlier tool result that was left out or cut short. Use it only when a note tells you to.",
    input: Input,
    isAlwaysAllowed: true,
    run(args) {
      const { id, offset } = args as z.output<typeof Input>;
      // Half, so that the part and its note are not shortened again.
      return part(id, offset, Math.min(PAGE_CHARS, Math.ceil(maxResultChars / 2)));
    },
  };

  /** `startOf` gives the first `chars` of a call's result, and says how to get the rest. */
  return { tool, startOf: (id: string, chars: number) => part(id, undefined, chars) };
}
