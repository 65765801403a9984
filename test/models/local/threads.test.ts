import { freeCores } from "@loopwright/models/local";
import { expect, test } from "vitest";

test.each([
  ["the model alone keeps all its cores", 4, 4000, 4000, 4],
  ["light use by others takes none", 4, 4000, 3850, 4],
  ["a busy program takes one, though it gets only a part of it", 2, 2000, 1333, 1],
  ["the core comes back when that program ends", 2, 1000, 1000, 2],
  ["a machine that is full leaves one", 8, 8000, 10, 1],
])("%s", (_, cores, busy, own, free) => {
  expect(freeCores({ at: 0, cores, busy: 0, own: 0 }, { at: 1000, cores, busy, own })).toBe(free);
});
