// Picks the strongest schema mode that the provider has, has not refused, and can express the schema in.
import { createHash } from "node:crypto";
import type { JsonObject } from "@loopwright/base";
import type { RequestFailure } from "../failure.ts";
import { forRewrittenJson, withinValues } from "../logprobs.ts";
import type { SchemaMode } from "../providers/builtin.ts";
import type { Message, ModelReply, ModelRequest } from "../types.ts";
import { forGrammar } from "./grammar.ts";
import { restore } from "./restore.ts";
import { Inexpressible, isSchema, listOf, toShapes } from "./shape.ts";
import { toStrict } from "./strict.ts";

export interface SchemaSupport {
  /** The schema modes to try, in order. The last is "prompt". */
  modes: readonly SchemaMode[];
  /** Whether one request may have both a schema and tools. */
  schemaWithTools?: boolean | undefined;
  /** Whether a token's probability is among the tokens that the schema allows. */
  logprobsFollowSchema?: boolean | undefined;
}

export interface Format {
  mode: SchemaMode;
  /** What to send as `json_schema`, in the modes that have one. */
  schema?: { name: string; schema: JsonObject; strict: boolean };
  /** The request's messages, with any note that the mode needs. */
  messages: readonly Message[];
  /** Gives a reply the form that the request's own schema describes. */
  restore: (reply: ModelReply) => ModelReply;
  /** The feature to do without, if this format may have caused the failure. */
  refusedFeature: (failure: RequestFailure) => string | undefined;
}

type Adapted = Pick<Format, "schema"> & { notes?: string[]; restore?: (text: string) => string };

/** Words with which a server refuses one schema, though it has the mode. */
const ABOUT_THE_SCHEMA =
  /invalid (json )?schema|schema (conversion|validation|is|must)|grammar|keyword|nesting|too (many|complex|deep)/i;

export function chooseFormat(
  support: SchemaSupport,
  request: ModelRequest,
  avoids: (feature: string) => boolean,
): Format {
  const { schema, messages } = request;
  const withTools = Boolean(request.tools?.length);
  const plain: Format = { mode: "prompt", messages, restore: (reply) => reply, refusedFeature: () => undefined };
  if (!schema || (withTools && !support.schemaWithTools)) return plain;

  const digest = createHash("sha256").update(JSON.stringify(schema)).digest("base64");
  for (const mode of support.modes) {
    const anySchema = withTools ? `${mode} with tools` : mode;
    const thisSchema = `${mode} ${digest}`;
    const adapted = ![mode, anySchema, thisSchema].some(avoids) && adapt(mode, schema, messages);
    if (!adapted) continue;
    return {
      mode,
      schema: adapted.schema,
      messages: withNote(messages, adapted.notes?.join(" ")),
      restore({ logprobs: given, ...rest }) {
        const reply = {
          ...rest,
          ...(given && (support.logprobsFollowSchema ? { logprobs: given } : withinValues(given))),
        };
        const { content } = reply.message;
        if (!content || reply.finish !== "stop" || !adapted.restore) return reply;
        const restored = adapted.restore(content);
        const logprobs = reply.logprobs && restored !== content && forRewrittenJson(reply.logprobs, restored);
        return { ...reply, message: { ...reply.message, content: restored }, ...(logprobs && { logprobs }) };
      },
      refusedFeature: (failure) =>
        failure.badRequest ? (ABOUT_THE_SCHEMA.test(failure.message) ? thisSchema : anySchema) : undefined,
    };
  }
  return plain;
}

function adapt(mode: SchemaMode, schema: JsonObject, messages: readonly Message[]): Adapted | undefined {
  if (mode === "prompt") return undefined;
  if (mode === "schema") return { schema: { name: "answer", schema: forGrammar(schema), strict: false } };
  if (mode === "json") {
    // This mode can only give an object, and is refused unless the word is in the messages.
    const saysJson = messages.some(({ content }) => typeof content === "string" && /json/i.test(content));
    return onlyObjects(schema) ? { notes: saysJson ? [] : ["Reply with JSON."] } : undefined;
  }
  try {
    const shapes = toShapes(schema);
    const { schema: strict, notes } = toStrict(shapes);
    // No notes means that the strict form is the same, so the answer needs no mapping back.
    const back = notes.length > 0 ? (text: string) => restore(text, shapes) : undefined;
    return { schema: { name: "answer", schema: strict, strict: true }, notes, restore: back };
  } catch (error) {
    if (error instanceof Inexpressible) return undefined;
    throw error;
  }
}

function onlyObjects(schema: unknown): boolean {
  if (!isSchema(schema)) return false;
  return (
    schema.type === "object" || (listOf(schema.anyOf ?? schema.oneOf ?? schema.allOf)?.every(onlyObjects) ?? false)
  );
}

/** Many chat templates allow one system message only, and only at the start. */
function withNote(messages: readonly Message[], note: string | undefined): readonly Message[] {
  if (!note) return messages;
  const [first, ...rest] = messages;
  if (first?.role !== "system") return [{ role: "system", content: note }, ...messages];
  return [{ role: "system", content: `${first.content}\n\n${note}` }, ...rest];
}
