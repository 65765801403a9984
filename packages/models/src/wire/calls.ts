// Assembles tool calls from streamed fragments, whose ids and indexes may be missing or repeated.
import { z } from "zod";
import type { ToolCall } from "../types.ts";
import { isJsonObject } from "./history.ts";

export const Fragment = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
  extra_content: z.unknown().optional(),
});
type Fragment = z.infer<typeof Fragment>;

export interface OpenCall {
  index?: number | undefined;
  id: string;
  name: string;
  args: string;
  /** Its name came again after its arguments were complete: an echo, or the start of a second call. */
  namedAgain?: boolean;
  fields?: Record<string, unknown>;
}

/** `whole` says that the fragment is a complete call. */
export function addFragment(calls: OpenCall[], fragment: Fragment, whole: boolean): void {
  const given = fragment.function?.arguments ?? "";
  const piece: OpenCall = {
    index: fragment.index ?? undefined,
    id: fragment.id ?? "",
    name: fragment.function?.name ?? "",
    args: typeof given === "string" ? given : JSON.stringify(given),
    fields: fragment.extra_content ? { extra_content: fragment.extra_content } : undefined,
  };
  const atIndex = piece.index === undefined ? calls : calls.filter(({ index }) => index === piece.index);
  const open = whole ? undefined : (atIndex.findLast(({ id }) => id !== "" && id === piece.id) ?? atIndex.at(-1));

  if (!open || startsAnother(open, piece)) {
    const header = open?.namedAgain && !piece.name ? { id: piece.id || open.id, name: open.name } : {};
    if (piece.id || piece.name || piece.args) calls.push({ ...piece, ...header });
    return;
  }
  open.namedAgain ||= piece.name !== "" && piece.name === open.name && isJsonObject(open.args);
  open.id ||= piece.id;
  open.name ||= piece.name;
  open.args += piece.args;
  open.fields ??= piece.fields;
}

function startsAnother(open: OpenCall, piece: OpenCall): boolean {
  if (piece.name && open.name && piece.name !== open.name) return true;
  const newId = piece.id !== "" && open.id !== "" && piece.id !== open.id;
  if (newId && piece.name && open.name) return true;
  const introduced = newId || Boolean(piece.name || open.namedAgain);
  return introduced && piece.args.trimStart().startsWith("{") && isJsonObject(open.args);
}

/** Each call gets an id of its own. Arguments stay as written, but that none at all means `{}`. */
export function closeCalls(calls: readonly OpenCall[], cutOff: boolean): { tool_calls?: ToolCall[] } {
  const seen = new Set<string>();
  const tool_calls = calls.map(({ id: given, name, args }, index): ToolCall => {
    let id = given || `call_${index + 1}`;
    while (seen.has(id)) id += `_${index + 1}`;
    seen.add(id);
    return { id, type: "function", function: { name, arguments: args.trim() === "" && !cutOff ? "{}" : args } };
  });
  return tool_calls.length > 0 ? { tool_calls } : {};
}
