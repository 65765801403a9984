// Ollama answers with no error when it has not read the whole request. If the context is too small, it drops the oldest
// messages, cuts the start of a long one, or forgets the prompt while it writes. A model with no vision never sees an
// image. Its OpenAI-compatible API cannot turn any of that off, so its own API is asked whether it happened.

import { field, tryParseJson } from "@loopwright/base";
import type { ChatRequest } from "../endpoint.ts";
import { RequestFailure } from "../failure.ts";
import { mediaParts } from "../files.ts";
import type { Target } from "../providers/target.ts";
import type { Message, ModelUsage } from "../types.ts";
import type { Server } from "./client.ts";
import { fetchJson } from "./http.ts";

/** A token is at least one byte, so a shorter exchange fits any context that is in real use, and is not checked. */
const ALWAYS_FITS = 1024;

/** The most that a chat template adds to a message, and that Ollama counts for an image. */
const TEMPLATE_TOKENS = 100;
const IMAGE_TOKENS = 768;

/** Throws a RequestFailure if Ollama answered from only a part of the request. */
export async function checkOllamaReadAll(
  server: Server,
  { messages, tools }: ChatRequest,
  { inputTokens = 0, totalTokens = 0 }: ModelUsage,
): Promise<void> {
  const { name: model } = server.target;
  if (mediaParts(messages).length > 0) {
    const capabilities = field(await fetchJson(server, "../api/show", { model }), "capabilities");
    if (Array.isArray(capabilities) && !capabilities.includes("vision")) {
      throw new RequestFailure("the model cannot take an image, and answered without seeing it", {
        reason: "rejected",
        advice: "Use a model that has the vision capability.",
      });
    }
  }

  const size = (some: readonly Message[]) => some.reduce((sum, message) => sum + mostTokens(message), 0);
  if (Math.max(totalTokens, size(messages) + JSON.stringify(tools).length) < ALWAYS_FITS) return;
  const context = await loadedContextSize(server);
  if (context !== undefined) {
    if (inputTokens >= context || totalTokens > context) throw tooLong(context);
    // Had anything been dropped, the next message would not have fitted beside what was read.
    const largest = messages.reduce((most, message) => Math.max(most, mostTokens(message)), 0);
    const system = size(messages.filter(({ role }) => role === "system"));
    if (inputTokens > 0 && inputTokens + largest + system < context) return;
  }
  // With `truncate` off, Ollama refuses a prompt that does not fit. One that fits is in its cache, so this is quick.
  const probe = {
    model,
    messages: messages.map(toNative),
    tools: tools.map((tool) => ({ type: "function", function: tool })),
    truncate: false,
    stream: false,
    options: { num_predict: 1 },
  };
  const error = field(await fetchJson(server, "../api/chat", probe), "error");
  if (error && /context (length|size)/i.test(JSON.stringify(error))) throw tooLong(context);
}

const samplings = new WeakMap<Target, Sampling>();

type Sampling = { temperature?: number; top_p?: number };

/** The model's own sampling settings. Ollama's compatible API sets both to 1 for a request that does not give them. */
export async function ownSampling(server: Server): Promise<Sampling> {
  const known = samplings.get(server.target);
  if (known) return known;
  const shown = await fetchJson(server, "../api/show", { model: server.target.name });
  if (!field(shown, "details")) return {};
  const read = (name: string, usual: number) =>
    Number(new RegExp(`^${name} +([\\d.]+)`, "m").exec(String(field(shown, "parameters")))?.[1] ?? usual);
  const sampling = { temperature: read("temperature", 0.8), top_p: read("top_p", 0.9) };
  samplings.set(server.target, sampling);
  return sampling;
}

function tooLong(context: number | undefined): RequestFailure {
  const limit = context === undefined ? "" : ` of ${context} tokens`;
  return new RequestFailure(`the prompt and its reply do not fit Ollama's context${limit}, so it cut the prompt`, {
    reason: "context",
    advice: `Start Ollama with a larger one, such as OLLAMA_CONTEXT_LENGTH=${Math.max(16_384, 2 * (context ?? 0))}, or set num_ctx in the model's Modelfile, or send less.`,
  });
}

/** The context that the model is loaded with, which is seldom the one that it was trained for. */
export async function loadedContextSize(server: Server): Promise<number | undefined> {
  const names = [server.target.name, `${server.target.name}:latest`].map((name) => name.toLowerCase());
  const loaded = [field(await fetchJson(server, "../api/ps"), "models")].flat();
  const own = loaded.find((each) => names.includes(String(field(each, "name")).toLowerCase()));
  const size = field(own, "context_length");
  return typeof size === "number" && size > 0 ? size : undefined;
}

function mostTokens(message: Message): number {
  const { images, ...rest } = toNative(message);
  return Buffer.byteLength(JSON.stringify(rest)) + TEMPLATE_TOKENS + images.length * IMAGE_TOKENS;
}

/** A message as Ollama's own API takes it. */
function toNative(message: Message) {
  const { role, content } = message;
  const parts = typeof content === "string" ? [{ type: "text", text: content } as const] : (content ?? []);
  const calls = role === "assistant" ? message.tool_calls : undefined;
  return {
    role,
    content: parts.map((part) => (part.type === "text" ? part.text : "")).join(""),
    images: parts.flatMap((part) => (part.type === "image_url" ? part.image_url.url.replace(/^data:[^,]*,/, "") : [])),
    thinking: role === "assistant" ? field(field(message.extra, "message"), "reasoning") : undefined,
    tool_calls: calls?.map((call) => ({
      function: { name: call.function.name, arguments: tryParseJson(call.function.arguments) },
    })),
  };
}
