import { expect, test } from "vitest";
import { z } from "zod";
import { toForm } from "../../packages/serve/src/mcp/form.ts";

const fieldsOf = (schema, suggestion) =>
  toForm({ id: "q", name: "q", prompt: "Right?", schema: z.toJSONSchema(schema), suggestion }).requestedSchema
    .properties;

test("an MCP form is filled in with those parts of a suggestion that fit", () => {
  const Ticket = z.object({ team: z.enum(["billing", "shipping"]), days: z.int() });
  const { team, days } = fieldsOf(Ticket, { team: "shipping", days: "two" });
  expect([team.default, days.default]).toEqual(["shipping", undefined]);
  expect(fieldsOf(z.array(z.int()), [1, 2]).answer.default).toBe("[1,2]");
});
