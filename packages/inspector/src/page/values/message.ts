// A model's message as plain text, on the server and in the page alike.
import type { Message } from "@loopwright/models";
import { imagesIn } from "./images.ts";

/** An image that the message holds is left out, to be shown as an image. Any other attachment is named. */
export function textOf(message: Message): string {
  const { content } = message;
  const refusal = message.role === "assistant" && message.refusal ? [`Refused: ${message.refusal}`] : [];
  const parts = (typeof content === "string" ? [{ type: "text", text: content } as const] : (content ?? [])).map(
    (part) => {
      if (part.type === "text") return part.text;
      if (imagesIn(part).length) return "";
      return part.type === "image_url"
        ? `(image) ${part.image_url.url.slice(0, 120)}`
        : `(file) ${part.file.filename ?? ""}`;
    },
  );
  return [...parts, ...refusal].filter(Boolean).join("\n");
}

/** `text`, followed by the tool calls that the message makes. */
export function withCalls(message: Message, text: string): string {
  const calls = (message.role === "assistant" && message.tool_calls) || [];
  return [text, ...calls.map(({ function: call }) => `${call.name}(${call.arguments})`)].filter(Boolean).join("\n");
}
