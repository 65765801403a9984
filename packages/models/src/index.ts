export { toAiSdkPrompt } from "./ai-sdk/prompt.ts";
export { type CacheGroup, cacheOnSuccess, depsForSample, type ModelCache, modelCache } from "./cache/cache.ts";
export { cacheFolder } from "./cache/folder.ts";
export { callModel, chooseModel, contextTokensOf, variantOf } from "./call.ts";
export { modelId, type ServedModel, toModel } from "./connect.ts";
export { describeEmbedder, type Embedded, embed, embedTexts } from "./embed/embed.ts";
export {
  type EmbeddingModel,
  type EmbeddingModelChoice,
  type EmbeddingModelOptions,
  embeddingModel,
  toEmbedder,
} from "./embed/model.ts";
export { fromBase64, toBase64 } from "./embed/vectors.ts";
export { type Attempt, ModelError, type ModelErrorCode, type Problem } from "./error.ts";
export type { NodeEvents } from "./events.ts";
export { retryAfterMs } from "./failure.ts";
export { fallback } from "./fallback.ts";
export {
  describePart,
  file,
  fileIn,
  filePart,
  isAttachedText,
  isOnlyASource,
  mediaParts,
  pathOfFile,
} from "./files.ts";
export { model } from "./model.ts";
export type { ModelOptions } from "./options.ts";
export { type ProviderInfo, providers } from "./providers/list.ts";
export { type CountedReply, finishedText, toReply } from "./reply.ts";
export { isSchema, listOf } from "./schema/shape.ts";
export { checkSettings } from "./settings.ts";
export { estimateTokens } from "./tokens.ts";
export type {
  AssistantMessage,
  ContentPart,
  Delta,
  Message,
  Model,
  ModelChoice,
  ModelReply,
  ModelRequest,
  ModelUsage,
  Settings,
  TokenLogprob,
  ToolCall,
} from "./types.ts";
export { cost, type Prices } from "./usage.ts";
