// Writes the header of a GGUF file, version 3: its metadata, then the name, shape, type and place of each tensor.
// The tensors' bytes follow the header. Numbers are little-endian.
import { encodedSize, type TensorType } from "./quantize.ts";

interface Scalar {
  type: number;
  bytes: Buffer;
}

type Value = string | boolean | Scalar | string[] | Uint8Array | Int32Array | Float32Array;
export type Metadata = Record<string, Value>;

export interface TensorInfo {
  name: string;
  rows: number;
  columns: number;
  type: TensorType;
}

const VALUE_TYPES = { u8: 0, u32: 4, i32: 5, f32: 6, boolean: 7, string: 8, list: 9 };
const TENSOR_TYPES = { F32: 0, Q4_0: 2, Q8_0: 8 };
const ALIGNMENT = 32;

const bytesOf = (array: ArrayBufferView) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const int32 = (value: number) => bytesOf(Uint32Array.of(value));
const int64 = (value: number) => bytesOf(BigUint64Array.of(BigInt(value)));

export const u32 = (value: number): Scalar => ({ type: VALUE_TYPES.u32, bytes: int32(value) });
export const f32 = (value: number): Scalar => ({ type: VALUE_TYPES.f32, bytes: bytesOf(Float32Array.of(value)) });

/** The zeros that must follow the header, or a tensor, of this many bytes. */
export function padding(length: number): Uint8Array {
  return new Uint8Array((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
}

export function ggufHeader(metadata: Metadata, tensors: TensorInfo[]): Uint8Array {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from("GGUF"), int32(3), int64(tensors.length), int64(entries.length)];
  for (const [key, value] of entries) parts.push(strings([key]), ...typed(value));
  let offset = 0;
  for (const { name, rows, columns, type } of tensors) {
    const shape = rows === 1 ? [columns] : [columns, rows];
    parts.push(strings([name]), int32(shape.length), ...shape.map(int64), int32(TENSOR_TYPES[type]), int64(offset));
    const size = encodedSize(rows * columns, type);
    offset += size + padding(size).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, padding(header.length)]);
}

function typed(value: Value): Buffer[] {
  if (typeof value === "string") return [int32(VALUE_TYPES.string), strings([value])];
  if (typeof value === "boolean") return [int32(VALUE_TYPES.boolean), Buffer.of(Number(value))];
  if ("bytes" in value) return [int32(value.type), value.bytes];
  const list = (type: number, items: Buffer) => [int32(VALUE_TYPES.list), int32(type), int64(value.length), items];
  if (Array.isArray(value)) return list(VALUE_TYPES.string, strings(value));
  if (value instanceof Int32Array) return list(VALUE_TYPES.i32, bytesOf(value));
  return list(value instanceof Float32Array ? VALUE_TYPES.f32 : VALUE_TYPES.u8, bytesOf(value));
}

/** Each string is its length in 64 bits, then its UTF-8 bytes. */
function strings(texts: string[]): Buffer {
  const bytes = Buffer.alloc(texts.reduce((sum, text) => sum + 8 + Buffer.byteLength(text), 0));
  let at = 0;
  for (const text of texts) {
    const length = bytes.write(text, at + 8);
    bytes.writeUInt32LE(length, at);
    at += 8 + length;
  }
  return bytes;
}
