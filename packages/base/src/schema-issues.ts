// Checks a value against a schema that we have only as JSON Schema, such as the one that a run stored for its question.
import { dereference, type OutputUnit, type SchemaDraft, validate } from "@cfworker/json-schema";
import { editSchema } from "./json-schema.ts";
import type { Path } from "./paths.ts";
import { pointerKeys } from "./pointer.ts";

export interface SchemaIssue {
  path: Path;
  message: string;
}

/** What is wrong with an answer or a signal. The run checks it again with its own schema, which may have refinements. */
export function schemaIssues(value: unknown, schema: object = {}): SchemaIssue[] {
  // A pattern has lost its flags on the way to JSON Schema, so it is left to the run.
  return validatorOf(editSchema(schema, (part) => delete part.pattern))(value);
}

export function validatorOf(schema: object, draft: SchemaDraft = "2020-12"): (value: unknown) => SchemaIssue[] {
  const portable = editSchema(schema, (part) => {
    // OpenAPI's way to allow null.
    if (part.nullable === true && typeof part.type === "string") part.type = [part.type, "null"];
    // A format is only a note, and its author may accept more than it says: a "date-time" with no zone, say.
    delete part.format;
  });
  const root = structuredClone(portable);
  const lookup = dereference(root);
  // A reference to another document is never fetched, so it allows anything.
  for (const part of Object.values(lookup)) {
    if (typeof part === "object" && part.__absolute_ref__ && !(part.__absolute_ref__ in lookup)) delete part.$ref;
  }
  return (value) => {
    try {
      return issuesOf(validate(value, root, draft, lookup, false).errors.slice(0, MOST_ERRORS));
    } catch (error) {
      // The validator puts each key that it meets into a URI.
      if (error instanceof URIError) return [{ path: [], message: "A key holds half of a surrogate pair." }];
      throw error;
    }
  };
}

const MOST_ERRORS = 500;

function issuesOf(errors: readonly OutputUnit[]): SchemaIssue[] {
  const inside = (place: string) => errors.filter(({ instanceLocation }) => `${instanceLocation}/`.startsWith(place));
  const telling = errors.filter(({ keyword, keywordLocation }, index) => {
    const next = errors[index + 1];
    // The validator also calls a declared key additional when its value is wrong.
    if (keyword === "additionalProperties") return inside(`${next?.instanceLocation}/`).every(isFalse);
    // An error is listed before those inside it, which say more.
    return keyword !== "false" && (!next?.keywordLocation.startsWith(`${keywordLocation}/`) || isFalse(next));
  });
  return (telling.length > 0 ? telling : errors).map(({ instanceLocation, error }) => ({
    path: pointerKeys(instanceLocation).map((key) => (/^\d+$/.test(key) ? Number(key) : key)),
    message: error,
  }));
}

/** The error of the schema `false` says nothing. */
const isFalse = ({ keyword }: OutputUnit) => keyword === "false";
