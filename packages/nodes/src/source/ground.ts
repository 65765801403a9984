// Grounding: every string, number and date of an answer must be found in the source.
import { clip, type Fields, field, isFields, type Json, type Path, setField, show, valueAt } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import type { Answer, Doubt } from "../answer.ts";
import type { Contract } from "../contract.ts";
import { LIMITS } from "../limits.ts";
import { repair } from "../reader/repair.ts";
import { DATE, facets, hasType, isNullable, type Shape, shapeOf } from "../reader/shape.ts";
import { taggedBranch } from "../reader/tags.ts";
import { quotingDates } from "../schema/quoting.ts";
import { datesIn } from "./dates.ts";
import { chooseOccurrences } from "./occurrence.ts";
import { Quote, quotesIn, withoutQuotes } from "./quote.ts";
import { occurrencesOf, type Source } from "./source.ts";

const NOT_FOUND = "This is not in the text. Copy the value exactly as the text gives it.";
const COPIES = "Two equal items were read from one place in the text.";
/** A text seldom writes these as the schema wants them, and code does not convert them. */
const CONVERTED_FORMATS: readonly unknown[] = ["duration", "e164"];

/** A contract that also checks values against `source`. It leaves out what it can, and then validates the rest. */
export function groundedContract<T>(whole: Contract<T>, source: Source): Contract<Answer<T>> {
  const contract = source.hasOldRules ? whole : quotingDates(whole);
  async function validate(given: unknown) {
    const findings = noFindings();
    const search: Search = { ...findings, source, keepsUnknownKeys: contract.keepsUnknownKeys };
    const quoted = ground(given, [contract.shape], [], true, search);
    chooseOccurrences(quoted, source);
    let validation = await contract.validate(withoutQuotes(quoted));
    if (!validation.ok && useModelSpelling(quoted, validation.problems)) {
      validation = await contract.validate(withoutQuotes(quoted));
    }
    const { missing, ...found } = findings;
    if (validation.ok && missing.length === 0) {
      const doubts = [...found.doubts, ...listsWithCopies(quoted, []).map((path) => ({ path, reason: COPIES }))];
      return { ok: true as const, value: { ...found, output: validation.value, quoted, doubts, disputed: [] } };
    }
    // What was left out may be why the rest is invalid, as when a list is now too short.
    const leftOut = found.leftOut.map(({ path, value }) => ({ path, message: NOT_FOUND, received: show(value) }));
    const invalid = validation.ok ? [] : [...validation.problems, ...leftOut];
    const others = invalid.filter(
      ({ path }) => !missing.slice(0, LIMITS.notes).some((known) => String(known.path) === String(path)),
    );
    return { ok: false as const, problems: [...missing, ...others].slice(0, LIMITS.notes) };
  }
  return { ...contract, validate };
}

/** The lists with two equal items at one place in the source. The model may have repeated one, or the text may say "2 ×". */
function listsWithCopies(value: unknown, path: Path): Path[] {
  if (typeof value !== "object" || value === null || value instanceof Quote) return [];
  const inside = Object.entries(value).flatMap(([key, part]) =>
    listsWithCopies(part, [...path, Array.isArray(value) ? Number(key) : key]),
  );
  const placed = Array.isArray(value) ? value.filter((item) => quotesIn(item).length > 0) : [];
  const texts = placed.map((item) => JSON.stringify(item, (_, part) => (part instanceof Quote ? part.range : part)));
  return new Set(texts).size < texts.length ? [path, ...inside] : inside;
}

/** Where the schema refuses the source's spelling, as /^[A-Z]+$/ does "gb", no reply could pass unless the model's stands. */
function useModelSpelling(quoted: unknown, problems: readonly Problem[]): boolean {
  const respelt = problems
    .map(({ path }): unknown => valueAt(quoted, path))
    .filter((quote): quote is Quote => quote instanceof Quote && quote.value !== quote.written);
  for (const quote of respelt) quote.value = quote.written;
  return respelt.length > 0;
}

