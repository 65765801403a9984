import type { Json } from "@loopwright/base";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { isPlain } from "../state/json.ts";

/** Node's own is several times as quick. A browser has none that gives its result at once. */
const crypto = globalThis.process?.getBuiltinModule?.("node:crypto");
const sha256Hex = (text: string) => crypto?.hash?.("sha256", text) ?? bytesToHex(sha256(utf8ToBytes(text)));

const digests = new WeakMap<object, string>();

/**
 * The first `digits` hex digits of the SHA-256 of a frozen value's JSON text. Stored keys depend on it. An object in a
 * list stands there as its own hash, so a message that is sent again and again is read once.
 */
export function hash(value: Json, digits = 16): string {
  const text = JSON.stringify(value, (_, part) => (Array.isArray(part) ? part.map(hashIfObject) : part));
  return sha256Hex(text).slice(0, digits);
}

function hashIfObject(item: Json): Json {
  if (!isPlain(item)) return item;
  const digest = digests.get(item) ?? hash(item);
  digests.set(item, digest);
  return { "#": digest };
}
