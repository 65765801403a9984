// Reaches a model behind an OpenAI-compatible API.

import { type Fields, field } from "@loopwright/base";
import type { ChatRequest, Endpoint, PreparedRequest } from "../endpoint.ts";
import { ModelError } from "../error.ts";
import type { RequestFailure } from "../failure.ts";
import { describePart, mediaParts } from "../files.ts";
import type { ModelOptions } from "../options.ts";
import { findKey, type Target } from "../providers/target.ts";
import type { ModelUsage } from "../types.ts";
import { warnOnce } from "../warn.ts";
import { chat } from "./chat.ts";
import { request } from "./http.ts";
import { checkOllamaReadAll } from "./ollama.ts";
import { responses } from "./responses.ts";

/** Fields that are sent by default, and that a request can do without or spell another way. */
const NEGOTIABLE = ["stream_options", "max_tokens"];

/** The feature that a server refuses when it wants a model to be called over the Responses API. */
const CHAT_API = "chat";

export function compatibleEndpoint(target: Target, options: ModelOptions): Endpoint {
  const { modes, quirks } = target;
  const { schemaWithTools, plainToolSchemas } = quirks;
  return { modes, schemaWithTools, plainToolSchemas, prepare: (call) => prepare(target, options, call) };
}

function prepare(target: Target, options: ModelOptions, call: ChatRequest): PreparedRequest {
  const key = findKey(target, options.apiKey);
  checkSupported(target, call);
  const wire = usesResponses(target, call) ? responses : chat;
  const body: Fields = { ...wire.write(target, call), ...call.settings.extra };
  const server = { target, options, key, signal: call.signal };

  return {
    secret: key,
    async send() {
      let usage: ModelUsage = {};
      let isOllama = false;
      const onUsage = (stated: ModelUsage) => {
        usage = stated;
        call.onUsage(stated);
      };
      const reader = wire.reader(target, { ...call, onUsage });
      await request(server, wire.path, body, (event) => {
        // Ollama is known by its replies, since it is often reached by a URL alone.
        isOllama ||= event.kind !== "done" && field(event.data, "system_fingerprint") === "fp_ollama";
        reader.read(event);
      });
      call.signal?.throwIfAborted();
      const reply = reader.finish();
      if (isOllama || (wire === responses && target.provider === "ollama")) {
        await checkOllamaReadAll(server, call, usage);
      }
      return reply;
    },
    refusedFeature({ status, badRequest, message }) {
      const mayMove = wire === chat && target.api === undefined && (badRequest || status === 404);
      if (mayMove && /v1\/responses|responses api/i.test(message)) return CHAT_API;
      const unknown =
        badRequest && /unsupported|not supported|unknown|unrecogni|not permitted|unexpected/i.test(message);
      return unknown ? NEGOTIABLE.find((name) => body[name] !== undefined && message.includes(name)) : undefined;
    },
    advice: (failure) => advise(failure, target, key),
  };
}

function usesResponses({ api, name, quirks }: Target, { tools, settings, avoids }: ChatRequest): boolean {
  if (api) return api === "responses";
  const matches = (pattern: string | undefined) => pattern !== undefined && new RegExp(pattern).test(name);
  const reasonsWithTools = tools.length > 0 && (settings.reasoningEffort ?? "none") !== "none";
  return avoids(CHAT_API) || matches(quirks.responsesModels) || (reasonsWithTools && matches(quirks.responsesToReason));
}

function checkSupported({ provider, name, quirks }: Target, { messages, settings }: ChatRequest): void {
  const advice = quirks.nativeApi ? ` ${quirks.nativeApi} can.` : "";
  if (quirks.ignoresReasoningEffort && settings.reasoningEffort) {
    warnOnce(`${provider}/${name} cannot take settings.reasoningEffort, and ignores it.${advice}`);
  }
  for (const part of mediaParts(messages)) {
    const refuse = (what: string) => new ModelError("provider_error", `${provider}/${name} cannot take ${what}`);
    if (part.type === "file" && quirks.noFiles)
      throw refuse(`${describePart(part)}.${advice || " Send its text, or its pages as images."}`);
    if (part.type === "image_url" && quirks.noImageUrls && !part.image_url.url.startsWith("data:")) {
      throw refuse("an image by its URL. Download it, and send it with file().");
    }
  }
}

export function advise(
  { status, reason, unreachable }: RequestFailure,
  { baseUrl, keyEnv }: Target,
  key: string | undefined,
): string | undefined {
  const address = baseUrl.split("?")[0];
  if (unreachable) return `Check that a server is running at ${address}.`;
  if (status === 404) return `Check the model's name, and that ${address} is the root of an OpenAI-compatible API.`;
  if (reason !== "auth") return undefined;
  if (key) return `Check the key${keyEnv ? ` (${keyEnv})` : ""}.`;
  return `No key was sent. ${keyEnv ? `Set ${keyEnv}.` : 'Give model() an apiKey, or name a variable as "api-key-env" in providers.json.'}`;
}
