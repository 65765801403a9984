// The values of a grounded answer, each with what is known of its evidence.
import type { Json } from "@loopwright/base";
import type { GroundedAnswer, Path } from "../../views.ts";
import { startsWith } from "../format.ts";
import type { Range } from "../values/find.ts";

export interface AnswerValue {
  path: Path;
  value: Json | undefined;
  /** "unquoted" is a value that was not looked for in the source, such as a choice from a list. */
  verdict: "rejected" | "unsure" | "quoted" | "unquoted";
  span: (Range & { page?: number | undefined }) | undefined;
}

function leavesOf(value: Json, path: Path = []): { path: Path; value: Json }[] {
  const entries = typeof value === "object" && value ? Object.entries(value) : [];
  if (!entries.length) return [{ path, value }];
  return entries.flatMap(([key, inner]) => leavesOf(inner, [...path, Array.isArray(value) ? Number(key) : key]));
}

/** Those that a person should check come first. */
export function valuesOf({ output, spans, rejected, unsure }: GroundedAnswer): AnswerValue[] {
  const spanAt = new Map(spans.map(({ path, start, end, page }) => [JSON.stringify(path), { start, end, page }]));
  const leaves = leavesOf(output).map(({ path, value }): AnswerValue => {
    const span = spanAt.get(JSON.stringify(path));
    const isUnsure = unsure.some((doubtful) => startsWith(path, doubtful));
    return { path, value, span, verdict: isUnsure ? "unsure" : span ? "quoted" : "unquoted" };
  });
  // The answers can differ on whether a value is there at all, and the majority can leave it out.
  const absent = unsure.filter((path) => !leaves.some((leaf) => startsWith(leaf.path, path)));
  return [
    ...rejected.map(({ path, value }): AnswerValue => ({ path, value, verdict: "rejected", span: undefined })),
    ...absent.map((path): AnswerValue => ({ path, value: undefined, verdict: "unsure", span: undefined })),
    ...leaves.filter(({ verdict }) => verdict === "unsure"),
    ...leaves.filter(({ verdict }) => verdict !== "unsure"),
  ];
}

/** The text to look for, to see how near a rejected value comes to the source. */
export function searchTextOf(value: Json | undefined): string {
  const texts = leavesOf(value ?? "").map((leaf) => (typeof leaf.value === "object" ? "" : String(leaf.value)));
  return texts.sort((a, b) => b.length - a.length)[0] ?? "";
}
