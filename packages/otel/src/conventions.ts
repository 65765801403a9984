// Names and attributes, by OpenTelemetry's conventions for generative AI. They are plain strings, since the conventions
// are still in development and the published constants lag.

import { startsAgent, turnOf } from "@loopwright/agents/runs";
import type { EventOf, RunEvent } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { type Attributes, SpanKind } from "@opentelemetry/api";

export interface SpanFields {
  readonly attributes: Attributes;
  /** What users, models and tools wrote. It is built only when the user asked for content. */
  readonly sensitive?: () => Attributes;
}

interface SpanStart extends SpanFields {
  readonly name: string;
  readonly kind: SpanKind;
}

/** Where the conventions' name for a provider is not ours. */
const PROVIDERS = new Map([
  ["gemini", "gcp.gemini"],
  ["google", "gcp.gemini"],
  ["vertex", "gcp.vertex_ai"],
  ["mistral", "mistral_ai"],
  ["amazon-bedrock", "aws.bedrock"],
  ["bedrock", "aws.bedrock"],
  ["azure", "azure.ai.openai"],
  ["xai", "x_ai"],
]);

const json = (value: unknown) => JSON.stringify(value);

export function spanStartOf(
  event: EventOf<"run.start" | "nested.start" | "node.start" | "model.start" | "tool.start">,
): SpanStart {
  const start = specificFields(event);
  const position = {
    "loopwright.run.id": event.runId,
    "loopwright.path": [...event.path],
    "gen_ai.conversation.id": turnOf(event.runId)?.session,
  };
  return { kind: SpanKind.INTERNAL, ...start, attributes: { ...start.attributes, ...position } };
}

function specificFields(event: Parameters<typeof spanStartOf>[0]): SpanFields & { name: string; kind?: SpanKind } {
  if (event.type === "node.start") return { name: `step ${event.node}`, attributes: { "loopwright.node": event.node } };
  if (event.type === "model.start") return modelCall(event);
  if (event.type === "tool.start") {
    return {
      name: `execute_tool ${event.tool}`,
      attributes: {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": event.tool,
        // Tracing tools match this with the id in the messages of the chat spans.
        "gen_ai.tool.call.id": event.callId ?? event.id,
      },
      sensitive: () => ({ "gen_ai.tool.call.arguments": json(event.args) }),
    };
  }
  const what = startsAgent(event) ? "agent" : "workflow";
  return {
    name: `invoke_${what} ${event.workflow}`,
    attributes: {
      "gen_ai.operation.name": `invoke_${what}`,
      // The conventions now name a workflow with `agent.name` too. Dashboards built on their older name keep working.
      "gen_ai.agent.name": event.workflow,
      "gen_ai.workflow.name": what === "workflow" ? event.workflow : undefined,
      "loopwright.resumed": event.resumed,
      "loopwright.forked_from": event.type === "run.start" ? event.forkedFrom?.id : undefined,
    },
    sensitive: () => ({ "loopwright.state": json(event.state) }),
  };
}

/** A fallback's id lists several models, and its first is asked first. A model that is a plain function has no provider. */
function providerOf(id: string, host = ""): string {
  if (host.endsWith(".openai.azure.com")) return "azure.ai.openai";
  if (host.endsWith("aiplatform.googleapis.com")) return "gcp.vertex_ai";
  const [, provider = "custom"] = /^([^/|]+)\//.exec(id) ?? [];
  return PROVIDERS.get(provider) ?? provider;
}

const modelOf = (id: string) => /^[^/|]+\/([^|]+)$/.exec(id)?.[1] ?? id;

