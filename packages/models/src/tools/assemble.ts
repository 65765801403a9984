// Assembles tool calls from streamed fragments, whose ids, indexes and arguments may be missing or repeated.
import { isJsonObject } from "@loopwright/base";
import type { ToolCall } from "../types.ts";

/** A call as far as it has arrived, or one fragment of it. What is missing is "". */
export interface OpenCall {
  index?: number | undefined;
  id: string;
  name: string;
  args: string;
  /** The provider's own fields on the call. */
  fields?: Record<string, unknown> | undefined;
  /** Its name came again after its arguments were complete: an echo, or the start of a second call. */
  namedAgain?: boolean;
  /** Some servers send all the arguments so far in each piece. While that seems so, this is the latest piece. */
  snapshot?: string | undefined;
}

/** `whole` says that the fragment is a complete call. */
export function addFragment(calls: OpenCall[], piece: OpenCall, whole: boolean): void {
  const atIndex = piece.index === undefined ? calls : calls.filter(({ index }) => index === piece.index);
  const open = whole ? undefined : (atIndex.findLast(({ id }) => id !== "" && id === piece.id) ?? atIndex.at(-1));

  if (!open || startsAnother(open, piece)) {
    const header = open?.namedAgain && !piece.name ? { id: piece.id || open.id, name: open.name } : {};
    if (piece.id || piece.name || piece.args) calls.push({ ...piece, ...header });
    return;
  }
  open.namedAgain ||= piece.args === "" && piece.name !== "" && piece.name === open.name && isJsonObject(open.args);
  open.id ||= piece.id;
  open.name ||= piece.name;
  open.fields ??= piece.fields;
  addArguments(open, piece.args);
}

const isPlaceholder = (args: string) => args.length < 10 && /^\s*(\{\s*\}|null)\s*$/.test(args);

function startsAnother(open: OpenCall, piece: OpenCall): boolean {
  if (piece.name && open.name && piece.name !== open.name) return true;
  const newId = piece.id !== "" && open.id !== "" && piece.id !== open.id;
  if (newId && piece.name && open.name) return true;
  // Some servers send `{}` before or after the real arguments of a call, under its id.
  const sameId = piece.id !== "" && piece.id === open.id;
  if (sameId && !open.namedAgain && (isPlaceholder(open.args) || isPlaceholder(piece.args))) return false;
  const introduced = newId || Boolean(piece.name || open.namedAgain);
  return introduced && piece.args.trimStart().startsWith("{") && isJsonObject(open.args);
}

function addArguments(open: OpenCall, piece: string): void {
  if (piece === "" || (isPlaceholder(piece) && isJsonObject(open.args))) return;
  if (isPlaceholder(open.args) && piece.trimStart().startsWith("{")) open.args = "";
  // Some servers send all the arguments so far in each piece, or once more at the end.
  const repeats = open.args !== "" && (piece.startsWith(open.args) || piece.startsWith(open.snapshot ?? open.args));
  open.snapshot = repeats ? piece : undefined;
  open.args += piece;
}

function argumentsOf({ args, snapshot }: OpenCall, cutOff: boolean): string {
  if (snapshot !== undefined && !isJsonObject(args) && isJsonObject(snapshot)) return snapshot;
  return ["", "null"].includes(args.trim()) && !cutOff ? "{}" : args;
}

/** Drops a call that a gateway sent again. With no id, or another id, the model may have meant to call twice. */
export function withoutRepeats(calls: readonly OpenCall[]): OpenCall[] {
  const seen = new Set<string>();
  return calls.filter((call) => {
    const compact = argumentsOf(call, false).replace(/("[^"\\]*(?:\\.[^"\\]*)*"?)|\s+/g, "$1");
    const key = JSON.stringify([call.id, call.name, compact]);
    return call.id === "" || (!seen.has(key) && seen.add(key));
  });
}

/** Gives each call an id that no other has. Arguments stay as written, except that none at all means `{}`. */
export function closeCalls(calls: readonly OpenCall[], cutOff: boolean): { tool_calls?: ToolCall[] } {
  const seen = new Set<string>();
  const tool_calls = calls.map((call, index): ToolCall => {
    let id = call.id || `call_${index + 1}`;
    while (seen.has(id)) id += `_${index + 1}`;
    seen.add(id);
    return { id, type: "function", function: { name: call.name, arguments: argumentsOf(call, cutOff) } };
  });
  return tool_calls.length > 0 ? { tool_calls } : {};
}
