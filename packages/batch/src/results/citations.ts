// Moves spans and doubts from the answer that they were made for to the place in the results where that answer went.
import { distinct, isEqual, type Json, type JsonObject, type Keys, valueAt } from "@loopwright/base";
import type { Doubt, Span } from "@loopwright/nodes";
import type { Finding } from "../run/evidence.ts";

/** Its path is within the results. */
export type Placed<T> = Omit<T, "path"> & { readonly path: Keys };

const MAX_DEPTH = 4;

export const startsWith = (path: Keys, start: Keys) => start.every((key, depth) => key === path[depth]);

export function placeDoubts(findings: readonly Finding[], results: JsonObject): Placed<Doubt>[] {
  const doubtful = findings.filter(({ doubts }) => doubts.length > 0);
  return distinct(
    doubtful.flatMap((finding) => {
      const place = placeOf(finding, results) ?? [];
      return finding.doubts.map(({ path, reason }) => ({ path: [...place, ...path.map(String)], reason }));
    }),
  );
}

/** A value that code or a person has changed since is no longer what its quote says, and gets none. */
export function placeSpans(findings: readonly Finding[], results: JsonObject): Placed<Span>[] {
  const spans = new Map<string, Placed<Span>>();
  for (const finding of findings) {
    const place = placeOf(finding, results);
    for (const span of place ? unchangedSpans(finding, valueAt(results, place)) : []) {
      const path = [...(place ?? []), ...span.path.map(String)];
      spans.set(JSON.stringify(path), { ...span, path });
    }
  }
  return [...spans.values()];
}

function unchangedSpans({ spans, output }: Finding, now: unknown): Span[] {
  return spans.filter(({ path }) => isEqual(valueAt(output, path.map(String)), valueAt(now, path.map(String))));
}

/** The key that the node names. Where code moved the answer, it is the one place that holds the most of its values. */
function placeOf(finding: Finding, results: JsonObject): Keys | undefined {
  const { into, path } = finding;
  if (into !== undefined && Object.hasOwn(results, into)) return [into];
  const places = placesIn(results, []).map(([place, value]) => ({ place, fit: unchangedSpans(finding, value).length }));
  const most = places.reduce((best, { fit }) => Math.max(best, fit), 1);
  const best = places.filter(({ fit }) => fit === most).map(({ place }) => place);
  // The items of an `each` may give equal answers.
  const [only, another] = best.length > 1 ? best.filter((place) => place.at(-1) === path.at(-1)) : best;
  return another ? undefined : only;
}

export function placesIn(value: Json, path: Keys): [Keys, Json][] {
  const parts = typeof value === "object" && value !== null && path.length < MAX_DEPTH ? Object.entries(value) : [];
  return [[path, value], ...parts.flatMap(([key, part]) => placesIn(part, [...path, key]))];
}
