// Which key of a schema each header of a table stands for.

import {
  alternativesAt,
  alternativesOf,
  invalid,
  type JsonSchema,
  type Keys,
  nearestName,
  quote,
  quoteAll,
  suggest,
} from "@loopwright/base";

/** A place in a schema that a column can fill. */
export interface Field {
  readonly path: Keys;
  /** The path, with dots. */
  readonly name: string;
  readonly alternatives: readonly JsonSchema[];
  /** It, and every object around it, is required. */
  readonly isRequired: boolean;
}

export interface Fields {
  readonly all: readonly Field[];
  find(header: string): Field | undefined;
  /** A sentence that offers the name nearest to a misspelt one. */
  suggest(name: string): string;
}

/** A column, and the field that it fills. */
export interface Match {
  readonly index: number;
  readonly field: Field;
}

/** A schema may contain itself, so its paths have to end somewhere. */
const MAX_FIELDS = 5000;
const MAX_DEPTH = 8;

/** "Order ID", "order_id" and "orderId" are one name. */
export function simplify(name: string): string {
  const plain = name.normalize("NFKC").toLowerCase();
  return plain.replace(/[^\p{L}\p{M}\p{N}]/gu, "") || name.trim();
}

export const isGroup = ({ alternatives }: Field) =>
  alternatives.some((alternative) => alternative.properties) &&
  alternatives.every((alternative) => alternative.type === "object" || alternative.type === "null");

export function fieldsOf(schema: JsonSchema): Fields {
  const queue: Field[] = [{ path: [], name: "", alternatives: alternativesOf(schema, schema), isRequired: true }];
  for (const parent of queue) {
    if (queue.length > MAX_FIELDS || parent.path.length >= MAX_DEPTH) break;
    const keys = parent.alternatives.flatMap((alternative) => Object.keys(alternative.properties ?? {}));
    for (const key of new Set(keys)) {
      const path = [...parent.path, key];
      const isRequired =
        parent.isRequired && parent.alternatives.every((alternative) => alternative.required?.includes(key));
      queue.push({ path, name: path.join("."), alternatives: alternativesAt(schema, path), isRequired });
    }
  }
  const all = queue.slice(1);
  const names = all.map(({ name }) => name);
  const byName = new Map(all.toReversed().map((field) => [field.name, field]));
  const bySimpleName = new Map(all.toReversed().map((field) => [simplify(field.name), field]));
  const named = (name: string) => byName.get(name) ?? bySimpleName.get(simplify(name));

  /** A key that the schema leaves open, such as one of a `z.record`, is named with dots. */
  function findOpen(header: string): Field | undefined {
    const keys = header.split(".", MAX_DEPTH + 1).map((key) => key.trim());
    for (let length = keys.length - 1; length > 0 && keys.length <= MAX_DEPTH; length--) {
      const parent = named(keys.slice(0, length).join("."));
      if (!parent) continue;
      const path = [...parent.path, ...keys.slice(length)];
      const alternatives = parent.alternatives.some(isAnything) ? [{}] : alternativesAt(schema, path);
      return alternatives.length > 0 ? { path, name: path.join("."), alternatives, isRequired: false } : undefined;
    }
    return undefined;
  }
  return { all, find: (header) => named(header) ?? findOpen(header), suggest: (name) => suggest(name, names) };
}

const isAnything = (alternative: JsonSchema) => alternative.type === undefined && alternative.const === undefined;

/** The columns that fill a field. `chosen` is the `columns` option. */
export function matchColumns(
  file: string,
  headers: readonly string[],
  fields: Fields,
  chosen: Readonly<Record<string, string>>,
  fits: (match: Match) => boolean,
): Match[] {
  const matched = new Map<string, Match>();
  const decided = new Set<string>();
  for (const [key, header] of Object.entries(chosen)) {
    const field = fields.find(key);
    if (!field)
      throw invalid(`--column names the key ${quote(key)}, which the workflow does not take. ${fields.suggest(key)}`);
    decided.add(field.name);
    if (header === "") continue;
    const index = headers.includes(header) ? headers.indexOf(header) : headers.map(simplify).indexOf(simplify(header));
    if (index === -1) throw invalid(`${file} has no column ${quote(header)}. ${suggest(header, headers)}`);
    matched.set(field.name, { index, field });
  }

  const taken = new Set([...matched.values()].map(({ index }) => index));
  for (const [index, header] of headers.entries()) {
    // `uniqueHeaders` numbers a header that comes twice.
    const original = header.replace(/ \(\d+\)$/, "");
    const field = fields.find(headers.includes(original) ? original : header);
    if (!field || decided.has(field.name) || taken.has(index) || !fits({ index, field })) continue;
    const other = matched.get(field.name)?.index;
    if (other !== undefined) {
      const problem = `${file} has two columns for ${quote(field.name)}: ${quote(headers[other] as string)} and ${quote(header)}.`;
      throw invalid(`${problem} Choose one, as in --column ${field.name}=${quote(header)}.`);
    }
    matched.set(field.name, { index, field });
  }
  // An object is filled before its keys, and the input's keys come in the schema's order, whatever the columns' order.
  const rank = (field: Field) => fields.all.indexOf(field);
  return [...matched.values()].sort(({ field: a }, { field: b }) => a.path.length - b.path.length || rank(a) - rank(b));
}

/** The required fields that have no column. A column for `author` fills `author.name` too, and the other way round. */
export function missingFields(fields: Fields, filled: readonly { field: Field }[]): Field[] {
  const isFilled = ({ path }: Field) =>
    filled.some(({ field }) => field.path.slice(0, path.length).every((key, depth) => key === path[depth]));
  const hasRequiredKeys = ({ alternatives }: Field) =>
    alternatives.length === 1 && Boolean(alternatives[0]?.required?.length);
  return fields.all.filter((field) => field.isRequired && !hasRequiredKeys(field) && !isFilled(field));
}

export function missingColumn(file: string, { name }: Field, unused: readonly string[]): Error {
  if (unused.length === 0) return invalid(`${file} has no column for ${quote(name)}. Add one with that header.`);
  const header =
    unused.find((other) => simplify(other).includes(simplify(name))) ?? nearestName(name, unused, Infinity) ?? "";
  const problem = `${file} has no column for ${quote(name)}. The nearest header is ${quote(header)}.`;
  const others = unused.filter((other) => other !== header);
  const rest = others.length > 0 ? ` The others are ${quoteAll(others)}.` : "";
  return invalid(`${problem} To use it, add --column ${name}=${quote(header)}.${rest}`);
}
