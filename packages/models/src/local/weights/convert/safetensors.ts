// Reads a safetensors file from start to end: the length of a JSON index, the index, then each tensor's values.
import { unsupported } from "./architecture.ts";
import { fromHalf } from "./quantize.ts";

export interface Tensor {
  name: string;
  dtype: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

export interface Safetensors {
  /** In the order of their values, which is the only order in which they can be read. */
  tensors: Tensor[];
  read(tensor: Tensor, first: number, count: number): Promise<Float32Array>;
  /** Reads to the end, where the stream checks its hash. */
  finish(): Promise<void>;
}

/** The format's own limit. */
const MAX_INDEX_BYTES = 100_000_000;

const NUMBER_TYPES: Record<string, { bytes: number; decode(bytes: ArrayBuffer): Float32Array }> = {
  F32: { bytes: 4, decode: (bytes) => new Float32Array(bytes) },
  F16: { bytes: 2, decode: (bytes) => new Float32Array(new Uint16Array(bytes)).map(fromHalf) },
  BF16: { bytes: 2, decode: fromBfloat16 },
};

export async function openSafetensors(path: string, stream: AsyncGenerator<Uint8Array>): Promise<Safetensors> {
  const damaged = () => new Error(`${path} is damaged, or is not a safetensors file`);
  let chunk: Uint8Array = new Uint8Array();
  let chunkStart = 0;

  /** Whatever comes before `start` is passed over. */
  async function bytesAt(start: number, length: number): Promise<ArrayBuffer> {
    if (start < chunkStart) throw damaged();
    const bytes = new Uint8Array(length);
    for (let filled = 0; ; ) {
      const from = start + filled - chunkStart;
      const part = chunk.subarray(from, from + length - filled);
      bytes.set(part, filled);
      filled += part.length;
      if (filled === length) return bytes.buffer;
      const next = await stream.next();
      if (next.done) throw damaged();
      chunkStart += chunk.length;
      chunk = next.value;
    }
  }

  const indexLength = Number(new DataView(await bytesAt(0, 8)).getBigUint64(0, true));
  if (indexLength > MAX_INDEX_BYTES) throw damaged();
  const index = new TextDecoder().decode(await bytesAt(8, indexLength));
  let tensors: Tensor[];
  try {
    tensors = Object.entries<Omit<Tensor, "name">>(JSON.parse(index))
      .filter(([name]) => name !== "__metadata__")
      .map(([name, entry]) => ({ ...entry, name }))
      .sort((a, b) => a.data_offsets[0] - b.data_offsets[0]);
  } catch {
    throw damaged();
  }

  return {
    tensors,
    async read({ dtype, data_offsets: [start, end] }, first, count) {
      const type = NUMBER_TYPES[dtype];
      if (!type) throw unsupported(`a model with ${dtype} weights`);
      if (start + (first + count) * type.bytes > end) throw damaged();
      return type.decode(await bytesAt(8 + indexLength + start + first * type.bytes, count * type.bytes));
    },
    async finish() {
      for await (const _ of stream);
    },
  };
}

/** A bfloat16 is the upper half of a float32. */
function fromBfloat16(bytes: ArrayBuffer): Float32Array {
  const halves = new Uint16Array(bytes);
  const bits = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) bits[i] = (halves[i] as number) << 16;
  return new Float32Array(bits.buffer);
}
