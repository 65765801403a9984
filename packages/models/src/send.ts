// Sends one chat request, and sends it again without a feature that the server refuses.

import { fingerprint, type JsonObject } from "@loopwright/base";
import type { Endpoint } from "./endpoint.ts";
import type { RequestFailure } from "./failure.ts";
import { describeMedia, mediaParts } from "./files.ts";
import { type Sender, withRetries } from "./retry.ts";
import { chooseFormat } from "./schema/format.ts";
import { checkSettings, mergeSettings } from "./settings.ts";
import { estimateExchange, estimateTokens } from "./tokens.ts";
import { withLegalName, withRealNames } from "./tools/names.ts";
import { forProviders, plainestForm, withoutReferences } from "./tools/schema.ts";
import { resettable } from "./tries.ts";
import type { ModelReply, ModelRequest, Settings } from "./types.ts";
import { warnOnce } from "./warn.ts";

/** All that the calls of one chat model share. */
export interface ChatSender extends Sender {
  endpoint: Endpoint;
  settings: Settings;
  /** The features that this server is known to refuse. */
  refused: Set<string>;
  /** What refusals for length have shown of its context: a size that one stated, and the smallest request refused. */
  context: { stated?: number; refusedAt?: number };
}

const MAX_REMEMBERED = 1000;

export async function send(sender: ChatSender, request: ModelRequest): Promise<ModelReply> {
  checkSettings(request.settings);
  const { id, endpoint, refused, context } = sender;
  const { signal, schema, onDownload, budget } = request;
  const settings = mergeSettings(sender.settings, request.settings);
  const offered = request.tools?.map(withLegalName) ?? [];
  const theseTools = `tools ${fingerprint(offered.map(({ name }) => name))}`;
  const deltas = resettable(request.onDelta);
  // Features that this call does without. They are remembered only once a reply proves that they were the cause.
  const suspects = new Set<string>();
  const avoids = (feature: string) => refused.has(feature) || suspects.has(feature);

  function adapt(parameters: JsonObject): JsonObject {
    if (avoids(theseTools)) return plainestForm(parameters);
    return endpoint.plainToolSchemas ? withoutReferences(forProviders(parameters)) : forProviders(parameters);
  }

  function remember(): void {
    // Token probabilities are the first thing dropped, so they were the cause only if nothing else had to go.
    if (suspects.size > 1) suspects.delete("logprobs");
    for (const feature of suspects) if (refused.size < MAX_REMEMBERED) refused.add(feature);
    if (suspects.has("temperature")) warnOnce(`${id} refuses settings.temperature, so it is called without it.`);
  }

  const { result, usage } = await withRetries<ModelReply>(sender, request, (onUsage) => {
    const format = chooseFormat(endpoint, request, avoids);
    const call = {
      messages: format.messages,
      tools: offered.map((tool) => ({ ...tool, parameters: adapt(tool.parameters) })),
      settings: avoids("temperature") ? { ...settings, temperature: undefined } : settings,
      logprobs: request.logprobs === true && !avoids("logprobs"),
      onDelta: deltas.send,
      schema,
      format,
      avoids,
      signal,
      budget,
      onUsage,
      onDownload,
    };
    const prepared = endpoint.prepare(call);
    return {
      tokens: () => estimateTokens(call),
      estimate: (reply) => estimateExchange(request, reply),
      async send() {
        const reply = await prepared.send();
        remember();
        return withRealNames(format.restore(reply), request.tools);
      },
      recover(failure) {
        deltas.reset();
        if (failure.contextTokens) context.stated = failure.contextTokens;
        // How many tokens a file takes is too much of a guess to learn from.
        else if (failure.reason === "context" && mediaParts(call.messages).length === 0) {
          context.refusedAt = Math.min(context.refusedAt ?? Infinity, estimateTokens(call));
        }
        // The server's own check rejected the answer. The caller's check says more, and can have it healed.
        if (failure.rejectedAnswer) {
          const message = { role: "assistant", content: failure.rejectedAnswer } as const;
          return { result: format.restore({ message, finish: "stop" }) };
        }
        const feature = [
          prepared.refusedFeature?.(failure),
          refusedSetting(failure, call.settings),
          offered.length > 0 && refusesToolSchema(failure) && theseTools,
          format.refusedFeature(failure),
        ].find((each) => each && !avoids(each));
        if (!feature) return undefined;
        suspects.add(feature);
        return "again";
      },
      advice: (failure) =>
        (failure.reason ? undefined : mediaAdvice(failure, id, request)) ?? prepared.advice?.(failure),
    };
  });
  return { ...result, usage };
}

function refusesToolSchema({ badRequest, message }: RequestFailure): boolean {
  const aboutASchema = /schema|grammar|parameters|properties|unmarshal/i.test(message);
  return badRequest && aboutASchema && !/response_format|json_schema|text\.format|messages/i.test(message);
}

function refusedSetting({ badRequest, message }: RequestFailure, { temperature }: Settings): string | undefined {
  const refused = /temperature/i.test(message) && /unsupported|not support|deprecated/i.test(message);
  return badRequest && refused && temperature !== undefined ? "temperature" : undefined;
}

/** Servers rarely say plainly that a model cannot read a file: most complain about the message's format. */
function mediaAdvice(failure: RequestFailure, id: string, { messages }: ModelRequest): string | undefined {
  const media = describeMedia(messages);
  const mayBeTheCause = failure.badRequest || /image|file|pdf|vision|modal/i.test(failure.message);
  if (media.length === 0 || failure.retryable || !mayBeTheCause) return undefined;
  return `The request holds ${media.join(" and ")}. Check that ${id} can read that.`;
}
