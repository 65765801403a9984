import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { canonicalJson } from "./fields.ts";

/**
 * 128 bits that stand for a JSON value, whatever the order of its keys.
 * The ids of stored batch runs and chats are made with this, so it must never change.
 */
export function fingerprint(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(canonicalJson(value)))).slice(0, 32);
}
