// Reaches a model behind an OpenAI-compatible API.

import { type Fields, field } from "@loopwright/base";
import type { ChatRequest, Endpoint, PreparedRequest } from "../endpoint.ts";
import { ModelError } from "../error.ts";
import { RequestFailure } from "../failure.ts";
import { describePart, mediaParts } from "../files.ts";
import type { ModelOptions } from "../options.ts";
import type { StatedUsage } from "../prices.ts";
import { findKey, type Target } from "../providers/target.ts";
import { isLocal } from "../providers/url.ts";
import { warnOnce } from "../warn.ts";
import { chat } from "./chat.ts";
import { listedContextSize } from "./context-size.ts";
import type { WireEvent } from "./format.ts";
import { llamaCppServers, request } from "./http.ts";
import { checkLlamaCppShowsTools } from "./llamacpp.ts";
import { checkOllamaReadAll, loadedContextSize, ownSampling } from "./ollama.ts";
import { responses } from "./responses.ts";

/** Fields that are sent by default, and that a request can do without or spell another way. */
const NEGOTIABLE = ["stream_options", "max_tokens"];

/** The feature that a server refuses when it wants a model to be called over the Responses API. */
const CHAT_API = "chat";

/** The feature that is dropped once a server turns out to be Ollama, whose defaults are not the model's own. */
const SERVER_SAMPLING = "the server's sampling";

const LOOKUP_TIMEOUT_MS = 5000;

export function compatibleEndpoint(target: Target, options: ModelOptions): Endpoint {
  const { schemaWithTools, plainToolSchemas } = target.quirks;
  let listed: Promise<number | undefined> | undefined;
  async function askForContextSize() {
    const key = findKey(target, options);
    const server = { target, options, key, signal: AbortSignal.timeout(LOOKUP_TIMEOUT_MS) };
    // Ollama knows it only while the model is loaded, so it is asked each time.
    if (target.provider === "ollama") return loadedContextSize(server);
    listed ??= listedContextSize(server);
    return listed;
  }
  return {
    modes: target.modes,
    schemaWithTools,
    plainToolSchemas,
    contextTokens: () => askForContextSize().catch(() => undefined),
    prepare: (call) => prepare(target, options, { ...call, logprobs: call.logprobs && givesLogprobs(target, call) }),
  };
}

/** llama.cpp refuses them in a stream with tools, and a tool call has no text for them to describe. */
function givesLogprobs({ name, quirks }: Target, { tools }: ChatRequest): boolean {
  return tools.length === 0 && matches(quirks.logprobsModels, name);
}

const matches = (pattern: string | undefined, name: string) => pattern !== undefined && new RegExp(pattern).test(name);

function prepare(target: Target, options: ModelOptions, call: ChatRequest): PreparedRequest {
  const key = findKey(target, options);
  checkSupported(target, call);
  const wire = usesResponses(target, call) ? responses : chat;
  const body: Fields = { ...wire.write(target, call), ...call.settings.extra, ...withoutCutting(target, call) };
  const server = { target, options, key, signal: call.signal };
  let isOllama = target.provider === "ollama" || call.avoids(SERVER_SAMPLING);
  let foundOllama = false;

  function recogniseOllama(event: WireEvent): void {
    // Ollama is often reached by a URL alone, and is then known by its first reply.
    foundOllama ||= event.kind !== "done" && field(event.data, "system_fingerprint") === "fp_ollama";
    if (foundOllama && !isOllama && body.temperature === undefined) throw new RequestFailure("it is Ollama");
    isOllama ||= foundOllama;
  }

  return {
    async send() {
      let usage: StatedUsage = {};
      const onUsage = (stated: StatedUsage) => {
        usage = stated;
        call.onUsage({ ...stated, tier: stated.tier ?? (body.service_tier as string | undefined) });
      };
      const reader = wire.reader(target, { ...call, onUsage });
      if (isOllama) for (const [name, own] of Object.entries(await ownSampling(server))) body[name] ??= own;
      await request(server, wire.path, body, (event) => {
        recogniseOllama(event);
        reader.read(event);
      });
      call.signal?.throwIfAborted();
      const reply = reader.finish();
      if (foundOllama || (isOllama && wire === responses)) await checkOllamaReadAll(server, call, usage);
      if (call.tools.length > 0 && llamaCppServers.has(target)) await checkLlamaCppShowsTools(server);
      return reply;
    },
    refusedFeature({ status, badRequest, message }) {
      if (foundOllama && !isOllama) return SERVER_SAMPLING;
      const mayMove = wire === chat && target.api === undefined && (badRequest || status === 404);
      if (mayMove && /v1\/responses|responses api/i.test(message)) return CHAT_API;
      if (call.logprobs && (badRequest || /logprob/i.test(message))) return "logprobs";
      const unknown =
        badRequest && /unsupported|not supported|unknown|unrecogni|not permitted|unexpected/i.test(message);
      return unknown ? NEGOTIABLE.find((name) => body[name] !== undefined && message.includes(name)) : undefined;
    },
    advice: (failure) => advise(failure, target, key),
  };
}

