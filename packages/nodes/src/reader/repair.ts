// Repairs a parsed value so that it fits a shape, where there is only one way to. Values are copied only where they change, so
// `repaired === value` says that nothing was repaired.
//
// A wrong type is reported here, and not left to the validator, because `z.coerce` would read "" as 0 and "no" as true.

import { type Fields, isFields, type Path, sameJson, setField, show } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { showPlace } from "../place.ts";
import { extendsName, foldKey, lookalike } from "./names.ts";
import { decodeString, optionsLike } from "./scalars.ts";
import { allowsNull, declaredKeys, describe, facets, hasType, type Shape } from "./shape.ts";
import { taggedBranch, tagOf } from "./tags.ts";

export interface Repaired {
  value: unknown;
  repairs: string[];
  problems: Problem[];
  /** How many keys the schema has no place for. */
  ignored: number;
}

interface Progress extends Repaired {
  readonly path: Path;
  /** Each union's result for each list or object. Without it, recursive unions take exponential time. */
  readonly unionResults: Map<Shape, Map<unknown, Repaired>>;
  /** The values that came out of strings, which the parser could not count. */
  readonly decoded: { values: number };
}

/** Keys that another part of an intersection declares. */
type Shared = ReadonlySet<string> | undefined;

const MISSING = "This required key is missing.";
const WRONG_CONSTANT = "This is not the required value.";

export function repair(value: unknown, shape: Shape): Repaired {
  const decoded = { values: 0 };
  const repaired = tryShape(value, shape, { path: [], unionResults: new Map(), decoded }, undefined);
  return decoded.values > LIMITS.values ? { ...repaired, problems: [{ path: [], message: TOO_LARGE }] } : repaired;
}

function tryShape(value: unknown, shape: Shape, outer: Omit<Progress, keyof Repaired>, shared: Shared): Repaired {
  const { path, unionResults, decoded } = outer;
  const progress: Progress = { value, repairs: [], problems: [], ignored: 0, path, unionResults, decoded };
  progress.value = repairValue(value, shape, progress, shared);
  return progress;
}

function repairValue(given: unknown, shape: Shape, progress: Progress, sharedAbove?: Shared): unknown {
  if (progress.problems.length >= LIMITS.notes) return given;
  const known = progress.problems.length;
  let value = repairType(given, shape, progress);
  if (progress.problems.length === known) value = repairOption(value, shape, progress);
  if (progress.problems.length === known) {
    const declaringParts = shape.parts.length + Math.sign(shape.branches.length) + Math.sign(shape.properties.size);
    const shared = sharedAbove ?? (declaringParts > 1 ? declaredKeys(shape) : undefined);
    if (Array.isArray(value)) value = repairList(value, shape, progress);
    else if (isFields(value)) value = repairObject(value, shape, progress, shared);
    for (const part of shape.parts) value = repairValue(value, part, progress, shared);
    if (shape.branches.length > 0) value = repairUnion(value, shape, progress, shared);
  }
  if (shape.lenient && progress.problems[known]?.path.length === progress.path.length) progress.problems.length = known;
  return value;
}

function repairType(value: unknown, shape: Shape, progress: Progress): unknown {
  const { types, format } = shape;
  if (format && typeof value === "string" && !format.pattern.test(value)) return mismatch(value, shape, progress);
  if (!types || hasType(value, types)) return value;
  const decoded =
    typeof value === "string" && progress.path.length < LIMITS.depth
      ? decodeString(value, progress.decoded)
      : undefined;
  if (!decoded || !hasType(decoded.value, types)) return mismatch(value, shape, progress);
  addRepair(progress, () => `read the string as ${decoded.as}`);
  return decoded.value;
}

function repairOption(value: unknown, shape: Shape, progress: Progress): unknown {
  const { options } = shape;
  if (!options || options.some((option) => sameJson(option, value))) return value;
  if (typeof value !== "string") return mismatch(value, shape, progress);
  const [option, second] = optionsLike(value, options);
  if (option === undefined || second !== undefined) return mismatch(value, shape, progress);
  addRepair(progress, () => `read ${show(value)} as ${show(option)}`);
  return option;
}

function repairList(items: unknown[], shape: Shape, progress: Progress): unknown[] {
  if (!shape.items && shape.tuple.length === 0) return items;
  let repaired = items;
  for (let i = 0; i < items.length && progress.problems.length < LIMITS.notes; i++) {
    const item = repairMember(i, items[i], shape.tuple[i] ?? shape.items, progress);
    if (item === items[i]) continue;
    if (repaired === items) repaired = [...items];
    repaired[i] = item;
  }
  return repaired;
}

