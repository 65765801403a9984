// While an answer is checked against its source, each value that was found stands in it as a `Quote`.
import { isFields, type Json, type Path } from "@loopwright/base";
import type { Occurrence } from "./ranges.ts";

/** A class, so that no JSON from a model can pass for one. */
export class Quote {
  /** As the model wrote it. */
  readonly written: string | number;
  readonly occurrences: readonly Occurrence[];
  /** The schema wants a whole number. */
  readonly isWhole: boolean;
  /** The occurrence that it is taken to be. */
  range: Occurrence | undefined;
  /** In the source's spelling, or as the date that it is, once `range` is chosen. */
  value: string | number;

  constructor(written: string | number, occurrences: readonly Occurrence[], isWhole: boolean) {
    this.isWhole = isWhole;
    this.written = written;
    this.value = written;
    this.occurrences = occurrences;
  }
}

/** Copies an answer, with each quote replaced by its value. */
export function withoutQuotes(answer: unknown): Json {
  if (answer instanceof Quote) return answer.value;
  if (Array.isArray(answer)) return answer.map(withoutQuotes);
  if (!isFields(answer)) return answer as Json;
  return Object.fromEntries(Object.entries(answer).map(([key, member]) => [key, withoutQuotes(member)]));
}

export function quotesIn(answer: unknown): { path: Path; quote: Quote }[] {
  const found: { path: Path; quote: Quote }[] = [];
  function visit(value: unknown, path: Path): void {
    if (value instanceof Quote) found.push({ path, quote: value });
    else if (Array.isArray(value)) for (const [i, item] of value.entries()) visit(item, [...path, i]);
    else if (isFields(value)) for (const [key, member] of Object.entries(value)) visit(member, [...path, key]);
  }
  visit(answer, []);
  return found;
}
