// Fits a parsed value to a shape, where that has one reading. Values are copied only where they change, so
// `fitted === value` says that nothing was repaired.
//
// A wrong type is reported here, and not left to the validator, because `z.coerce` would read "" as 0 and "no" as true.

import type { Problem } from "../../../../models/src/error.ts";
import { type Fields, isFields } from "../../../../models/src/fields.ts";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { foldKey, lookalike } from "./names.ts";
import { decodeString, optionsLike } from "./scalars.ts";
import { allowsNull, declaredKeys, describe, hasType, type Shape } from "./shape.ts";
import { taggedBranch, tagOf } from "./tags.ts";
import { type Path, sameJson, setField, show, showPath } from "./values.ts";

export interface Fitted {
  value: unknown;
  repairs: string[];
  problems: Problem[];
  /** How many keys the schema has no place for. */
  ignored: number;
}

interface Fitting extends Fitted {
  readonly path: Path;
  /** Each union's verdict on each list or object. Without it, recursive unions take exponential time. */
  readonly verdicts: Map<Shape, Map<unknown, Fitted>>;
  /** The values that came out of strings, which the parser could not count. */
  readonly decoded: { values: number };
}

/** Keys that another part of an intersection declares. */
type Shared = ReadonlySet<string> | undefined;

const MISSING = "This required key is missing.";
const WRONG_CONSTANT = "This is not the required value.";

export function fit(value: unknown, shape: Shape): Fitted {
  const decoded = { values: 0 };
  const fitted = trial(value, shape, { path: [], verdicts: new Map(), decoded }, undefined);
  return decoded.values > LIMITS.values ? { ...fitted, problems: [{ path: [], message: TOO_LARGE }] } : fitted;
}

function trial(value: unknown, shape: Shape, outer: Omit<Fitting, keyof Fitted>, shared: Shared): Fitted {
  const { path, verdicts, decoded } = outer;
  const fitting: Fitting = { value, repairs: [], problems: [], ignored: 0, path, verdicts, decoded };
  fitting.value = fitValue(value, shape, fitting, shared);
  return fitting;
}

function fitValue(given: unknown, shape: Shape, fitting: Fitting, sharedAbove?: Shared): unknown {
  if (fitting.problems.length >= LIMITS.notes) return given;
  const known = fitting.problems.length;
  let value = fitType(given, shape, fitting);
  if (fitting.problems.length === known) value = fitOption(value, shape, fitting);
  if (fitting.problems.length === known) {
    const voices = shape.parts.length + Math.sign(shape.branches.length) + Math.sign(shape.properties.size);
    const shared = sharedAbove ?? (voices > 1 ? declaredKeys(shape) : undefined);
    if (Array.isArray(value)) value = fitList(value, shape, fitting);
    else if (isFields(value)) value = fitObject(value, shape, fitting, shared);
    for (const part of shape.parts) value = fitValue(value, part, fitting, shared);
    if (shape.branches.length > 0) value = fitUnion(value, shape, fitting, shared);
  }
  if (shape.lenient && fitting.problems[known]?.path.length === fitting.path.length) fitting.problems.length = known;
  return value;
}

function fitType(value: unknown, shape: Shape, fitting: Fitting): unknown {
  const { types, format } = shape;
  if (format && typeof value === "string" && !format.pattern.test(value)) return mismatch(value, shape, fitting);
  if (!types || hasType(value, types)) return value;
  const decoded =
    typeof value === "string" && fitting.path.length < LIMITS.depth ? decodeString(value, fitting.decoded) : undefined;
  if (!decoded || !hasType(decoded.value, types)) return mismatch(value, shape, fitting);
  repair(fitting, () => `read the string as ${decoded.as}`);
  return decoded.value;
}

function fitOption(value: unknown, shape: Shape, fitting: Fitting): unknown {
  const { options } = shape;
  if (!options || options.some((option) => sameJson(option, value))) return value;
  if (typeof value !== "string") return mismatch(value, shape, fitting);
  const [option, rival] = optionsLike(value, options);
  if (option === undefined || rival !== undefined) return mismatch(value, shape, fitting);
  repair(fitting, () => `read ${show(value)} as ${show(option)}`);
  return option;
}

