// What a caller sees of a question, and the check of what a caller sends against a JSON Schema.
import type { OutputUnit } from "@cfworker/json-schema";
import type { JsonObject, Question } from "loopwright";

export type PublicQuestion = Pick<Question, "id" | "name" | "prompt" | "data" | "schema" | "until">;

/** The agent's own schema also lets an approver replace the call's arguments, which a caller may not. */
const APPROVAL_SCHEMA: JsonObject = {
  anyOf: [
    { type: "boolean" },
    {
      type: "object",
      properties: { allowed: { const: false }, reason: { type: "string" } },
      required: ["allowed"],
      additionalProperties: false,
    },
  ],
};

/** Whether an agent is asking if a tool call may run. A question stored by 0.1.0 has no `callId` to tell by. */
export function isApproval({ name, data }: Pick<Question, "name" | "data">): boolean {
  return name === "approve" && ["tool", "args", "destructive"].every((key) => Object.hasOwn(Object(data), key));
}

export function publicQuestion(question: Question): PublicQuestion {
  const { id, name, prompt, data, schema, until } = question;
  return { id, name, prompt, data, schema: isApproval(question) ? APPROVAL_SCHEMA : schema, until };
}

/** Whether yes and no are both answers to it. */
export const isYesOrNo = (question: PublicQuestion) => isApproval(question) || question.schema.type === "boolean";

/** What is wrong with `value`, if anything. The run checks it again with its own schema, which may have refinements. */
export async function problemWith(value: unknown, schema: object): Promise<string | undefined> {
  const { Validator } = await import("@cfworker/json-schema");
  // A format or a pattern may mean something else to this validator than to the schema's library, so both are left out.
  const portable = JSON.stringify(schema, (key, part) =>
    (key === "format" || key === "pattern") && typeof part === "string" ? undefined : part,
  );
  let errors: OutputUnit[];
  try {
    ({ errors } = new Validator(JSON.parse(portable), "2020-12").validate(value));
  } catch (error) {
    // The validator puts each key that it meets into a URI.
    if (error instanceof URIError) return "A key holds half of a surrogate pair.";
    throw error;
  }
  const error = errors.findLast(({ keyword }) => keyword !== "false");
  if (!error) return errors[0]?.error;
  const path = decodeURI(error.instanceLocation).slice(2).replaceAll("/", ".");
  return `${path && `${path}: `}${error.error}`.slice(0, 300);
}
