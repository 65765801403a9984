// A question as an MCP elicitation, and the filled form as its answer. A form has only flat fields of simple types.

import { isFields, type JsonObject, schemaIssues, tryParseJson, valueAt } from "@loopwright/base";
import type { ElicitRequestFormParams, ElicitResult } from "@modelcontextprotocol/server";
import { isYesOrNo, type PublicQuestion } from "../questions.ts";

type Schema = Readonly<Record<string, unknown>>;

const FORMATS = ["email", "uri", "date", "date-time"];
const KEYWORDS = ["type", "title", "description", "default", "enum", "minLength", "maxLength", "minimum", "maximum"];

/** The form field for this schema, if it is simple enough to have one. */
function toField(schema: unknown, suggested: unknown): object | undefined {
  if (!isFields(schema)) return undefined;
  const kept = Object.entries(schema).filter(
    ([key, value]) => KEYWORDS.includes(key) || (key === "format" && FORMATS.includes(String(value))),
  );
  // A client refuses a whole form in which a default is not of its field's type.
  const fits =
    suggested !== undefined &&
    schemaIssues(suggested, Object.fromEntries([...kept, ["items", schema.items ?? {}]])).length === 0;
  const field = { ...Object.fromEntries(kept), ...(fits && { default: suggested }) };
  if (schema.type === "string") return field;
  if (["number", "integer", "boolean"].includes(schema.type as string)) return { ...field, enum: undefined };
  const { type, enum: choices } = Object(schema.items) as Schema;
  return schema.type === "array" && type === "string" && choices
    ? { ...field, items: { type, enum: choices } }
    : undefined;
}

/** A form has a field for each of an object's keys, one field for a simple value, or else a field for JSON text. */
function layoutOf(question: PublicQuestion): { kind: "object" | "value" | "json"; fields: Record<string, unknown> } {
  const { schema, suggestion } = question;
  const single = toField(isYesOrNo(question) ? { type: "boolean", title: "Yes" } : schema, suggestion);
  if (single) return { kind: "value", fields: { answer: single } };
  const fields = Object.entries((schema.properties ?? {}) as JsonObject).map(([key, part]) => [
    key,
    toField(part, valueAt(suggestion, [key])),
  ]);
  if (fields.length > 0 && fields.every(([, field]) => field))
    return { kind: "object", fields: Object.fromEntries(fields) };
  const description = `JSON that fits this schema: ${JSON.stringify(schema)}`;
  return { kind: "json", fields: { answer: toField({ type: "string", description }, JSON.stringify(suggestion)) } };
}

/** `problem` is what was wrong with the last answer. */
export function toForm(question: PublicQuestion, problem: string | undefined): ElicitRequestFormParams {
  const { prompt, data, schema } = question;
  const { kind, fields } = layoutOf(question);
  const required = kind === "object" ? (schema.required ?? []) : ["answer"];
  return {
    message: [problem, prompt, data !== undefined && JSON.stringify(data, null, 2)].filter(Boolean).join("\n\n"),
    requestedSchema: { type: "object", properties: fields, required } as ElicitRequestFormParams["requestedSchema"],
  };
}

/** Undefined leaves the question open: the person closed the form, or declined a question that is not yes or no. */
export function toAnswer(question: PublicQuestion, response: unknown): unknown {
  const { action, content = {} } = Object(response) as Partial<ElicitResult>;
  if (action === "decline" && isYesOrNo(question)) return false;
  if (action !== "accept") return undefined;
  const { kind } = layoutOf(question);
  if (kind === "object") return content;
  if (kind === "value") return content?.answer;
  const json = tryParseJson(String(content?.answer));
  // The question's schema judges anything else as text.
  return json === undefined ? content?.answer : json;
}
