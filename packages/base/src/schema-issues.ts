// Checks a person's answer or signal against the JSON Schema that a run stored, before it is sent to that run.
import { type OutputUnit, Validator } from "@cfworker/json-schema";
import { pointerKeys } from "./pointer.ts";

export interface SchemaIssue {
  path: string[];
  message: string;
}

/** What is wrong with `value`. The run checks it again with its own schema, which may have refinements. */
export function schemaIssues(value: unknown, schema: object = {}): SchemaIssue[] {
  // A format or a pattern may mean something else to this validator than to the schema's library, so both are left out.
  const portable = JSON.stringify(schema, (key, part) =>
    (key === "format" || key === "pattern") && typeof part === "string" ? undefined : part,
  );
  let errors: OutputUnit[];
  try {
    ({ errors } = new Validator(JSON.parse(portable), "2020-12", false).validate(value));
  } catch (error) {
    // The validator puts each key that it meets into a URI.
    if (error instanceof URIError) return [{ path: [], message: "A key holds half of a surrogate pair." }];
    throw error;
  }
  // The validator lists an error before those inside it, which say more. A "false" schema's error says nothing.
  const telling = errors.filter(({ keyword }) => keyword !== "false");
  return (telling.length > 0 ? telling : errors)
    .filter(({ keywordLocation }, index, all) => !all[index + 1]?.keywordLocation.startsWith(`${keywordLocation}/`))
    .map(({ instanceLocation, error }) => ({ path: pointerKeys(instanceLocation), message: error }));
}
