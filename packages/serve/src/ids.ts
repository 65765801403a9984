import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { isObject } from "./options.ts";

/**
 * 128 bits that stand for a JSON value, whatever the order of its keys.
 * The ids of stored chats and runs are made with this, so it must never change.
 */
export function fingerprint(value: unknown): string {
  const sorted = (_key: string, part: unknown) =>
    isObject(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value, sorted)))).slice(0, 32);
}
