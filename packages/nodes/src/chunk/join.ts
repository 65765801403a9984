// Joins the answers of a source's pieces: objects key by key, and lists end to end.

import { type Fields, groupBy, type Path, setField } from "@loopwright/base";
import { facets, isNullable, type Shape } from "../reader/shape.ts";
import { comparable, type Found, isObject, member } from "./found.ts";
import { joinLists } from "./join-lists.ts";

export interface Joining {
  readonly shape: Shape;
  readonly unsure: Path[];
  /** Picks one of the different values that pieces gave for `path`. The most frequent comes first. */
  readonly choose: (path: Path, candidates: readonly Found[]) => Promise<Found>;
}

export async function join(all: readonly Found[], path: Path, joining: Joining): Promise<unknown> {
  if (all.some(({ unsure }) => unsure.some(({ length }) => length === 0))) joining.unsure.push(path);
  // A piece that says null has not seen the value.
  const found = all.filter(({ value }) => value !== undefined && value !== null);
  if (found.length === 0) return all.some(({ value }) => value === null) ? null : undefined;
  const areLists = found.every(({ value }) => Array.isArray(value));
  if (areLists && !isTuple(joining.shape, path)) return joinLists(found, path, joining.unsure);
  if (found.every(({ value }) => isObject(value))) {
    const joined: Fields = {};
    const keys = found.flatMap(({ value, unsure }) => [
      ...Object.keys(value as Fields),
      ...unsure.flatMap((at) => at.slice(0, 1)),
    ]);
    const known = joining.unsure.length;
    for (const key of new Set(keys.map(String))) {
      const value = await join(
        found.map((each) => member(each, key)),
        [...path, key],
        joining,
      );
      if (value !== undefined) setField(joined, key, value);
    }
    // Pieces that differ on one key may speak of different things, whose other keys then do not belong together.
    const isDisputed = joining.unsure
      .slice(known)
      .some((at) => at.length === path.length + 1 && !Array.isArray(joined[at.at(-1) as string]));
    if (path.length > 0 && found.length > 1 && isDisputed && Object.keys(joined).length > 1) joining.unsure.push(path);
    return joined;
  }

  const equals = groupBy(found, ({ value }) => comparable(value)).sort((a, b) => b.length - a.length);
  const candidates = equals.map(([first]) => first as Found);
  if (candidates.length === 1) return candidates[0]?.value;
  joining.unsure.push(path);
  return (await joining.choose(path, candidates)).value;
}

/** A tuple is one value, where a list is joined. `path` leads through objects only. */
function isTuple(root: Shape, path: Path): boolean {
  let shapes = facets(root);
  for (const key of path)
    shapes = shapes.flatMap(({ properties, rest }) => properties.get(String(key)) ?? rest ?? []).flatMap(facets);
  return shapes.some(({ tuple }) => tuple.length > 0);
}

/**
 * Pieces leave out what they do not hold. So a required key that all of them left out is null, or an empty list, where
 * the schema allows that. `outer` holds the shapes around this one, in case the schema is recursive.
 */
export function withEmptyValues(value: unknown, shape: Shape, outer: readonly Shape[] = []): unknown {
  if (value === undefined && isNullable(shape)) return null;
  const shapes = new Set([shape, ...(isObject(value) ? shape.branches.filter(isOnlyObject) : [])]);
  for (const each of shapes) for (const part of each.parts) shapes.add(part);
  const has = (type: string) => [...shapes].some(({ types }) => types?.includes(type));
  if (value === undefined && has("array")) return [];
  if (value === undefined ? !has("object") || outer.includes(shape) : !isObject(value)) return value;

  const fields: Fields = { ...(value as Fields | undefined) };
  for (const { properties, required } of shapes) {
    for (const [key, property] of properties) {
      const given = Object.hasOwn(fields, key) ? fields[key] : undefined;
      const filled =
        given !== undefined || required.has(key) ? withEmptyValues(given, property, [...outer, shape]) : given;
      if (filled !== undefined) setField(fields, key, filled);
    }
  }
  return fields;
}

/** Whether this is the only branch of its union that can be an object, as in a nullable object. */
const isOnlyObject = (branch: Shape, _: number, all: readonly Shape[]) =>
  all.every((other) => other === branch || other.types?.includes("object") === false);
