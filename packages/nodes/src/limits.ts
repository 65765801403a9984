/** Past these, a reply or an option is refused. They keep the cost of reading linear in the text's length. */
export const LIMITS = {
  /** Characters in one reply. */
  length: 10_000_000,
  /** Lists, objects and scalars in one reply. Each takes a model at least a token, and a validator some microseconds. */
  values: 200_000,
  /** Lists and objects inside one another. */
  depth: 100,
  /** Separate bracketed passages in one reply. Brackets inside a JSON value do not count. */
  passages: 10_000,
  /** Problems, and repairs, reported for one reply. */
  notes: 50,
  /** Characters in one source, the pieces that it is cut into, and the votes on one answer. */
  source: 10_000_000,
  pieces: 10_000,
  votes: 25,
} as const;

export const TOO_LONG = `The reply is longer than ${LIMITS.length} characters.`;
export const TOO_LARGE = `The reply holds more than ${LIMITS.values} values.`;