function repairMember(step: string | number, value: unknown, shape: Shape | undefined, progress: Progress): unknown {
  if (!shape) return value;
  progress.path.push(step);
  const repaired = repairValue(value, shape, progress);
  progress.path.pop();
  return repaired;
}

function repairObject(given: Fields, shape: Shape, progress: Progress, shared: Shared): Fields {
  if (shape.properties.size === 0 && !shape.rest) return given;
  const fields = renameKeys(given, shape, progress, shared);
  let repaired = fields;
  const unknown: string[] = [];
  const keys = Object.keys(fields);
  for (const key of keys) {
    const property = shape.properties.get(key);
    if (fields[key] === null && property && !shape.required.has(key) && !allowsNull(property)) {
      addRepair(progress, () => "read null as absent", key);
      if (repaired === given) repaired = { ...given };
      delete repaired[key];
      continue;
    }
    if (!property && !shared?.has(key)) unknown.push(key);
    // zod leaves this key out of its result silently.
    if (key === "__proto__" && (property || shape.rest)) addProblem(progress, "This key cannot be used.", key);
    const value = repairMember(key, fields[key], property ?? shape.rest, progress);
    if (value === fields[key]) continue;
    if (repaired === given) repaired = { ...given };
    setField(repaired, key, value);
  }
  if (!shape.rest) progress.ignored += unknown.length;
  reportMissing(repaired, unknown, shape, progress);
  // Otherwise {"error": "rate limited"} would pass for an object whose keys are all optional.
  if (!shape.rest && shape.required.size === 0 && keys.length > 0 && unknown.length === keys.length) {
    const expected = [...shape.properties.keys()].map(show).join(", ");
    addProblem(progress, "None of these keys is in the schema.", undefined, { expected, received: show(unknown) });
  }
  return repaired;
}

/** Gives keys the schema's own spelling, where they differ from it only in case or separators. */
function renameKeys(fields: Fields, shape: Shape, progress: Progress, shared: Shared): Fields {
  const keys = Object.keys(fields);
  const spelling = (key: string) => {
    const matches = shape.properties.has(key) || shared?.has(key) ? undefined : shape.folded.get(foldKey(key));
    const name = matches?.length === 1 ? (matches[0] as string) : key;
    return mayStandFor(key, name, shape) && !(shape.rest && Object.hasOwn(fields, name)) ? name : key;
  };
  if (shape.properties.size === 0 || keys.every((key) => spelling(key) === key)) return fields;
  const renamed: Fields = {};
  for (const key of keys) {
    const name = spelling(key);
    if (name !== key) addRepair(progress, () => `read the key ${show(key)} as ${show(name)}`);
    if (!Object.hasOwn(renamed, name)) setField(renamed, name, fields[key]);
    else if (!sameJson(renamed[name], fields[key])) {
      addProblem(progress, "This key appears in two spellings, with different values. Give it once.", name);
    }
  }
  return renamed;
}

/** Whether an undeclared key may be a mistake for the declared `name`. In an open schema it may well be meant as it is. */
function mayStandFor(key: string, name: string, { rest, required }: Shape): boolean {
  if (!rest || required.has(name)) return true;
  // Where other keys have a type, as in a record, an unknown key is one of them. Where they have none, it may be a typo.
  return facets(rest).every(({ types }) => !types) && !extendsName(foldKey(key), foldKey(name));
}

function reportMissing(fields: Fields, unknown: string[], shape: Shape, progress: Progress): void {
  let missing = [...shape.properties.keys()].filter((key) => !Object.hasOwn(fields, key));
  for (const key of unknown) {
    if (missing.length === 0) return;
    const meant = lookalike(
      key,
      missing.filter((name) => mayStandFor(key, name, shape)),
    );
    if (meant === undefined) continue;
    const message = `The key ${show(key)} is not in the schema. Did you mean ${show(meant)}?`;
    addProblem(progress, message, meant, { expected: show(meant), received: show(key) });
    missing = missing.filter((name) => name !== meant);
  }
  for (const key of missing) {
    const property = shape.properties.get(key) as Shape;
    if (!shape.required.has(key) || property.lenient) continue;
    addProblem(progress, MISSING, key, { expected: describe(property) });
  }
}

