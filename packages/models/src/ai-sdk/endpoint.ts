// Reaches an AI SDK language model, through its `doStream`.

import { type Fields, field, isFields, tryParseJson } from "@loopwright/base";
import type { ChatRequest, Endpoint } from "../endpoint.ts";
import { RequestFailure, readFailure } from "../failure.ts";
import { describeMedia, mediaParts } from "../files.ts";
import type { AiSdkOptions } from "../options.ts";
import { modesFrom } from "../providers/builtin.ts";
import { noteSecrets } from "../providers/secrets.ts";
import type { ModelReply } from "../types.ts";
import { warnOnce } from "../warn.ts";
import { watchRequest } from "../watch.ts";
import type { AiSdkModel } from "./model.ts";
import { toAiSdkPrompt } from "./prompt.ts";
import { replyReader, type StreamPart } from "./reply.ts";

export function aiSdkEndpoint(model: AiSdkModel, id: string, options: AiSdkOptions): Endpoint {
  return {
    // The strict form of a schema is the one that every provider takes.
    modes: modesFrom(options.schemaMode, ["strict", "json"]),
    prepare: (call) => ({ send: () => stream(model, id, call, options) }),
  };
}

function toCallOptions(model: AiSdkModel, id: string, { messages, tools, settings, format }: ChatRequest): Fields {
  const { reasoningEffort, extra } = settings;
  const prompt = toAiSdkPrompt(messages, model);
  const takesEffort = model.specificationVersion === "v4";
  if (reasoningEffort && !takesEffort) {
    warnOnce(
      `${id} ignores settings.reasoningEffort. Upgrade its AI SDK package, or use settings.extra.providerOptions.`,
    );
  }

  // Anthropic caches a prompt only when asked to. A request with tools is likely to be sent again, with their results.
  const { anthropic, ...others } = isFields(extra?.providerOptions) ? (extra.providerOptions as Fields) : {};
  const { cacheControl, ...rest } = isFields(anthropic) ? anthropic : {};
  const last = prompt.at(-1);
  if (last && tools.length > 0 && cacheControl === undefined && model.provider.includes("anthropic")) {
    last.providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  }

  return {
    prompt,
    tools:
      tools.length > 0
        ? tools.map(({ name, description, parameters }) => ({
            type: "function",
            name,
            description,
            inputSchema: parameters,
            // OpenAI's Responses API makes tools strict by default, which would make each optional argument required.
            ...(model.provider.endsWith(".responses") && { strict: false }),
          }))
        : undefined,
    responseFormat:
      format.mode === "prompt" ? undefined : { type: "json", name: format.schema?.name, schema: format.schema?.schema },
    temperature: settings.temperature,
    maxOutputTokens: settings.maxTokens,
    reasoning: takesEffort ? reasoningEffort : undefined,
    ...extra,
    ...(cacheControl === false && { providerOptions: { ...others, anthropic: rest } }),
  };
}

async function stream(model: AiSdkModel, id: string, call: ChatRequest, options: AiSdkOptions): Promise<ModelReply> {
  const callOptions = toCallOptions(model, id, call);
  await noteKeys(model, id, callOptions.headers);
  const reader = replyReader(model.provider, call);
  const watch = watchRequest(call.signal, options.idleTimeoutMs);
  const { signal } = watch;

  async function* parts(): AsyncGenerator<StreamPart> {
    try {
      const result = await watch.race(model.doStream({ ...callOptions, abortSignal: signal } as never));
      // The pipe covers a model that ignores its signal.
      yield* result.stream.pipeThrough(new TransformStream<unknown, StreamPart>(), { signal });
    } catch (error) {
      throw signal.aborted ? signal.reason : asFailure(error, false);
    }
  }

  try {
    // A `finish` with the usage may still follow an error.
    let failure: RequestFailure | undefined;
    for await (const part of parts()) {
      call.signal?.throwIfAborted();
      watch.heard();
      if (part.type === "error") failure ??= asFailure(part.error, true);
      for (const warning of part.warnings ?? []) reportWarning(id, warning, call);
      reader.read(part);
    }
    if (failure) throw failure;
    return reader.finish();
  } catch (error) {
    const isRejected = error instanceof RequestFailure && (error.rejected || error.reason === "rejected");
    if (!isRejected || !(await hasUnsupportedUrl(model, call))) throw error;
    const advice = "It does not list that image's URL as one that it can fetch. Download it, and send it with file().";
    throw new RequestFailure(error.message, { reason: "rejected", status: error.status, advice, cause: error.cause });
  } finally {
    watch.close();
    watch.abort();
  }
}

/** A provider that was given its key in code keeps it in `config.headers`. If that fails, so will the request. */
async function noteKeys(model: AiSdkModel, id: string, extraHeaders: unknown): Promise<void> {
  const given = field(field(model, "config"), "headers");
  const headers = await (async () => (typeof given === "function" ? given() : given))().catch(() => ({}));
  noteSecrets(id, Object.entries({ ...headers, ...Object(extraHeaders) }));
}

/**
 * Whether the request has an image at a URL that is not among the model's `supportedUrls`. Many models take more than
 * they list, so this only explains a failure. The AI SDK would download the image, which we never do for a URL.
 */
async function hasUnsupportedUrl(model: AiSdkModel, { messages }: ChatRequest): Promise<boolean> {
  const patterns = Object.values((await field(model, "supportedUrls")) ?? {}).flat() as RegExp[];
  const urls = mediaParts(messages).flatMap((part) => (part.type === "image_url" ? part.image_url.url : []));
  return urls.some((url) => !url.startsWith("data:") && !patterns.some((pattern) => pattern.test(url)));
}

/** A provider warns of what it has left out of the request. */
function reportWarning(id: string, warning: Fields, { messages }: ChatRequest): void {
  const { type, feature = warning.setting, details = warning.message } = warning;
  const text = [feature, details].filter(Boolean).join(": ");
  const unsupported = String(type).startsWith("unsupported");
  const media = describeMedia(messages);
  if (unsupported && media.length > 0 && /\b(file|image|pdf|media)/i.test(text)) {
    throw new RequestFailure(`it cannot take ${media.join(" or ")} (${text})`, { reason: "rejected", advice: "" });
  }
  // The schema is in the prompt too, and the answer is checked here.
  if (unsupported && feature !== "responseFormat") warnOnce(`${id} does not support ${text}`);
}

export function asFailure(error: unknown, inStream: boolean): RequestFailure {
  const message = String(field(error, "message") ?? error);
  const name = field(error, "name");
  if (name === "AI_LoadAPIKeyError") return new RequestFailure(message, { reason: "auth", advice: "", cause: error });

  const status = field(error, "statusCode");
  if (typeof status === "number" && status >= 300) {
    const body = tryParseJson(String(field(error, "responseBody"))) ?? {
      message,
      code: field(error, "code"),
      type: field(error, "type"),
    };
    return readFailure(
      body,
      status,
      new Headers(field(error, "responseHeaders") as Record<string, string> | undefined),
    );
  }
  if (inStream) return readFailure(error instanceof Error ? message : error);
  if (name === "AI_UnsupportedFunctionalityError")
    return new RequestFailure(message, { reason: "rejected", cause: error });
  // A failed connection may pass. Anything else was thrown while the request was built, and would be thrown again.
  const connection = name === "AI_APICallError" || /terminated|fetch failed|socket|ECONN/i.test(message);
  return new RequestFailure(message, {
    retryable: connection,
    unreachable: name === "AI_APICallError",
    cause: field(error, "cause") ?? error,
  });
}