function modelCall({ model: id, purpose, host, messages, schema, settings, defaults }: EventOf<"model.start">) {
  const model = modelOf(id);
  const isChat = purpose !== "embedding";
  const operation = isChat ? "chat" : "embeddings";
  return {
    name: `${operation} ${model}`,
    kind: SpanKind.CLIENT,
    attributes: {
      "gen_ai.operation.name": operation,
      "gen_ai.provider.name": providerOf(id, host),
      "gen_ai.request.model": model,
      "gen_ai.request.temperature": settings?.temperature ?? defaults?.temperature,
      "gen_ai.request.max_tokens": settings?.maxTokens ?? defaults?.maxTokens,
      "gen_ai.request.stream": isChat || undefined,
      "gen_ai.output.type": schema && "json",
      "server.address": host,
    },
    sensitive: () => (isChat ? { "gen_ai.input.messages": json(messages.map(toParts)) } : {}),
  };
}

function mediaPart(modality: "image" | "document", uri: string) {
  const [header, mime_type] = /^data:([^;,]*)[^,]*,/.exec(uri) ?? [];
  return header
    ? { type: "blob", modality, mime_type, content: uri.slice(header.length) }
    : { type: "uri", modality, uri };
}

function toParts(message: Message) {
  const { role, content } = message;
  if (role === "tool")
    return { role, parts: [{ type: "tool_call_response", id: message.tool_call_id, response: content }] };
  const given = typeof content === "string" ? [{ type: "text", text: content } as const] : (content ?? []);
  const parts = given.map((part) => {
    if (part.type === "text") return { type: "text", content: part.text };
    return part.type === "file" ? mediaPart("document", part.file.file_data) : mediaPart("image", part.image_url.url);
  });
  const calls = role === "assistant" ? (message.tool_calls ?? []) : [];
  return { role, parts: [...parts, ...calls.map(({ id, function: call }) => ({ type: "tool_call", id, ...call }))] };
}

/** What an event adds to the span that it ends, or carries as an event of the span that it happens in. */
export function fieldsOf(event: RunEvent): SpanFields {
  switch (event.type) {
    case "model.end": {
      const { usage, message, responseModel, answeredBy } = event;
      const finish = event.finish === "tool_calls" ? "tool_call" : event.finish;
      return {
        attributes: {
          "gen_ai.provider.name": answeredBy && providerOf(answeredBy),
          "gen_ai.response.model": responseModel ?? (answeredBy && modelOf(answeredBy)),
          "gen_ai.response.finish_reasons": finish && [finish],
          "gen_ai.usage.input_tokens": usage.inputTokens,
          "gen_ai.usage.output_tokens": usage.outputTokens,
          "gen_ai.usage.cache_read.input_tokens": usage.cachedTokens,
          "gen_ai.usage.cache_write.input_tokens": usage.cacheWriteTokens,
          "gen_ai.usage.reasoning.output_tokens": usage.reasoningTokens,
          "loopwright.cost_usd": usage.costUsd,
          "loopwright.cache_hit": usage.cacheHits ? true : undefined,
        },
        sensitive: () => ({
          "gen_ai.output.messages": message && json([{ ...toParts(message), finish_reason: finish }]),
        }),
      };
    }
    case "tool.end":
      return { attributes: {}, sensitive: () => ({ "gen_ai.tool.call.result": json(event.result) }) };
    case "node.end":
      return {
        attributes: { "loopwright.next": event.next },
        sensitive: () => ({ "loopwright.changes": json(event.changes) }),
      };
    case "run.end":
    case "nested.end":
      return { attributes: {} };
    case "node.retry":
      return withFields(event, { "loopwright.attempt": event.attempt, "error.type": event.error.code });
    case "node.progress":
      return withFields(event, { "loopwright.failed": event.failed, "error.type": event.error?.code });
    case "heal":
      return withFields(event, {
        "loopwright.attempt": event.attempt,
        "loopwright.repairs": event.repairs.length,
        "loopwright.problems": event.problems.length,
      });
    case "question":
    case "answer":
      return withFields(event, { "loopwright.question.id": event.id, "loopwright.question.name": event.name });
    default:
      return withFields(event, {});
  }
}

function withFields({ type, runId, seq, time, path, scope, ...fields }: RunEvent, attributes: Attributes): SpanFields {
  return { attributes, sensitive: () => ({ "loopwright.fields": json(fields) }) };
}
