// JSON pointers, such as "#/$defs/Port" in a schema's `$ref`.

/** The keys that a pointer names, in order: "#/a~1b/0" gives ["a/b", "0"]. */
export function pointerKeys(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => decodePercents(key).replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** The value in `root` that a `$ref` names. It is undefined if there is none, or if it is in another document. */
export function followPointer(root: unknown, pointer: string): unknown {
  if (pointer !== "#" && !pointer.startsWith("#/")) return undefined;
  return pointerKeys(pointer).reduce<unknown>(
    (at, key) => (typeof at === "object" && at !== null && Object.hasOwn(at, key) ? Reflect.get(at, key) : undefined),
    root,
  );
}

/** zod does not escape its references, so a key such as "100%" is taken as it stands. */
function decodePercents(key: string): string {
  try {
    return decodeURIComponent(key);
  } catch {
    return key;
  }
}
