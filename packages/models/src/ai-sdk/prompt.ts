// Turns our messages into the prompt that an AI SDK model takes.
import { z } from "zod";
import { withValidCalls } from "../tools/history.ts";
import type { AssistantMessage, ContentPart, Message } from "../types.ts";
import type { AiSdkModel } from "./model.ts";

/** What `message.extra` holds: the reply's parts in order, since providers sign reasoning where it stands. */
const AiSdkExtra = z.object({
  aiSdk: z.string(),
  parts: z.array(
    z.looseObject({
      type: z.string(),
      /** Of a text part: how much of the message's content it is. */
      length: z.number().optional(),
      /** Of a tool call: the provider's id for it. */
      toolCallId: z.string().optional(),
      providerOptions: z.unknown().optional(),
    }),
  ),
});
export type KeptPart = z.infer<typeof AiSdkExtra>["parts"][number];

type PromptPart = Record<string, unknown>;
export type PromptMessage = { role: string; content: string | PromptPart[]; providerOptions?: unknown };

/** With no model, a provider's own fields are left out, and the messages also fit the `ModelMessage` type of `ai`. */
export function toAiSdkPrompt(messages: readonly Message[], model?: AiSdkModel): PromptMessage[] {
  function keptParts({ extra }: AssistantMessage): KeptPart[] {
    const kept = extra === undefined ? undefined : AiSdkExtra.safeParse(extra).data;
    return kept && kept.aiSdk === model?.provider ? kept.parts : [];
  }
  const originalIds = (message: AssistantMessage) =>
    keptParts(message)
      .filter(isCall)
      .map(({ toolCallId }) => toolCallId);
  // The strictest providers take only these ids from others. One of their own is always valid.
  const history = withValidCalls(messages, {
    pattern: /anthropic|bedrock/.test(model?.provider ?? "") ? "^[\\w-]+$" : ".",
    originalIds,
  });

  const toolNames = new Map<string, string>();
  const prompt: PromptMessage[] = [];
  for (const message of history) {
    const { role, content } = message;
    if (role === "system") prompt.push({ role, content });
    else if (role === "user") {
      const parts = typeof content === "string" ? [{ type: "text", text: content } as const] : content;
      prompt.push({ role, content: parts.map((part) => toUserPart(part, model)) });
    } else if (role === "assistant") {
      for (const call of message.tool_calls ?? []) toolNames.set(call.id, call.function.name);
      const parts = toAssistantParts(message, keptParts(message));
      if (parts.length > 0) prompt.push({ role, content: parts });
    } else {
      const { tool_call_id: toolCallId } = message;
      const result = {
        type: "tool-result",
        toolCallId,
        toolName: toolNames.get(toolCallId) ?? "unnamed",
        output: { type: "text", value: content },
      };
      // Google wants the results of one message's calls in one message.
      const last = prompt.at(-1);
      if (last?.role === "tool") (last.content as PromptPart[]).push(result);
      else prompt.push({ role, content: [result] });
    }
  }
  return prompt;
}

const isCall = ({ type }: KeptPart) => type === "tool-call";

function toUserPart(part: ContentPart, model: AiSdkModel | undefined): PromptPart {
  if (part.type === "text") return { type: "text", text: part.text };
  const address = part.type === "file" ? part.file.file_data : part.image_url.url;
  const [header, stated] = /^data:([^;,]*)[^,]*,/.exec(address) ?? [];
  const mediaType = stated || (part.type === "file" ? "application/pdf" : imageTypeAt(address));
  const data = /^https?:/i.test(address) ? new URL(address) : address.slice(header?.length);
  const tagged = data instanceof URL ? { type: "url", url: data } : { type: "data", data };
  const filename = part.type === "file" ? part.file.filename : undefined;
  return { type: "file", mediaType, filename, data: model?.specificationVersion === "v4" ? tagged : data };
}

/** Some providers refuse "image/*", so the type is taken from the URL's ending where it has one. */
function imageTypeAt(url: string): string {
  const ending = /^[^?#]*\.(png|jpe?g|gif|webp)(?:[?#]|$)/i.exec(url)?.[1];
  return `image/${ending?.toLowerCase().replace("jpg", "jpeg") ?? "*"}`;
}

/** Puts the message's text and calls, which may have been repaired since, back among the provider's own parts. */
function toAssistantParts(message: AssistantMessage, kept: readonly KeptPart[]): PromptPart[] {
  let text = message.content ?? message.refusal ?? "";
  const unchanged = kept.reduce((sum, { length = 0 }) => sum + length, 0) === text.length;
  const calls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: args } }) => ({
    type: "tool-call",
    toolCallId: id,
    toolName: name,
    input: JSON.parse(args),
  }));

  function takeText(length: number, providerOptions?: unknown): PromptPart[] {
    const taken = text.slice(0, length);
    text = text.slice(length);
    return taken === "" ? [] : [{ type: "text", text: taken, ...(providerOptions ? { providerOptions } : {}) }];
  }
  const parts = kept.flatMap((part): PromptPart[] => {
    const { type, length = 0, providerOptions } = part;
    if (type === "text") return takeText(unchanged ? length : Infinity, providerOptions);
    return isCall(part) ? calls.splice(0, 1).map((call) => ({ ...call, providerOptions })) : [part];
  });
  return [...parts, ...takeText(Infinity), ...calls];
}
