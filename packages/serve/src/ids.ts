import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { canonicalJson } from "../../models/src/fields.ts";

/**
 * 128 bits that stand for a JSON value, whatever the order of its keys.
 * The ids of stored chats and runs are made with this, so it must never change.
 */
export function fingerprint(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(canonicalJson(value)))).slice(0, 32);
}
