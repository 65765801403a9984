// Reaches a model that runs in this process, on node-llama-cpp.

import { checkOptions } from "@loopwright/base";
import type { LlamaGrammarEvaluationState, LlamaModel } from "node-llama-cpp";
import type { ChatRequest, Endpoint } from "../endpoint.ts";
import { describeMedia } from "../files.ts";
import type { LocalOptions } from "../options.ts";
import { modesFrom } from "../providers/builtin.ts";
import type { ModelReply } from "../types.ts";
import { type PromptTokenizer, promptTokenizer } from "./control-tokens.ts";
import { failure } from "./failure.ts";
import { answerGrammar, callGrammar } from "./grammar/convert.ts";
import { importLibrary, loadLlama, loadModel } from "./llama.ts";
import { replyBuilder } from "./reply.ts";
import type { Sampling } from "./sample.ts";
import { type ChatTemplate, chatTemplate, endsInThought } from "./template.ts";
import { restoreThreads } from "./threads.ts";
import { type Progress, weightsOf } from "./weights/index.ts";
import { write } from "./write.ts";

/** A context takes memory whether or not it is used, and a processor needs minutes to read a longer one. */
const DEFAULT_CONTEXT_TOKENS = 8192;

/** What `settings.extra` may hold. node-llama-cpp would ignore a name that it does not know. */
const SAMPLING_OPTIONS = ["seed", "topK", "topP", "minP"];

export function localEndpoint(name: string, options: LocalOptions): Endpoint {
  return {
    modes: modesFrom(options.schemaMode, ["schema"]),
    logprobsFollowSchema: true,
    // A model's own size may be smaller, but is known only once it is loaded. A refusal then states it.
    contextTokens: async () => DEFAULT_CONTEXT_TOKENS,
    prepare(call) {
      checkOptions("settings.extra of a local model", call.settings.extra, SAMPLING_OPTIONS);
      return { send: () => answer(name, options, call) };
    },
  };
}

async function answer(name: string, options: LocalOptions, call: ChatRequest): Promise<ModelReply> {
  const { settings, signal } = call;
  const media = describeMedia(call.messages);
  if (media.length > 0)
    throw failure(`a local model reads only text, and the request holds ${media.join(" and ")}`, {
      reason: "rejected",
    });

  await loadLlama();
  const onProgress = (progress: Progress) => call.onDownload?.({ model: `local/${name}`, ...progress });
  const model = await loadModel(await weightsOf(name, { signal, onProgress }));
  const { tokenizer, template } = chatOf(model);
  const size = contextSizeOf(model, options);
  const thinking = settings.reasoningEffort !== undefined && settings.reasoningEffort !== "none";
  const text = orFailure("its chat template refuses the conversation", () =>
    template.write(call.messages, call.tools, thinking),
  );
  const prompt = tokenizer.tokenize(text);
  const room = size - prompt.length;
  if (room < 1) {
    const raise =
      size < model.trainContextSize ? `, or raise contextTokens in model(), up to ${model.trainContextSize}` : "";
    const message = `the prompt has ${prompt.length} tokens, and the context holds ${size}`;
    throw failure(message, { reason: "context", advice: `Send less${raise}.` });
  }

  const reply = replyBuilder(call, endsInThought(text));
  const grammar = await grammarFor(model, template, call, reply.answer);
  // At the end of the context, the library would forget the start of the prompt and go on.
  const maxTokens = Math.min(room, settings.maxTokens ?? room);
  return write(model, { prompt, size, maxTokens, grammar, reply }, call).finally(() => restoreThreads(model.llama));
}

function contextSizeOf({ trainContextSize }: LlamaModel, { contextTokens }: LocalOptions): number {
  if (contextTokens === undefined) return Math.min(DEFAULT_CONTEXT_TOKENS, trainContextSize);
  if (contextTokens <= trainContextSize) return contextTokens;
  throw failure(`contextTokens is ${contextTokens}, but the model was trained on at most ${trainContextSize}`);
}

function orFailure<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw failure(`${what}: ${(cause as Error).message}`, { cause });
  }
}

const chats = new WeakMap<LlamaModel, { tokenizer: PromptTokenizer; template: ChatTemplate }>();

function chatOf(model: LlamaModel) {
  const known = chats.get(model);
  if (known) return known;
  const source = model.fileInfo.metadata.tokenizer.chat_template;
  if (!source)
    throw failure("it is not a chat model: its file has no chat template", { advice: 'Name an "Instruct" model.' });
  const tokenizer = promptTokenizer(model);
  const tokens = { bos_token: model.tokens.bosString ?? "", eos_token: model.tokens.eosString ?? "" };
  const template = orFailure("its chat template cannot be read", () => chatTemplate(source, tokens, tokenizer.asText));
  chats.set(model, { tokenizer, template });
  return { tokenizer, template };
}

/** A schema's grammar holds from the start of the answer. That of the tools holds once the model has opened a call. */
async function grammarFor(
  model: LlamaModel,
  template: ChatTemplate,
  { format, schema: given, tools }: ChatRequest,
  answerSoFar: () => string | undefined,
): Promise<Sampling["grammar"]> {
  const schema = format.mode === "prompt" ? undefined : given;
  if (!schema && (tools.length === 0 || !template.callsAreJson)) return () => undefined;
  const grammar = await model.llama.createGrammar({ grammar: schema ? answerGrammar(schema) : callGrammar(tools) });
  const { LlamaGrammarEvaluationState } = await importLibrary();
  let state: LlamaGrammarEvaluationState | undefined;
  return () => {
    const answer = answerSoFar()?.trimEnd();
    if (schema ? answer !== undefined : answer?.endsWith("<tool_call>"))
      state ??= new LlamaGrammarEvaluationState({ model, grammar });
    return state;
  };
}