function repairUnion(value: unknown, shape: Shape, progress: Progress, shared: Shared): unknown {
  // A string may spell a value of any type.
  const branches = shape.branches.filter(({ types }) => !types || typeof value === "string" || hasType(value, types));
  const only = branches.length === 1 && branches[0]?.types ? branches[0] : taggedBranch(value, shape);
  if (only) return repairValue(value, only, progress, shared);
  const unionResults = progress.unionResults.get(shape) ?? new Map<unknown, Repaired>();
  progress.unionResults.set(shape, unionResults);
  const result = unionResults.get(value) ?? chooseBranch(value, shape, branches, progress, shared);
  if (typeof value === "object" && value !== null) unionResults.set(value, result);
  progress.repairs.push(...result.repairs.slice(0, LIMITS.notes - progress.repairs.length));
  progress.problems.push(...result.problems);
  progress.ignored += result.ignored;
  return result.value;
}

function chooseBranch(value: unknown, shape: Shape, branches: Shape[], progress: Progress, shared: Shared): Repaired {
  const results: Repaired[] = [];
  for (const branch of branches) {
    const tried = tryShape(value, branch, progress, shared);
    if (tried.problems.length === 0 && tried.value === value && tried.ignored === 0) return tried;
    results.push(tried);
  }
  const fits = results.filter((tried) => tried.problems.length === 0);
  const fewest = Math.min(...fits.map((tried) => tried.ignored));
  const best = fits.filter((tried) => tried.ignored === fewest);
  const chosen = best.find((tried) => tried.value === value);
  if (chosen) return chosen;
  if (best[0] && best.every((tried) => sameJson(tried.value, best[0]?.value))) return best[0];

  const result: Progress = { ...progress, value, repairs: [], problems: [], ignored: 0 };
  if (best.length > 0)
    addProblem(result, "This could be read in more than one way. Spell it exactly as the schema does.");
  else if (!reportTag(value, shape, result)) {
    const closest = closestBranch(results, progress.path.length);
    if (closest) return closest;
    mismatch(value, shape, result);
  }
  return result;
}

/** The branch of the right type with the least wrong. One whose tag is wrong is far off, whatever else fits. */
function closestBranch(results: Repaired[], depth: number): Repaired | undefined {
  const cost = ({ problems, ignored }: Repaired) =>
    problems.reduce((sum, problem) => sum + (isWrongTag(problem, depth) ? 1000 : 1), ignored);
  const rightType = results.filter(({ problems }) => problems.every(({ path }) => path.length > depth));
  return rightType.sort((a, b) => cost(a) - cost(b))[0];
}

function isWrongTag({ path, message }: Problem, depth: number): boolean {
  return path.length === depth + 1 && message.startsWith(WRONG_CONSTANT);
}

/** When the value's tag is no branch's, lists all the tags instead of explaining one branch. */
function reportTag(value: unknown, shape: Shape, progress: Progress): boolean {
  const tag = tagOf(shape);
  if (!tag || !isFields(value)) return false;
  const given = Object.keys(value).find((name) => foldKey(name) === foldKey(tag.key));
  if (given === undefined) addProblem(progress, MISSING, tag.key, { expected: describe(tag.shape) });
  else repairMember(tag.key, value[given], tag.shape, progress);
  return progress.problems.length > 0;
}

function mismatch(value: unknown, shape: Shape, progress: Progress): unknown {
  const { options, format } = shape;
  let message = format ? "This has the wrong format." : "This has the wrong type.";
  if (options) message = options.length === 1 ? WRONG_CONSTANT : "This is not one of the allowed values.";
  if (options && typeof value === "string") {
    const meant = lookalike(value, options.map(String));
    if (meant !== undefined) message += ` Did you mean ${show(options.find((option) => String(option) === meant))}?`;
  }
  addProblem(progress, message, undefined, { expected: describe(shape), received: show(value) });
  return value;
}

function addProblem(
  progress: Progress,
  message: string,
  key?: string,
  details?: Pick<Problem, "expected" | "received">,
) {
  if (progress.problems.length >= LIMITS.notes) return;
  progress.problems.push({
    path: key === undefined ? [...progress.path] : [...progress.path, key],
    message,
    ...details,
  });
}

function addRepair(progress: Progress, what: () => string, key?: string): void {
  if (progress.repairs.length >= LIMITS.notes) return;
  progress.repairs.push(`${showPlace(key === undefined ? progress.path : [...progress.path, key])}: ${what()}`);
}
