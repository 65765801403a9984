// Reads the engine's keys. A key is segments joined by "/": a number is a visit to a node, "r:" is a record, "t:" a
// wait, "@" comes before the hash of an input, and ">" marks work that began inside a record's function.
import { parentKey } from "@loopwright/engine";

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
  for (let at = parentKey(key); at !== ""; at = parentKey(at)) if (/(^|\/)\d+$/.test(at)) visits.push(at);
  return visits;
}

/** A question has an id and no key, so this makes up one in the same form. */
export const questionKey = ({ scope, name, id }: { scope: string; name: string; id: string }) =>
  `${scope}/q:${name.replace(/[/@>]/g, "_")}@${id}`;

/** The store knows a wait that is still open only by its path and name, so this makes up a key from those. */
export const openWaitKey = (step: string, { path, name }: { path: readonly string[]; name: string }) =>
  `${step}/open:${encodeURIComponent(JSON.stringify([...path, name]))}`;

/** A made-up key for the failure of the `parallel` or `each` with this key. */
export const failedPartKey = (group: string) => `${group}/failed`;

export const isWait = (key: string) => /\/t:[^/]*$/.test(key);

/** The id of the question whose timeout has this key, if it is such a key. */
export const timedOutQuestion = (key: string) => /\/a:([^/]+)\/t:[^/]*$/.exec(key)?.[1];

/** Whether this is one of the attempts that `generate`, or an agent's reply, makes until an answer is usable. */
export const isHealingAttempt = (key: string) => /\/s:(generate|reply)[@#][^/]*\/r:model[@#][^/]*$/.test(key);

/** The keys of each `parallel` and `each` that this work is inside. */
export const groupsAround = (key: string) =>
  [...key.matchAll(/\/g:[^/]*(?=\/)/g)].map((found) => key.slice(0, found.index + found[0].length));

/** The name of the branch, or the index of the item, that holds this work in `group`. */
export function partOf(key: string, group: string): string {
  const segment = key.slice(group.length + 1).split("/", 1)[0] as string;
  return segment.startsWith("b:") ? decodeURIComponent(segment.slice(2)) : segment.replace(/@.*/, "");
}
