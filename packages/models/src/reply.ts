import { ModelError } from "./error.ts";
import type { ModelReply, ModelUsage } from "./types.ts";

export type CountedReply = ModelReply & { usage: ModelUsage };

const FINISHES: readonly unknown[] = ["stop", "length", "tool_calls", "content_filter"];

/** Gives whatever a model function returned the full shape, with at least one request counted. */
export function toReply(returned: string | ModelReply): CountedReply {
  if (typeof returned === "string") {
    return { message: { role: "assistant", content: returned }, finish: "stop", usage: { requests: 1 } };
  }
  const content = returned?.message?.content ?? null;
  if (!returned?.message || !FINISHES.includes(returned.finish) || (content !== null && typeof content !== "string")) {
    throw new ModelError(
      "provider_error",
      'A model must return text or { message: { role: "assistant", content }, finish }, where finish is one of ' +
        `${FINISHES.join(", ")}. For structured output, return the answer as JSON text.`,
    );
  }
  const usage = { ...returned.usage, requests: returned.usage?.requests ?? 1 };
  if (usage.totalTokens === undefined && (usage.inputTokens ?? usage.outputTokens) !== undefined) {
    usage.totalTokens = (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);
  }
  const { finish, logprobs, responseModel, answeredBy } = returned;
  const message = { ...returned.message, role: "assistant", content } as const;
  return {
    message,
    finish,
    usage,
    ...(logprobs && { logprobs }),
    ...(responseModel && { responseModel }),
    ...(answeredBy && { answeredBy }),
  };
}

/** The text of a reply that the model finished. Throws for one that was refused or cut off. */
export function finishedText({ message, finish, usage }: ModelReply): string {
  if (message.refusal) throw new ModelError("refused", `The model refused: ${message.refusal}`, { usage });
  if (finish === "content_filter") {
    throw new ModelError("refused", "The provider's content filter stopped the reply.", { usage });
  }
  if (finish === "length") {
    throw new ModelError(
      "truncated",
      "The reply was cut off at the token limit. Raise settings.maxTokens or the server's context size, or ask for less.",
      { usage },
    );
  }
  return message.content ?? "";
}
