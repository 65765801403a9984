// The contract for one piece of a source. No piece has to hold a required value, but each item of a list must be whole.
import { followPointer, isFields, type JsonObject, type Path, valueAt } from "@loopwright/base";
import type { Contract } from "../contract.ts";
import type { Shape } from "../reader/shape.ts";

export function pieceContract(whole: Contract): Contract<undefined> {
  return {
    ...whole,
    json: optionalJson(whole.json, whole.json, []) as JsonObject,
    shape: optionalShape(whole.shape, new Map()),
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
function optionalJson(schema: unknown, root: JsonObject, followed: readonly string[]): unknown {
  if (!isFields(schema)) return schema;
  const { required, minItems, minProperties, oneOf, $ref, ...rest } = schema;
  if (typeof $ref === "string") {
    const target = followPointer(root, $ref);
    if (followed.includes($ref) || !isFields(target)) return schema;
    return optionalJson({ ...target, ...rest }, root, [...followed, $ref]);
  }
  const loosen = (part: unknown) => optionalJson(part, root, followed);
  // With nothing required, a value may fit several branches, which `oneOf` would forbid.
  const branches = rest.anyOf ?? oneOf;
  if (Array.isArray(branches)) rest.anyOf = branches.map(loosen);
  if (Array.isArray(rest.allOf)) rest.allOf = rest.allOf.map(loosen);
  if (isFields(rest.properties)) {
    rest.properties = Object.fromEntries(Object.entries(rest.properties).map(([key, part]) => [key, loosen(part)]));
  }
  return rest;
}

function optionalShape(shape: Shape, copies: Map<Shape, Shape>): Shape {
  const known = copies.get(shape);
  if (known) return known;
  const copy: Shape = { ...shape, required: new Set() };
  copies.set(shape, copy);
  const loosen = (part: Shape) => optionalShape(part, copies);
  copy.properties = new Map([...shape.properties].map(([key, property]) => [key, loosen(property)]));
  copy.branches = shape.branches.map(loosen);
  copy.parts = shape.parts.map(loosen);
  return copy;
}