interface Findings extends Pick<Answer<unknown>, "leftOut" | "doubts" | "brokenItems"> {
  /** Values that were not found, and that nothing around them has been left out for so far. */
  missing: Problem[];
}

interface Search extends Findings {
  readonly source: Source;
  readonly keepsUnknownKeys: boolean | undefined;
}

const noFindings = (): Findings => ({ leftOut: [], doubts: [], brokenItems: [], missing: [] });

/** Copies `value`, with a `Quote` for each value that was found. `inherited` is whether its parent's values are looked for. */
function ground(value: unknown, declared: readonly Shape[], path: Path, inherited: boolean, search: Search): unknown {
  const { source } = search;
  const shapes = shapesFor(value, declared);
  const isSkipped = source.hasOldRules && shapes.some((shape) => shape.isFormatted);
  const quoted = shapes.find((shape) => shape.quoted !== undefined)?.quoted ?? (inherited && !isSkipped);
  const isJudgement = !quoted || shapes.some(({ options }) => options);
  // A piece of the source has found this value already, perhaps under another branch of a union.
  if (value instanceof Quote) return isJudgement ? value.value : value;
  if (Array.isArray(value)) return groundList(value, shapes, path, quoted, search);
  if (isFields(value)) return groundObject(value, shapes, path, quoted, search);
  if (isJudgement || (typeof value !== "string" && typeof value !== "number")) return value;

  const occurrences = occurrencesOf(value, shapes, source);
  const isWhole = shapes.some(({ types }) => types?.includes("integer"));
  if (occurrences.length > 0) return new Quote(value, occurrences, isWhole);
  if (shapes.some(({ schema }) => CONVERTED_FORMATS.includes(schema.format))) {
    search.doubts.push({ path: [...path], reason: `The text does not write ${show(value)} in this form.` });
  } else search.missing.push({ path, message: source.hintOn(value) ?? NOT_FOUND, received: show(value) });
  return value;
}

/**
 * Grounds a value that may be left out. Gives `undefined` if it, or something that it cannot do without, is not found.
 * `index` is the place that an item of a list gets in the output, where the items before it may have been left out.
 */
function groundOrLeaveOut(
  value: unknown,
  shapes: readonly Shape[],
  path: Path,
  quoted: boolean,
  search: Search,
  index?: number,
): unknown {
  const inner = { ...search, ...noFindings() };
  const grounded = ground(value, shapes, path, quoted, inner);
  const { missing, leftOut, doubts, brokenItems } = inner;
  if (missing.length === 0) {
    const moved = index === undefined ? [] : [...doubts, ...leftOut.flatMap(({ doubt }) => doubt ?? [])];
    for (const doubt of moved) doubt.path[path.length - 1] = index as number;
    for (const each of leftOut) search.leftOut.push(each);
    for (const each of doubts) search.doubts.push(each);
    for (const each of brokenItems) search.brokenItems.push(each);
    return grounded;
  }
  const given = withoutQuotes(value);
  const doubt: Doubt = {
    path: path.slice(0, index === undefined ? undefined : -1),
    reason: whyLeftOut(given, missing),
  };
  search.leftOut.push({ path, value: given, doubt });
  const isRealItem = index !== undefined && quotesIn(grounded).length >= missing.length;
  if (isRealItem && !search.source.hasOldRules) search.brokenItems.push(...missing.slice(0, LIMITS.notes));
  return undefined;
}

function whyLeftOut(value: Json, [first]: readonly Problem[]): string {
  const what = clip(JSON.stringify(value), 500);
  if (typeof value !== "object") return `${what} is not in the text, so it was left out.`;
  const why = first?.received ? `${first.received} is not in the text` : `it has no ${first?.path.at(-1)}`;
  return `${what} was left out, since ${why}.`;
}

