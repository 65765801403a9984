// Reads the engine's keys. A key is segments joined by "/": a number is a visit to a node, "r:" is a record, "@" brings
// the hash of an input, and ">" marks work that began inside a record's function.

export const parentOf = (key: string) => key.slice(0, Math.max(0, key.lastIndexOf("/")));

/** The step of the outermost run that holds this work. */
export const rootOf = (key: string) => key.split("/", 1)[0] as string;

/** The key less its hashes: the same for the same work with other input. */
export const shapeOf = (key: string) => key.replace(/@[0-9a-f]+/g, "");

/** A replay plays a record's result, so what went on inside it does not happen again. */
export const isInRecord = (scope: string) => scope.includes(">") || scope.includes("/r:");

/** Whether this is in a branch of a `parallel` or an item of an `each`. */
export const isInBranch = (key: string) => key.includes("/g:");

/** The visits that this work is inside, innermost first. */
export function visitsAround(key: string): string[] {
  const visits: string[] = [];
  for (let at = parentOf(key); at !== ""; at = parentOf(at)) if (/(^|\/)\d+$/.test(at)) visits.push(at);
  return visits;
}

/** A question has an id and no key, so this makes one of the same build. */
export const questionKey = ({ scope, name, id }: { scope: string; name: string; id: string }) =>
  `${scope}/q:${name.replace(/[/@>]/g, "_")}@${id}`;