function fitList(items: unknown[], shape: Shape, fitting: Fitting): unknown[] {
  if (!shape.items && shape.tuple.length === 0) return items;
  let fitted = items;
  for (let i = 0; i < items.length && fitting.problems.length < LIMITS.notes; i++) {
    const item = fitMember(i, items[i], shape.tuple[i] ?? shape.items, fitting);
    if (item === items[i]) continue;
    if (fitted === items) fitted = [...items];
    fitted[i] = item;
  }
  return fitted;
}

function fitMember(step: string | number, value: unknown, shape: Shape | undefined, fitting: Fitting): unknown {
  if (!shape) return value;
  fitting.path.push(step);
  const fitted = fitValue(value, shape, fitting);
  fitting.path.pop();
  return fitted;
}

function fitObject(given: Fields, shape: Shape, fitting: Fitting, shared: Shared): Fields {
  if (shape.properties.size === 0 && !shape.rest) return given;
  const fields = renameKeys(given, shape, fitting, shared);
  let fitted = fields;
  const unknown: string[] = [];
  const keys = Object.keys(fields);
  for (const key of keys) {
    const property = shape.properties.get(key);
    if (fields[key] === null && property && !shape.required.has(key) && !allowsNull(property)) {
      repair(fitting, () => "read null as absent", key);
      if (fitted === given) fitted = { ...given };
      delete fitted[key];
      continue;
    }
    if (!property && !shared?.has(key)) unknown.push(key);
    // zod leaves this key out of its result without a word.
    if (key === "__proto__" && (property || shape.rest)) complain(fitting, "This key cannot be used.", key);
    const value = fitMember(key, fields[key], property ?? shape.rest, fitting);
    if (value === fields[key]) continue;
    if (fitted === given) fitted = { ...given };
    setField(fitted, key, value);
  }
  if (!shape.rest) fitting.ignored += unknown.length;
  reportMissing(fitted, unknown, shape, fitting);
  // Otherwise {"error": "rate limited"} would pass for an object whose keys are all optional.
  if (!shape.rest && shape.required.size === 0 && keys.length > 0 && unknown.length === keys.length) {
    const expected = [...shape.properties.keys()].map(show).join(", ");
    complain(fitting, "None of these keys is in the schema.", undefined, { expected, received: show(unknown) });
  }
  return fitted;
}

/** Gives keys the schema's own spelling, where they differ from it only in case or separators. */
function renameKeys(fields: Fields, shape: Shape, fitting: Fitting, shared: Shared): Fields {
  const keys = Object.keys(fields);
  const spelling = (key: string) => {
    const matches = shape.properties.has(key) || shared?.has(key) ? undefined : shape.folded.get(foldKey(key));
    return matches?.length === 1 ? (matches[0] as string) : key;
  };
  if (shape.properties.size === 0 || keys.every((key) => spelling(key) === key)) return fields;
  const renamed: Fields = {};
  for (const key of keys) {
    const name = spelling(key);
    if (name !== key) repair(fitting, () => `read the key ${show(key)} as ${show(name)}`);
    if (!Object.hasOwn(renamed, name)) setField(renamed, name, fields[key]);
    else if (!sameJson(renamed[name], fields[key])) {
      complain(fitting, "This key appears in two spellings, with different values. Give it once.", name);
    }
  }
  return renamed;
}

function reportMissing(fields: Fields, unknown: string[], shape: Shape, fitting: Fitting): void {
  let missing = [...shape.properties.keys()].filter((key) => !Object.hasOwn(fields, key));
  for (const key of unknown) {
    if (missing.length === 0) return;
    const meant = lookalike(key, missing);
    if (meant === undefined) continue;
    const message = `The key ${show(key)} is not in the schema. Did you mean ${show(meant)}?`;
    complain(fitting, message, meant, { expected: show(meant), received: show(key) });
    missing = missing.filter((name) => name !== meant);
  }
  for (const key of missing) {
    const property = shape.properties.get(key) as Shape;
    if (!shape.required.has(key) || property.lenient) continue;
    complain(fitting, MISSING, key, { expected: describe(property) });
  }
}

