// Whether a run gave the value that a case expects.
import { isEqual, isObject, type Json } from "@loopwright/base";
import { toText } from "@loopwright/documents";

interface Options {
  /** The expected value was read from a cell, which trims text and evens out its line breaks, accents and digits. */
  readonly isFromCell: boolean;
  /** No schema said how to read it, as for an agent's output. So the cell 42 may stand for the text "42". */
  readonly isUntyped: boolean;
}

const INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

export function isExpected(wanted: Json, found: Json, { isFromCell, isUntyped }: Options): boolean {
  const [a, b] = isFromCell ? [asCell(wanted), asCell(found)] : [wanted, found];
  return isEqual(a, b) || (isUntyped && typeof a !== "object" && String(a) === b);
}

/** The value as it would be read from a cell that held it. */
function asCell(value: Json): Json {
  if (Array.isArray(value)) return value.map(asCell);
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, asCell(part)]));
  if (typeof value === "number") return Number(toText(value));
  if (typeof value !== "string") return value;
  return (INSTANT.test(value) && new Date(value).toJSON()) || toText(value);
}
