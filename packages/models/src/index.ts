export { type ModelCache, modelCache } from "./cache/cache.ts";
export { type Attempt, ModelError, type Problem } from "./error.ts";
export type { NodeEvents } from "./events.ts";
export { fallback } from "./fallback.ts";
export { file } from "./files.ts";
export { model } from "./model.ts";
export type { ModelOptions } from "./options.ts";
export { type ProviderInfo, providers } from "./providers/list.ts";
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
  ToolCall,
} from "./types.ts";
export { cost, type Prices } from "./usage.ts";