function fitUnion(value: unknown, shape: Shape, fitting: Fitting, shared: Shared): unknown {
  // A string may spell a value of any type.
  const branches = shape.branches.filter(({ types }) => !types || typeof value === "string" || hasType(value, types));
  const only = branches.length === 1 && branches[0]?.types ? branches[0] : taggedBranch(value, shape);
  if (only) return fitValue(value, only, fitting, shared);
  const verdicts = fitting.verdicts.get(shape) ?? new Map<unknown, Fitted>();
  fitting.verdicts.set(shape, verdicts);
  const verdict = verdicts.get(value) ?? chooseBranch(value, shape, branches, fitting, shared);
  if (typeof value === "object" && value !== null) verdicts.set(value, verdict);
  fitting.repairs.push(...verdict.repairs.slice(0, LIMITS.notes - fitting.repairs.length));
  fitting.problems.push(...verdict.problems);
  fitting.ignored += verdict.ignored;
  return verdict.value;
}

function chooseBranch(value: unknown, shape: Shape, branches: Shape[], fitting: Fitting, shared: Shared): Fitted {
  const trials: Fitted[] = [];
  for (const branch of branches) {
    const tried = trial(value, branch, fitting, shared);
    if (tried.problems.length === 0 && tried.value === value && tried.ignored === 0) return tried;
    trials.push(tried);
  }
  const fits = trials.filter((tried) => tried.problems.length === 0);
  const fewest = Math.min(...fits.map((tried) => tried.ignored));
  const best = fits.filter((tried) => tried.ignored === fewest);
  const chosen = best.find((tried) => tried.value === value);
  if (chosen) return chosen;
  if (best[0] && best.every((tried) => sameJson(tried.value, best[0]?.value))) return best[0];

  const verdict: Fitting = { ...fitting, value, repairs: [], problems: [], ignored: 0 };
  if (best.length > 0)
    complain(verdict, "This could be read in more than one way. Spell it exactly as the schema does.");
  else if (!reportTag(value, shape, verdict)) {
    const closest = closestBranch(trials, fitting.path.length);
    if (closest) return closest;
    mismatch(value, shape, verdict);
  }
  return verdict;
}

/** The branch of the right type with the least wrong. One whose tag is wrong is far off, whatever else fits. */
function closestBranch(trials: Fitted[], depth: number): Fitted | undefined {
  const cost = ({ problems, ignored }: Fitted) =>
    problems.reduce((sum, problem) => sum + (isWrongTag(problem, depth) ? 1000 : 1), ignored);
  const rightType = trials.filter(({ problems }) => problems.every(({ path }) => path.length > depth));
  return rightType.sort((a, b) => cost(a) - cost(b))[0];
}

function isWrongTag({ path, message }: Problem, depth: number): boolean {
  return path.length === depth + 1 && message.startsWith(WRONG_CONSTANT);
}

/** When the value's tag is no branch's, lists all the tags instead of explaining one branch. */
function reportTag(value: unknown, shape: Shape, fitting: Fitting): boolean {
  const tag = tagOf(shape);
  if (!tag || !isFields(value)) return false;
  const given = Object.keys(value).find((name) => foldKey(name) === foldKey(tag.key));
  if (given === undefined) complain(fitting, MISSING, tag.key, { expected: describe(tag.shape) });
  else fitMember(tag.key, value[given], tag.shape, fitting);
  return fitting.problems.length > 0;
}

function mismatch(value: unknown, shape: Shape, fitting: Fitting): unknown {
  const { options, format } = shape;
  let message = format ? "This has the wrong format." : "This has the wrong type.";
  if (options) message = options.length === 1 ? WRONG_CONSTANT : "This is not one of the allowed values.";
  if (options && typeof value === "string") {
    const meant = lookalike(value, options.map(String));
    if (meant !== undefined) message += ` Did you mean ${show(options.find((option) => String(option) === meant))}?`;
  }
  complain(fitting, message, undefined, { expected: describe(shape), received: show(value) });
  return value;
}

function complain(fitting: Fitting, message: string, key?: string, details?: Pick<Problem, "expected" | "received">) {
  if (fitting.problems.length >= LIMITS.notes) return;
  fitting.problems.push({ path: key === undefined ? [...fitting.path] : [...fitting.path, key], message, ...details });
}

function repair(fitting: Fitting, what: () => string, key?: string): void {
  if (fitting.repairs.length >= LIMITS.notes) return;
  fitting.repairs.push(`${showPath(key === undefined ? fitting.path : [...fitting.path, key])}: ${what()}`);
}
