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

export const leftOut = (id: string) => `[Left out to save room. To see it, call ${NAME} with id "${id}".]`;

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

  function part(id: string, offset: number, chars: number): string {
    const whole = wholeText(id);
    if (offset > 0 && offset >= whole.length)
      throw new Error(`That is past the end: there are ${whole.length} characters.`);
    const text = whole.slice(offset, offset + chars).replace(/\p{Cs}/gu, "");
    const end = offset + text.length;
    if (offset + chars >= whole.length) return text;
    return `${text}\n[Characters ${offset} to ${end} of ${whole.length}. For more, call ${NAME} with id "${id}" and offset ${end}.]`;
  }

  const tool: AgentTool = {
    name: NAME,
    description: "Read an earlier tool result that was left out or cut short. Use it only when a note tells you to.",
    input: Input,
    isAlwaysAllowed: true,
    run(args) {
      const { id, offset = 0 } = args as z.output<typeof Input>;
      // Half, so that the part and its note are not shortened again.
      return part(id, offset, Math.min(PAGE_CHARS, Math.ceil(maxResultChars / 2)));
    },
  };

  return {
    tool,
    /** The first `chars` of a call's result, and how to get the rest. A part of another result names that result. */
    startOf(id: string, chars: number): string {
      const calls = messages.flatMap((message) => (message.role === "assistant" && message.tool_calls) || []);
      const asked = calls.findLast((call) => call.id === id)?.function;
      const read = asked?.name === NAME ? Input.safeParse(tryParseJson(asked.arguments)).data : undefined;
      return part(read?.id ?? id, read?.offset ?? 0, chars);
    },
  };
}
