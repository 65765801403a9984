// An error that comes back from the store has no class and only its JSON fields. This keeps a `catch` from taking
// another path because of that.
import { isFields } from "@loopwright/base";
import type { Thrown } from "./thrown.ts";

/** For each rebuilt error, the names of the class that it had and of those that this extends. */
const lineages = new WeakMap<object, readonly string[]>();

/** The names of a class and of those that it extends, up to `Error`. Empty if it is not declared as extending that. */
export function lineageOf(type: unknown): string[] {
  if (typeof type !== "function" || !Object.prototype.isPrototypeOf.call(Error, type)) return [];
  return [type.name, ...lineageOf(Object.getPrototypeOf(type))];
}

/**
 * Makes `error instanceof Declined` true if the error was a `Declined` when it was thrown. A process that resumes a run
 * cannot look a class up by its name, and meets it only in that very test. Every class that extends `Error` inherits
 * the `Symbol.hasInstance` that is set here, which answers as usual for all other objects. The error's `constructor`
 * becomes an empty class of the same name.
 */
export function restoreClass(error: Error, lineage: readonly string[]): void {
  lineages.set(error, lineage);
  const value = lineage.reduceRight<new () => Error>(namedSubclass, Error);
  Object.defineProperty(error, "constructor", { value, writable: true, configurable: true });
  if (!Object.hasOwn(Error, Symbol.hasInstance)) {
    Object.defineProperty(Error, Symbol.hasInstance, { value: hasInstance, writable: true, configurable: true });
  }
}

const namedSubclass = (parent: new () => Error, name: string) =>
  Object.defineProperty(class extends parent {}, "name", { value: name });

function hasInstance(this: object, value: object): boolean {
  if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
  const had = lineages.get(value);
  if (!had) return false;
  const asked = lineageOf(this);
  const from = had.indexOf(asked[0] as string);
  return from >= 0 && had.slice(from).every((name, index) => name === asked[index]);
}

/** Makes reading a field that could not be stored, on `error`, its response or a cause, throw what `refuse` gives. */
export function guardLostFields(error: unknown, thrown: Thrown, refuse: (field: string) => Error): void {
  if (!isFields(error)) return;
  for (const field of thrown.lost ?? []) {
    // A registered class has brought its methods back.
    if (field in error) continue;
    Object.defineProperty(error, field, {
      configurable: true,
      get() {
        throw refuse(field);
      },
      set(value) {
        Object.defineProperty(error, field, { value, writable: true, enumerable: true });
      },
    });
  }
  if (thrown.response) guardLostFields(error.response, thrown.response, (field) => refuse(`response.${field}`));
  if (thrown.cause) guardLostFields(error.cause, thrown.cause, refuse);
}
