// Turns a model's tokens back into text.
import type { LlamaModel, Token } from "node-llama-cpp";

let unprintable = 256;

/** How a byte-level vocabulary spells each byte: as itself, or from character 256 on if it cannot be printed. */
export const BYTE_SPELLINGS = Array.from({ length: 256 }, (_, byte) =>
  String.fromCharCode((byte > 32 && byte < 127) || (byte > 160 && byte !== 173) ? byte : unprintable++),
);

const BYTES = new Map(BYTE_SPELLINGS.map((char, byte) => [char, Buffer.of(byte)]));

/**
 * Gives a function from each token of a reply to its text. A token that ends inside a character has "", and the
 * character comes with the token that completes it. The token that ends the reply has no text of its own.
 */
export function textReader(model: LlamaModel): (token: Token) => string {
  let before: Token[] = [];
  let unfinished: Token[] = [];
  return (token) => {
    const isLast = model.isEogToken(token);
    if (!isLast) unfinished.push(token);
    const text = textOf(model, unfinished, before);
    if (!isLast && text.endsWith("\uFFFD")) return "";
    [before, unfinished] = [unfinished, []];
    return text;
  };
}

/** `before` are the tokens just before, from which some tokenizers tell whether a word starts with a space. */
function textOf(model: LlamaModel, tokens: readonly Token[], before: readonly Token[]): string {
  const { model: kind, tokens: vocabulary } = model.fileInfo.metadata.tokenizer.ggml;
  if (kind !== "gpt2") return model.detokenize(tokens, true, before);
  // For many byte-level vocabularies, `detokenize` drops a space before punctuation: "a !== b" becomes "a!== b".
  const bytes = tokens.flatMap((token) => {
    const spelling = vocabulary[token] ?? "";
    if (!model.getTokenAttributes(token).normal) return Buffer.from(spelling);
    return Array.from(spelling, (char) => BYTES.get(char) ?? Buffer.from(char));
  });
  return Buffer.concat(bytes).toString();
}
