// The contract for one piece of a source. No piece has to hold a required value, but each item of a list must be whole.
import { type JsonObject, mapSubschemas, type Path, valueAt, withRefInPlace } from "@loopwright/base";
import type { Contract } from "../contract.ts";
import { shapeOf } from "../reader/shape.ts";

export function pieceContract(whole: Contract): Contract<undefined> {
  return {
    ...whole,
    json: withOptionalKeys(whole.json, whole.json),
    shape: shapeOf(withOptionalKeys(whole.shape.schema, whole.shape.schema)),
    async validate(value) {
      const validation = await whole.validate(value);
      const problems = validation.ok ? [] : validation.problems.filter(({ path }) => isWithinPiece(value, path));
      return problems.length > 0 ? { ok: false, problems } : { ok: true, value: undefined };
    },
  };
}

/** A problem with a list item or a single value is this piece's. Any other may go away once the pieces are joined. */
function isWithinPiece(value: unknown, path: Path): boolean {
  const type = typeof valueAt(value, path);
  return path.some((step) => typeof step === "number") || (type !== "undefined" && type !== "object");
}

/** `followed` holds the references around this schema, so that a recursive one is written out only once. */
function withOptionalKeys(schema: JsonObject, root: JsonObject, followed: readonly string[] = []): JsonObject {
  const { required, minItems, minProperties, oneOf, $ref, ...rest } = schema;
  if (typeof $ref === "string") {
    return followed.includes($ref) ? schema : withOptionalKeys(withRefInPlace(schema, root), root, [...followed, $ref]);
  }
  // With nothing required, a value may fit several branches, which `oneOf` would forbid.
  return mapSubschemas({ ...rest, ...(oneOf && { anyOf: oneOf }) }, (inner, keyword) =>
    ["properties", "anyOf", "allOf"].includes(keyword) ? withOptionalKeys(inner, root, followed) : inner,
  );
}
