// Places inside a JSON value.
import type { Json } from "./json.ts";
import { quote } from "./wording.ts";

/** The way to a value: a string is an object's key, and a number is a list's index. */
export type Path = (string | number)[];

/** A path that leads through objects alone. */
export type Keys = readonly string[];

const SHOWN_STEPS = 12;

/** A path as code spells it, such as `items[2].price`. */
export function showPath(path: Readonly<Path>): string {
  const steps = path.slice(0, SHOWN_STEPS).map((step, index) => {
    if (typeof step === "number") return `[${step}]`;
    if (!/^[\p{L}_$][\p{L}\p{N}_$]{0,79}$/u.test(step)) return `[${quote(step)}]`;
    return index === 0 ? step : `.${step}`;
  });
  return steps.join("") + (path.length > SHOWN_STEPS ? "…" : "");
}

/** The value at a path, or undefined if there is none. */
export function valueAt(root: unknown, path: Readonly<Path>): Json | undefined {
  let value = root;
  for (const step of path) {
    if (typeof value !== "object" || value === null) return undefined;
    // Unlike `Object.hasOwn`, this does not take a list's length for a value.
    if (!Object.prototype.propertyIsEnumerable.call(value, step)) return undefined;
    value = Reflect.get(value, step);
  }
  return value as Json | undefined;
}
