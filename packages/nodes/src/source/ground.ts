// Grounding: every plain string and number of an answer must be found in the source.
import { type Fields, isFields, type Json, type Path, setField, show, valueAt } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import type { Answer, Rejected } from "../answer.ts";
import type { Contract } from "../contract.ts";
import { LIMITS } from "../limits.ts";
import { repair } from "../reader/repair.ts";
import { facets, hasType, isNullable, type Shape } from "../reader/shape.ts";
import { taggedBranch } from "../reader/tags.ts";
import { chooseOccurrences } from "./occurrence.ts";
import { Quote, quotesIn, withoutQuotes } from "./quote.ts";
import { occurrencesOf, type Source } from "./source.ts";

const NOT_FOUND = "This is not in the text. Copy the value exactly as the text gives it.";

/** A contract that also checks values against `source`. It leaves out what it can, and then validates the rest. */
export function groundedContract<T>(contract: Contract<T>, source: Source): Contract<Answer<T>> {
  async function validate(given: unknown) {
    const search: Search = { source, rejected: [], missing: [], keepsUnknownKeys: contract.keepsUnknownKeys };
    const quoted = ground(given, [contract.shape], [], true, search);
    chooseOccurrences(quoted, source);
    let validation = await contract.validate(withoutQuotes(quoted));
    if (!validation.ok && useModelSpelling(quoted, validation.problems)) {
      validation = await contract.validate(withoutQuotes(quoted));
    }
    const { rejected, missing } = search;
    if (validation.ok && missing.length === 0) {
      return {
        ok: true as const,
        value: { output: validation.value, quoted, rejected, unsure: listsWithCopies(quoted, []) },
      };
    }
    // What was left out may be why the rest is invalid, as when a list is now too short.
    const leftOut = rejected.map(({ path, value }) => ({ path, message: NOT_FOUND, received: show(value) }));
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

interface Search {
  readonly source: Source;
  readonly keepsUnknownKeys: boolean | undefined;
  readonly rejected: Rejected[];
  /** Values that were not found, and that nothing around them has been left out for so far. */
  readonly missing: Problem[];
}

/** Copies `value`, with a `Quote` for each value that was found. `inherited` is whether its parent's values are looked for. */
function ground(value: unknown, declared: readonly Shape[], path: Path, inherited: boolean, search: Search): unknown {
  if (value instanceof Quote) return value;
  const shapes = shapesFor(value, declared);
  const quoted = shapes.find((shape) => shape.quoted !== undefined)?.quoted ?? inherited;
  if (Array.isArray(value)) return groundList(value, shapes, path, quoted, search);
  if (isFields(value)) return groundObject(value, shapes, path, quoted, search);
  if (typeof value !== "string" && typeof value !== "number") return value;
  if (!quoted || shapes.some(({ options }) => options)) return value;
  const occurrences = occurrencesOf(value, search.source);
  if (occurrences.length > 0) return new Quote(value, occurrences);
  search.missing.push({ path, message: NOT_FOUND, received: show(value) });
  return value;
}

/** Grounds a value that may be left out. Gives `undefined` if it, or something that it cannot do without, is not found. */
function groundOrReject(
  value: unknown,
  shapes: readonly Shape[],
  path: Path,
  quoted: boolean,
  search: Search,
): unknown {
  const before = { missing: search.missing.length, rejected: search.rejected.length };
  const grounded = ground(value, shapes, path, quoted, search);
  if (search.missing.length === before.missing) return grounded;
  search.missing.length = before.missing;
  search.rejected.length = before.rejected;
  search.rejected.push({ path, value: withoutQuotes(value) as Json });
  return undefined;
}

function groundList(items: unknown[], shapes: readonly Shape[], path: Path, quoted: boolean, search: Search) {
  const grounded = items.map((item, i) => {
    const declared = shapes.flatMap((shape) => shape.tuple[i] ?? shape.items ?? []);
    // Leaving out an item of a tuple would move the later ones to the wrong positions.
    const isFixed = shapes.some(({ tuple }) => i < tuple.length);
    return (isFixed ? ground : groundOrReject)(item, declared, [...path, i], quoted, search);
  });
  return grounded.filter((item) => item !== undefined);
}

function groundObject(fields: Fields, shapes: readonly Shape[], path: Path, quoted: boolean, search: Search): Fields {
  const grounded: Fields = {};
  const stripsUnknownKeys = !search.keepsUnknownKeys && shapes.some(({ properties }) => properties.size > 0);
  for (const [key, value] of Object.entries(fields)) {
    const declared = shapes.flatMap((shape) => shape.properties.get(key) ?? shape.rest ?? []);
    const isRequired = shapes.some(({ required }) => required.has(key));
    const at = [...path, key];
    let member: unknown;
    if (declared.length === 0 && stripsUnknownKeys) member = value;
    else if (!isRequired) member = groundOrReject(value, declared, at, quoted, search);
    else if (declared.every(isNullable)) member = groundOrReject(value, declared, at, quoted, search) ?? null;
    else member = ground(value, declared, at, quoted, search);
    if (member !== undefined) setField(grounded, key, member);
  }
  for (const { required, properties } of shapes) {
    for (const key of required) {
      if (Object.hasOwn(fields, key) || properties.get(key)?.lenient) continue;
      search.missing.push({ path: [...path, key], message: "This required key is missing." });
    }
  }
  return grounded;
}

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
    // Among branches that fit, an option comes first, and a format last, since its shape takes any string.
    const preference = facets(branch).some(({ options }) => options) ? 0 : branch.quoted === false ? 0.2 : 0.1;
    return { branch, cost: 1000 * problems.length + Number(repaired !== value) + ignored + preference };
  });
  return ranked.sort((a, b) => a.cost - b.cost)[0]?.branch;
}