/** Turns off the plugin that cuts a long prompt, unless the user's own list of plugins names it. */
function withoutCutting({ quirks: { cuttingPlugin: id } }: Target, { settings }: ChatRequest): Fields {
  const own = [settings.extra?.plugins ?? []].flat();
  if (!id || settings.extra?.transforms || own.some((plugin) => field(plugin, "id") === id)) return {};
  return { plugins: [...own, { id, enabled: false }] };
}

function usesResponses({ api, name, quirks }: Target, { tools, settings, avoids }: ChatRequest): boolean {
  if (api) return api === "responses";
  const reasonsWithTools = tools.length > 0 && (settings.reasoningEffort ?? "none") !== "none";
  return (
    avoids(CHAT_API) ||
    matches(quirks.responsesModels, name) ||
    (reasonsWithTools && matches(quirks.responsesToReason, name))
  );
}

function checkSupported({ id, quirks }: Target, { messages, settings }: ChatRequest): void {
  const advice = quirks.nativeApi ? ` ${quirks.nativeApi} can.` : "";
  if (quirks.ignoresReasoningEffort && settings.reasoningEffort) {
    warnOnce(`${id} cannot take settings.reasoningEffort, and ignores it.${advice}`);
  }
  const thinks = quirks.thinksByDefault && field(settings.extra?.thinking, "type") !== "disabled";
  if (thinks && settings.temperature !== undefined) {
    const fix = 'To have it followed, add { thinking: { type: "disabled" } } to settings.extra.';
    warnOnce(`${id} ignores settings.temperature while it thinks. ${fix}`);
  }
  const refuse = (what: string) =>
    new ModelError("provider_error", `${id} cannot take ${what}`, { reason: "rejected" });
  for (const part of mediaParts(messages)) {
    if (part.type === "image_url" && quirks.noGifs && part.image_url.url.startsWith("data:image/gif"))
      throw refuse("a GIF. Save it as a PNG, JPEG or WebP image.");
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
  const { HTTPS_PROXY, https_proxy, NODE_USE_ENV_PROXY } = process.env;
  if (unreachable && (HTTPS_PROXY || https_proxy) && !NODE_USE_ENV_PROXY && !isLocal(baseUrl)) {
    return `Node ignores HTTPS_PROXY. If ${address} is behind it, set NODE_USE_ENV_PROXY=1 on Node 24, or give model() a fetch.`;
  }
  if (unreachable) return `Check that a server is running at ${address}.`;
  if (status === 404) return `Check the model's name, and that ${address} is the root of an OpenAI-compatible API.`;
  if (reason !== "auth") return undefined;
  if (key) return `Check the key${keyEnv ? ` (${keyEnv})` : ""}.`;
  return `No key was sent. ${keyEnv ? `Set ${keyEnv}.` : 'Give model() an apiKey, or name a variable as "api-key-env" in providers.json.'}`;
}
