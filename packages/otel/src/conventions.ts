// Names and attributes, by OpenTelemetry's conventions for generative AI. They are plain strings, since the conventions
// are still in development and the published constants lag.
import { type Attributes, SpanKind } from "@opentelemetry/api";
import type { RunEvent } from "loopwright";
import type { Message } from "loopwright/nodes";

export type Heard<T> = Extract<RunEvent, { type: T }>;

export interface Marks {
  readonly attributes: Attributes;
  /** What users, models and tools wrote. It is built only when the user asked for content. */
  readonly sensitive?: () => Attributes;
}

interface Opening extends Marks {
  readonly name: string;
  readonly kind: SpanKind;
}

/** Where the conventions' name for a provider is not ours. */
const PROVIDERS = new Map([
  ["gemini", "gcp.gemini"],
  ["mistral", "mistral_ai"],
]);

const json = (value: unknown) => JSON.stringify(value);

export function openingOf(
  event: Heard<"run.start" | "nested.start" | "node.start" | "model.start" | "tool.start">,
): Opening {
  const opening = particulars(event);
  const place = { "loopwright.run.id": event.runId, "loopwright.path": [...event.path] };
  return { kind: SpanKind.INTERNAL, ...opening, attributes: { ...opening.attributes, ...place } };
}

function particulars(event: Parameters<typeof openingOf>[0]): Marks & { name: string; kind?: SpanKind } {
  if (event.type === "node.start") return { name: `step ${event.node}`, attributes: { "loopwright.node": event.node } };
  if (event.type === "model.start") return chat(event);
  if (event.type === "tool.start") {
    return {
      name: `execute_tool ${event.tool}`,
      attributes: {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": event.tool,
        "gen_ai.tool.call.id": event.id,
      },
      sensitive: () => ({ "gen_ai.tool.call.arguments": json(event.args) }),
    };
  }
  const what = isAgent(event) ? "agent" : "workflow";
  return {
    name: `invoke_${what} ${event.workflow}`,
    attributes: {
      "gen_ai.operation.name": `invoke_${what}`,
      [`gen_ai.${what}.name`]: event.workflow,
      "loopwright.resumed": event.resumed,
      "loopwright.forked_from": event.type === "run.start" ? event.forkedFrom?.id : undefined,
    },
    sensitive: () => ({ "loopwright.state": json(event.state) }),
  };
}

/** To the engine an agent is a workflow like any other, so it is known by its shape. */
function isAgent({ node, state }: Heard<"run.start" | "nested.start">): boolean {
  const shaped = Array.isArray(state.messages) && Array.isArray(state.toolCalls) && typeof state.steps === "number";
  return shaped && ["think", "act", "end"].includes(node);
}

function chat({ model: id, messages, schema, settings }: Heard<"model.start">) {
  // A fallback's id lists several models, and has no one provider.
  const [, provider, model = id] = /^([^/|]+)\/([^|]+)$/.exec(id) ?? [];
  return {
    name: `chat ${model}`,
    kind: SpanKind.CLIENT,
    attributes: {
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": provider && (PROVIDERS.get(provider) ?? provider),
      "gen_ai.request.model": model,
      "gen_ai.request.temperature": settings?.temperature,
      "gen_ai.request.max_tokens": settings?.maxTokens,
      "gen_ai.output.type": schema && "json",
    },
    sensitive: () => ({ "gen_ai.input.messages": json(messages.map(inParts)) }),
  };
}

function inParts(message: Message) {
  const { role, content } = message;
  if (role === "tool")
    return { role, parts: [{ type: "tool_call_response", id: message.tool_call_id, response: content }] };
  const said = typeof content === "string" ? [{ type: "text", text: content } as const] : (content ?? []);
  const parts = said.map((part) =>
    part.type === "text"
      ? { type: "text", content: part.text }
      : { type: "uri", modality: "image", uri: part.image_url.url },
  );
  const calls = role === "assistant" ? (message.tool_calls ?? []) : [];
  return { role, parts: [...parts, ...calls.map(({ id, function: call }) => ({ type: "tool_call", id, ...call }))] };
}

/** What an event adds to the span that it ends, or carries as an event of the span that it happens in. */
export function marksOf(event: RunEvent): Marks {
  switch (event.type) {
    case "model.end": {
      const { usage, finish, message } = event;
      return {
        attributes: {
          "gen_ai.response.finish_reasons": finish && [finish],
          "gen_ai.usage.input_tokens": usage.inputTokens,
          "gen_ai.usage.output_tokens": usage.outputTokens,
          "gen_ai.usage.cache_read.input_tokens": usage.cachedTokens,
        },
        sensitive: () => ({
          "gen_ai.output.messages": message && json([{ ...inParts(message), finish_reason: finish }]),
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

function withFields({ type, runId, seq, time, path, scope, ...fields }: RunEvent, attributes: Attributes): Marks {
  return { attributes, sensitive: () => ({ "loopwright.fields": json(fields) }) };
}