function groundList(items: unknown[], shapes: readonly Shape[], path: Path, quoted: boolean, search: Search) {
  const kept: unknown[] = [];
  for (const [i, item] of items.entries()) {
    const declared = shapes.flatMap((shape) => shape.tuple[i] ?? shape.items ?? []);
    // Leaving out an item of a tuple would move the later ones to the wrong positions.
    const grounded = shapes.some(({ tuple }) => i < tuple.length)
      ? ground(item, declared, [...path, i], quoted, search)
      : groundOrLeaveOut(item, declared, [...path, i], quoted, search, kept.length);
    if (grounded !== undefined) kept.push(grounded);
  }
  return kept;
}

function groundObject(fields: Fields, shapes: readonly Shape[], path: Path, quoted: boolean, search: Search): Fields {
  const grounded: Fields = {};
  const stripsUnknownKeys = !search.keepsUnknownKeys && shapes.some(({ properties }) => properties.size > 0);
  const isRecord =
    shapes.every(({ properties }) => properties.size === 0) &&
    shapes.some(({ rest, schema }) => rest && field(schema.propertyNames, "quoted") !== false);
  for (const [key, value] of Object.entries(fields)) {
    const declared = shapes.flatMap((shape) => shape.properties.get(key) ?? shape.rest ?? []);
    const isRequired = shapes.some(({ required }) => required.has(key));
    const at = [...path, key];
    let member: unknown;
    if (declared.length === 0 && stripsUnknownKeys) member = withoutQuotes(value);
    else if (!isRequired) member = groundOrLeaveOut(value, declared, at, quoted, search);
    else if (declared.every(isNullable)) member = groundOrLeaveOut(value, declared, at, quoted, search) ?? null;
    else member = ground(value, declared, at, quoted, search);
    if (member === undefined) continue;
    setField(grounded, key, member);
    if (quoted && isRecord && !isInSource(key, search.source)) {
      search.doubts.push({ path: [...at], reason: `The key ${show(key)} is not in the text.` });
    }
  }
  for (const { required, properties } of shapes) {
    for (const key of required) {
      if (Object.hasOwn(fields, key) || properties.get(key)?.lenient) continue;
      search.missing.push({ path: [...path, key], message: "This required key is missing." });
    }
  }
  return grounded;
}

/** A model writes "Unit price" as the key unit_price or unitPrice. */
function isInSource(key: string, source: Source): boolean {
  const words = key.replace(/_|(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  const isDate = /^\d{4}-/.test(key) && source.findAll(key, [DAY]).length > 0;
  return source.hasOldRules || isDate || [key, words].some((spelling) => source.findAll(spelling, []).length > 0);
}

const DAY = shapeOf({ [DATE]: { kind: "date", takesDay: true } });

/** The declared shapes, with their parts and, of each union, the branch that the value belongs to. */
function shapesFor(value: unknown, declared: readonly Shape[]): Shape[] {
  const shapes = new Set(declared);
  for (const shape of shapes) {
    for (const part of shape.parts) shapes.add(part);
    const branch = shape.branches.length > 0 ? branchFor(withoutQuotes(value), shape) : undefined;
    if (branch) shapes.add(branch);
  }
  return [...shapes];
}

function branchFor(value: Json, union: Shape): Shape | undefined {
  const branches = union.branches.filter(({ types }) => !types || hasType(value, types));
  const only = branches.length === 1 ? branches[0] : taggedBranch(value, union);
  if (only) return only;
  const ranked = branches.map((branch) => {
    const { value: repaired, problems, ignored } = repair(value, branch);
    // Among branches that fit, an option or a date comes first, and any other format last, since it takes any string.
    const isExact = facets(branch).some(({ options, date }) => options || (date && datesIn(String(value)).length > 0));
    const preference = isExact ? 0 : branch.quoted === false || branch.isFormatted || branch.date ? 0.2 : 0.1;
    return { branch, cost: 1000 * problems.length + Number(repaired !== value) + ignored + preference };
  });
  return ranked.sort((a, b) => a.cost - b.cost)[0]?.branch;
}
