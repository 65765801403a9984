// Writes weights in llama.cpp's block formats. A block is 32 weights: a 16-bit float as their scale, then a small whole
// number for each. These loops run for billions of weights, so they are plain and allocate nothing.

export type Quantization = "Q8_0" | "Q4_0";
export type TensorType = Quantization | "F32";

const BLOCK = 32;
const BLOCK_BYTES = { F32: 128, Q8_0: 34, Q4_0: 18 };

export function encodedSize(count: number, type: TensorType): number {
  return (count / BLOCK) * BLOCK_BYTES[type];
}

export function encode(values: Float32Array, type: TensorType): Uint8Array {
  if (type === "F32") return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const bytes = new Uint8Array(encodedSize(values.length, type));
  const writeBlock = type === "Q8_0" ? write8Bits : write4Bits;
  for (let from = 0, to = 0; from < values.length; from += BLOCK, to += BLOCK_BYTES[type]) {
    const scale = toHalf(writeBlock(values, from, bytes, to + 2));
    bytes[to] = scale;
    bytes[to + 1] = scale >> 8;
  }
  return bytes;
}

/** Each weight is the scale times a number from -127 to 127. Returns the scale. */
function write8Bits(values: Float32Array, from: number, bytes: Uint8Array, to: number): number {
  const scale = Math.abs(extreme(values, from)) / 127;
  const inverse = scale ? 1 / scale : 0;
  // Adding 128.5 and cutting off the fraction rounds, several times faster than Math.round.
  for (let i = 0; i < BLOCK; i++) bytes[to + i] = (((values[from + i] as number) * inverse + 128.5) | 0) - 128;
  return scale;
}

/** Each weight is the scale times a number from -8 to 7, stored plus 8. Weights i and i + 16 share a byte. */
function write4Bits(values: Float32Array, from: number, bytes: Uint8Array, to: number): number {
  const scale = extreme(values, from) / -8;
  const inverse = scale ? 1 / scale : 0;
  for (let i = 0; i < BLOCK / 2; i++) {
    const low = Math.min(15, ((values[from + i] as number) * inverse + 8.5) | 0);
    const high = Math.min(15, ((values[from + i + BLOCK / 2] as number) * inverse + 8.5) | 0);
    bytes[to + i] = low | (high << 4);
  }
  return scale;
}

/** The block's value that is furthest from 0. */
function extreme(values: Float32Array, from: number): number {
  let found = 0;
  let distance = 0;
  for (let i = from; i < from + BLOCK; i++) {
    const value = values[i] as number;
    if (Math.abs(value) > distance) {
      found = value;
      distance = Math.abs(value);
    }
  }
  return found;
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** The bits of the nearest 16-bit float. Node has Float16Array only from version 24. */
function toHalf(value: number): number {
  float[0] = value;
  const bits = floatBits[0] as number;
  const sign = (bits >>> 16) & 0x8000;
  if (Math.abs(value) < 2 ** -14) return sign | Math.round(Math.abs(value) * 2 ** 24);
  // The exponent's bias goes from 127 to 15, and 13 bits of the fraction are rounded away.
  return sign | (((bits & 0x7fffffff) - (112 << 23) + 0x1000) >>> 13);
}

export function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  const magnitude = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * (1 << exponent) * 2 ** -25;
  return bits & 0x8000 ? -magnitude : magnitude;
}
