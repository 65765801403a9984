import { createHash } from "node:crypto";
import { canonicalJson } from "./fields.ts";

/**
 * 128 bits that stand for a JSON value, whatever the order of its keys.
 * The ids of stored batch runs and chats are made with this, so it must never change.
 */
export function fingerprint(value: unknown): string {
  return createHash("sha256").update(canonicalJson(value)).digest("hex").slice(0, 32);
}
