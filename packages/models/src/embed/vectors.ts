// A vector is a Float32Array of length 1. As text, in a record or the cache, it is the base64 of its bytes.
import { RequestFailure } from "../failure.ts";

export function toBase64(vector: Float32Array): string {
  return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString("base64");
}

export function fromBase64(text: string): Float32Array {
  // The copy starts at a multiple of four bytes, which a Buffer may not.
  const { buffer, length } = new Uint8Array(Buffer.from(text, "base64"));
  return new Float32Array(buffer, 0, Math.floor(length / 4));
}

/** Checks what a model gave for `count` texts, and scales each vector to length 1. */
export function readVectors(given: unknown, count: number, dimensions: number | undefined): Float32Array[] {
  const refuse = (message: string) => new RequestFailure(message, { retryable: false });
  if (!Array.isArray(given)) throw refuse("its answer has no vectors");
  if (given.length !== count) throw refuse(`it gave ${given.length} vectors for ${count} texts`);
  return given.map((each) => {
    const numbers: number[] = Array.from(each ?? []);
    const length = Math.sqrt(numbers.reduce((sum, value) => sum + value * value, 0));
    if (!numbers.every(Number.isFinite) || length === 0) throw refuse("a vector is missing, all zeros or not numbers");
    const wanted = dimensions ?? given[0].length;
    if (numbers.length !== wanted) throw refuse(`it gave a vector of ${numbers.length} dimensions, not ${wanted}`);
    return new Float32Array(numbers.map((value) => value / length));
  });
}
