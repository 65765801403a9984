// Writes a reply in either wire format, whole or as the events of a stream.
import type { CountedReply, Delta, ModelReply } from "@loopwright/models";
import type { Dialect } from "./dialects.ts";
import type { ParsedRequest } from "./request.ts";

export interface ReplyWriter {
  /** The event for a piece of text or reasoning. */
  delta(delta: Delta): object;
  /** The events that follow the text. */
  ending(reply: CountedReply): (object | "[DONE]")[];
  whole(reply: CountedReply): object;
  failure(message: string, status: number): object;
}

/** Text in pieces of a few characters, as tokens arrive. Long text has longer pieces. */
export function inPieces(text: string): string[] {
  return text.match(new RegExp(`.{1,${Math.max(8, Math.ceil(text.length / 1000))}}`, "gsu")) ?? [];
}

export function chatWriter({ model, wantsUsage }: ParsedRequest, dialect: Dialect): ReplyWriter {
  const head = {
    id: `chatcmpl-${crypto.randomUUID()}`,
    model,
    created: Math.floor(Date.now() / 1000),
    system_fingerprint: dialect.isOllama && "fp_ollama",
  };
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    ...head,
    object: "chat.completion.chunk",
    choices: [{ index: 0, delta, finish_reason }],
  });
  const content = (text: string | null) => (dialect.contentParts && text ? [{ type: "text", text }] : text);
  const finishOf = ({ finish }: ModelReply) => dialect.finishes?.[finish] ?? finish;
  const callsOf = ({ message }: ModelReply) =>
    message.tool_calls?.map((call, index) => ({
      ...call,
      extra_content: dialect.signsCalls && index === 0 ? { google: { thought_signature: "c2lnbmVk" } } : undefined,
    }));
  function signedDetails({ message }: ModelReply): object[] {
    const parts = [{ text: "Let me " }, { text: "think." }, { signature: "c2lnbmVk" }];
    if (dialect.signsReasoning?.test(model))
      return parts.map((part) => ({ type: "reasoning.text", index: 1, ...part }));
    const id = message.tool_calls?.[0]?.id;
    return id && dialect.signsCallId?.test(model) ? [{ type: "reasoning.encrypted", data: "c2lnbmVk", id }] : [];
  }
  const usageOf = ({ usage }: CountedReply) => ({
    prompt_tokens: usage.inputTokens,
    completion_tokens: usage.outputTokens,
    total_tokens: usage.totalTokens,
    completion_tokens_details: { reasoning_tokens: usage.reasoningTokens },
    ...(dialect.cacheHits
      ? { prompt_cache_hit_tokens: usage.cachedTokens }
      : { prompt_tokens_details: { cached_tokens: usage.cachedTokens, cache_write_tokens: usage.cacheWriteTokens } }),
  });

  return {
    delta: ({ text, reasoning }) =>
      chunk(
        text
          ? { role: "assistant", content: content(text) }
          : { [dialect.reasoningIn ?? "reasoning_content"]: reasoning },
      ),
    ending(reply) {
      const fragments = (callsOf(reply) ?? []).flatMap((call, index): object[] => {
        if (dialect.unindexedCalls) return [call];
        const rest = inPieces(call.function.arguments).map((piece) => ({ index, function: { arguments: piece } }));
        return [{ ...call, index, function: { name: call.function.name, arguments: "" } }, ...rest];
      });
      const usage = usageOf(reply);
      const volunteered = dialect.usageIn && { [dialect.usageIn]: dialect.usageIn === "usage" ? usage : { usage } };
      return [
        chunk({ role: "assistant", refusal: reply.message.refusal, ...dialect.adds }),
        ...signedDetails(reply).map((detail) => chunk({ reasoning_details: [detail] })),
        ...fragments.map((fragment) => chunk({ tool_calls: [fragment] })),
        { ...chunk({}, finishOf(reply)), ...volunteered },
        ...(wantsUsage && !volunteered ? [{ ...chunk({}), choices: [], usage }] : []),
        "[DONE]",
      ];
    },
    whole(reply) {
      const { refusal } = reply.message;
      const message = {
        role: "assistant",
        content: content(reply.message.content),
        tool_calls: callsOf(reply),
        refusal,
        ...dialect.adds,
      };
      return {
        ...head,
        object: "chat.completion",
        choices: [{ index: 0, message, finish_reason: finishOf(reply) }],
        usage: usageOf(reply),
      };
    },
    failure: (message, code) => ({ error: { message, code } }),
  };
}

export function responsesWriter({ model }: ParsedRequest): ReplyWriter {
  function whole({ message, finish, usage }: CountedReply) {
    const reason = { length: "max_output_tokens", content_filter: "content_filter", stop: null, tool_calls: null }[
      finish
    ];
    const part = message.refusal
      ? { type: "refusal", refusal: message.refusal }
      : { type: "output_text", text: message.content };
    return {
      id: `resp_${crypto.randomUUID()}`,
      object: "response",
      model,
      status: reason ? "incomplete" : "completed",
      incomplete_details: reason && { reason },
      output: [
        { type: "reasoning", id: "rs_mock", summary: [], encrypted_content: "b3BhcXVl" },
        ...(message.content || message.refusal ? [{ type: "message", role: "assistant", content: [part] }] : []),
        ...(message.tool_calls ?? []).map((call) => ({ type: "function_call", call_id: call.id, ...call.function })),
      ],
      usage: {
        input_tokens: usage.inputTokens,
        output_tokens: usage.outputTokens,
        total_tokens: usage.totalTokens,
        input_tokens_details: { cached_tokens: usage.cachedTokens, cache_write_tokens: usage.cacheWriteTokens },
        output_tokens_details: { reasoning_tokens: usage.reasoningTokens },
      },
    };
  }
  return {
    delta: ({ text, reasoning }) => ({
      type: `response.${text ? "output_text" : "reasoning_summary_text"}.delta`,
      delta: text ?? reasoning,
    }),
    ending(reply) {
      const response = whole(reply);
      return [{ type: `response.${response.status}`, response }];
    },
    whole,
    failure: (message) => ({ type: "error", code: "server_error", message }),
  };
}
