// The errors of this package, and the words that they share.
import { closest, distance } from "fastest-levenshtein";
import { type Failure, WorkflowError } from "loopwright";

/** The caller's input or options are wrong. */
export function invalid(message: string, cause?: unknown): WorkflowError {
  return new WorkflowError("invalid_input", message, { cause });
}

/** Reads the fields and not the class, since a workflow may bring its own copy of the engine. */
export function failureOf(error: unknown): Failure {
  const { code, message, node } = Object(error) as Record<string, unknown>;
  return {
    code: typeof code === "string" ? code : "failed",
    message: hidePasswords(typeof message === "string" && message ? message : String(error)),
    ...(typeof node === "string" && { node }),
  };
}

export function hidePasswords(text: string): string {
  return text.replace(/(:\/\/[^\s:/]{0,200}:)[^\s/]{1,1000}@/g, "$1***@").replace(/([?&]password=)[^\s&"]+/gi, "$1***");
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export function quoteAll(names: readonly string[]): string {
  return names.slice(0, 20).map(quote).join(", ") + (names.length > 20 ? ", …" : "");
}

/** The candidate that is most like `name`, and whether it is close enough to be a misspelling of it. */
export function nearest(name: string, candidates: readonly string[]): { name: string; isClose: boolean } | undefined {
  if (candidates.length === 0) return undefined;
  const wanted = name.slice(0, 200).toLowerCase();
  const lowered = candidates.map((candidate) => candidate.slice(0, 200).toLowerCase());
  const best = lowered.find((candidate) => candidate.includes(wanted)) ?? closest(wanted, lowered);
  const isClose = best.includes(wanted) || distance(wanted, best) <= Math.max(2, wanted.length / 3);
  return { name: candidates[lowered.indexOf(best)] as string, isClose };
}

export function suggest(name: string, candidates: readonly string[]): string {
  const found = nearest(name, candidates);
  if (!found) return "There are none.";
  return found.isClose ? `Did you mean ${quote(found.name)}?` : `Use one of ${quoteAll(candidates)}.`;
}
