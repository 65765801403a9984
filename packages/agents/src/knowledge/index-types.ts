// What an index stores. sqlite.ts and postgres.ts each give one. Ranking is not their job, so both rank alike.
import type { Passage } from "@loopwright/documents";

export interface IndexState {
  /** Stands for the embedding model, and for how documents are split into passages and words. */
  readonly model: string;
  /** Changes with every write. */
  readonly revision: string;
  /** Whether an update has ever run to its end under this model. */
  readonly isWhole: boolean;
}

export interface IndexedDocument {
  readonly id: string;
  /** Differs between versions of its content. */
  readonly fingerprint: string;
  readonly passages: readonly { passage: Passage; words: Uint32Array; vector: Float32Array | undefined }[];
}

/** What a process holds in memory of one passage. A number is never given to another passage. */
export interface Row {
  readonly number: number;
  readonly words: Uint32Array;
  /** Absent where the database compares the vectors. */
  readonly vector?: Float32Array | undefined;
}

export interface Index {
  state(): Promise<IndexState | undefined>;
  /** Empties the index if it was made under another model. */
  useModel(model: string): Promise<void>;
  /** By the id of each document. */
  fingerprints(): Promise<Map<string, string>>;
  /** Writes all of it or nothing. It is false, and writes nothing, if the index now has another model. */
  write(
    model: string,
    change: { put: readonly IndexedDocument[]; remove: readonly string[]; isWhole: boolean },
  ): Promise<boolean>;
  /** Of all the passages, rising. */
  numbers(): Promise<number[]>;
  /** This and `passages` leave out those that have been deleted. */
  rows(numbers: readonly number[]): Promise<Row[]>;
  passages(numbers: readonly number[]): Promise<{ number: number; document: string; json: string }[]>;
  /** The cosine of each row's vector to `vector`. */
  similarities(vector: Float32Array, rows: readonly Row[]): Promise<Float32Array>;
  close(): Promise<void>;
}

export const bytesOf = (array: Uint32Array | Float32Array) =>
  Buffer.from(array.buffer, array.byteOffset, array.byteLength);

/** A copy, which starts at a multiple of four bytes as a typed array must. */
export const bufferOf = (bytes: Uint8Array) => new Uint8Array(bytes).buffer;
