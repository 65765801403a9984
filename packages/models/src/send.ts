// Sends one chat request, and sends it again without a feature that the server refuses.

import type { Endpoint } from "./endpoint.ts";
import type { RequestFailure } from "./failure.ts";
import { describeMedia } from "./files.ts";
import { type Sender, withRetries } from "./retry.ts";
import { chooseFormat } from "./schema/format.ts";
import { checkSettings, mergeSettings } from "./settings.ts";
import { estimateTokens } from "./tokens.ts";
import { forOllama, forProviders } from "./tools/schema.ts";
import { resettable } from "./tries.ts";
import type { ModelReply, ModelRequest, Settings } from "./types.ts";
import { warnOnce } from "./warn.ts";

/** All that the calls of one chat model share. */
export interface Connection extends Sender {
  endpoint: Endpoint;
  settings: Settings;
  /** The features that this server is known to refuse. */
  refused: Set<string>;
}

const MAX_REMEMBERED = 1000;

export async function send(connection: Connection, request: ModelRequest): Promise<ModelReply> {
  checkSettings(request.settings);
  const { id, endpoint, refused } = connection;
  const { signal, schema, logprobs = false, onDownload } = request;
  const settings = mergeSettings(connection.settings, request.settings);
  const tools = (request.tools ?? []).map(({ name, description, parameters: given }) => {
    const parameters = forProviders(given);
    return { name, description, parameters: endpoint.plainToolSchemas ? forOllama(parameters) : parameters };
  });
  const deltas = resettable(request.onDelta);
  // Features that this call does without. They are remembered only once a reply proves that they were the cause.
  const suspects = new Set<string>();
  const avoids = (feature: string) => refused.has(feature) || suspects.has(feature);

  const { result, usage } = await withRetries<ModelReply>(connection, request, (onUsage) => {
    const format = chooseFormat(endpoint, request, avoids);
    const { messages } = format;
    const sent = avoids("temperature") ? { ...settings, temperature: undefined } : settings;
    const listeners = { onDelta: deltas.send, onUsage, onDownload };
    const call = { messages, tools, schema, settings: sent, format, logprobs, avoids, signal, ...listeners };
    const prepared = endpoint.prepare(call);
    return {
      secret: prepared.secret,
      tokens: () => estimateTokens(call),
      async send() {
        const reply = await prepared.send();
        for (const feature of suspects) if (refused.size < MAX_REMEMBERED) refused.add(feature);
        if (suspects.has("temperature")) warnOnce(`${id} refuses settings.temperature, so it is called without it.`);
        return format.restore(reply);
      },
      recover(failure) {
        deltas.reset();
        // The server's own check rejected the answer. The caller's check says more, and can have it healed.
        if (failure.rejectedAnswer) {
          const message = { role: "assistant", content: failure.rejectedAnswer } as const;
          return { result: format.restore({ message, finish: "stop" }) };
        }
        const feature =
          prepared.refusedFeature?.(failure) ?? refusedSetting(failure, sent) ?? format.refusedFeature(failure);
        if (!feature || suspects.has(feature)) return undefined;
        suspects.add(feature);
        return "again";
      },
      advice: (failure) =>
        (failure.reason ? undefined : mediaAdvice(failure, id, request)) ?? prepared.advice?.(failure),
    };
  });
  return { ...result, usage };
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
