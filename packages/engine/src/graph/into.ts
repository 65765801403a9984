import type { Frozen } from "../state/json.ts";

/** Where a node's result goes: a key of the state that can hold it, or a function that writes it into a draft. */
export type Into<S, Value> =
  | { [K in keyof S]-?: [Frozen<Value>] extends [Frozen<S[K]>] ? K : never }[keyof S]
  | ((draft: S, value: Value) => void);

export function updateInto(into: string | ((draft: never, value: never) => void), value: unknown): unknown {
  if (typeof into === "function") return (draft: never) => void into(draft, value as never);
  return { [into]: value };
}
