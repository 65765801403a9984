// Token probabilities. A reply has them only if their tokens, joined, are exactly its text.
import { field } from "@loopwright/base";
import type { ModelReply } from "./types.ts";

type Logprobs = NonNullable<ModelReply["logprobs"]>;

/** Reads a server's entries for a reply. Those before the text, such as the model's reasoning, are left out. */
export function readLogprobs(entries: readonly unknown[], content: string): { logprobs?: Logprobs } {
  // A character may be split between tokens, and then only their bytes are right.
  const decoder = new TextDecoder();
  const all = entries.map((entry) => {
    const bytes = field(entry, "bytes");
    const token = Array.isArray(bytes)
      ? decoder.decode(Uint8Array.from(bytes), { stream: true })
      : field(entry, "token");
    return { token: String(token ?? ""), logprob: Number(field(entry, "logprob")) };
  });
  let first = all.length;
  for (let length = 0; first > 0 && (length < content.length || all[first - 1]?.token === ""); ) {
    length += all[--first]?.token.length ?? 0;
  }
  const logprobs = all.slice(first);
  const isWhole = content !== "" && textOf(logprobs) === content;
  return isWhole && logprobs.every(({ logprob }) => Number.isFinite(logprob)) ? { logprobs } : {};
}

const textOf = (logprobs: Logprobs) => logprobs.map(({ token }) => token).join("");

/** The strings, numbers and words of JSON text that are not keys. */
function valuesIn(json: string): RegExpExecArray[] {
  return [...json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[^\s,:[\]{}"]+/g)].filter(([, colon]) => !colon);
}

/**
 * For a reply that a server held to a schema. llama.cpp and Ollama give each probability from before the schema, so a
 * brace, key or quote that was forced would look like a wild guess. Those count as certain. With no value, nothing is known.
 */
export function withinValues(logprobs: Logprobs): { logprobs?: Logprobs } {
  const text = textOf(logprobs);
  const isInValue = new Uint8Array(text.length);
  for (const { 0: value, index } of valuesIn(text)) {
    const quote = Number(value.startsWith('"'));
    isInValue.fill(1, index + quote, index + value.length - quote);
  }
  let end = 0;
  const counted = logprobs.map(({ token, logprob }) => {
    const start = end;
    end += token.length;
    // A token with no text is the first part of the next character.
    return { token, logprob: isInValue.subarray(start, Math.max(end, start + 1)).includes(1) ? logprob : 0 };
  });
  return isInValue.includes(1) ? { logprobs: counted } : {};
}

/**
 * The probabilities for JSON that was rewritten with its values in the same order. Each value keeps the tokens that it
 * was written with, and the text between values counts as certain.
 */
export function forRewrittenJson(logprobs: Logprobs, rewritten: string): Logprobs {
  const tokenAt = logprobs.flatMap((entry) => Array<Logprobs[number]>(entry.token.length).fill(entry));
  const originals = valuesIn(textOf(logprobs));
  const moved: Logprobs[number][] = [];
  let [next, done] = [0, 0];
  for (const { 0: value, index } of valuesIn(rewritten)) {
    while (next < originals.length && originals[next]?.[0] !== value) next++;
    const start = originals[next++]?.index ?? tokenAt.length;
    moved.push({ token: rewritten.slice(done, index), logprob: 0 });
    done = index;
    const covering = tokenAt.slice(start, start + value.length);
    for (const entry of new Set(covering)) {
      const end = index + covering.lastIndexOf(entry) + 1;
      moved.push({ token: rewritten.slice(done, end), logprob: entry.logprob });
      done = end;
    }
  }
  return [...moved, { token: rewritten.slice(done), logprob: 0 }].filter(({ token }) => token !== "");
}
