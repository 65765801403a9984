// What a caller sees of a question, and the check of what a caller sends against a JSON Schema.
import { type JsonObject, schemaIssues } from "@loopwright/base";
import type { Question } from "@loopwright/engine";

export type PublicQuestion = Pick<Question, "id" | "name" | "prompt" | "data" | "suggestion" | "schema" | "until">;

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
  const { id, name, prompt, data, suggestion, schema, until } = question;
  return { id, name, prompt, data, suggestion, schema: isApproval(question) ? APPROVAL_SCHEMA : schema, until };
}

/** Whether yes and no are both answers to it. */
export const isYesOrNo = (question: PublicQuestion) => isApproval(question) || question.schema.type === "boolean";

/** The first thing that is wrong with `value`, if anything. */
export function problemWith(value: unknown, schema: object): string | undefined {
  const [issue] = schemaIssues(value, schema);
  return issue && `${issue.path.length > 0 ? `${issue.path.join(".")}: ` : ""}${issue.message}`.slice(0, 300);
}
