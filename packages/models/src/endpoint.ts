// What send.ts needs from a way to reach a model. wire/endpoint.ts is the one for OpenAI-compatible servers, and
// ai-sdk/endpoint.ts the one for AI SDK models.
import type { RequestFailure } from "./failure.ts";
import type { StatedUsage } from "./prices.ts";
import type { Sendable } from "./retry.ts";
import type { Format, SchemaSupport } from "./schema/format.ts";
import type { Delta, Message, ModelReply, ModelRequest, Settings } from "./types.ts";

/** What one request asks for. */
export interface ChatRequest {
  messages: readonly Message[];
  tools: NonNullable<ModelRequest["tools"]>;
  settings: Settings;
  /** The request's own schema. `format` says whether the model is held to it, and in which form. */
  schema: ModelRequest["schema"];
  format: Format;
  /** Whether the caller wants the reply's `logprobs`. */
  logprobs: boolean;
  /** Whether the server has refused a feature, such as a field of the body. */
  avoids: (feature: string) => boolean;
  signal: AbortSignal | undefined;
  onDelta: (delta: Delta) => void;
  /** Hears the token counts of this request, each time that the server states them. */
  onUsage: (usage: StatedUsage) => void;
  /** For an endpoint that has a queue of its own. */
  budget: ModelRequest["budget"];
  onDownload: ModelRequest["onDownload"];
}

export interface PreparedRequest extends Pick<Sendable<ModelReply>, "send" | "advice"> {
  /** The feature of this request that a failure names, if a request can do without it. */
  refusedFeature?(failure: RequestFailure): string | undefined;
}

export interface Endpoint extends SchemaSupport {
  /** It drops `$ref`, `const` and `oneOf` from a tool's schema. */
  plainToolSchemas?: boolean | undefined;
  /** The size of the model's context, if the server says. */
  contextTokens?(): Promise<number | undefined>;
  /** Throws a ModelError for a request that cannot be sent at all, such as one with no key. */
  prepare(call: ChatRequest): PreparedRequest;
}
