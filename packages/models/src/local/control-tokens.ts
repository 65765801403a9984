// A chat template marks turns with control tokens, such as "<|im_end|>". The same characters in a message, a tool's
// result or a schema must stay plain text, or that text could end its turn and speak as the system.
//
// So each character of theirs that could open a control token is marked before the template is filled in. Where a
// marked one does open such a token in the finished prompt, the prompt is cut there, and the halves are tokenized apart.
import { randomUUID } from "node:crypto";
import { isFields } from "@loopwright/base";
import type { LlamaModel, Token } from "node-llama-cpp";

export interface PromptTokenizer {
  /** Marks each string in a JSON value, keys too, as text that holds no control token. */
  asText<T>(value: T): T;
  /** Takes a prompt made of a template's own text and of what `asText` gave. */
  tokenize(prompt: string): Token[];
}

export function promptTokenizer(model: LlamaModel): PromptTokenizer {
  const controls = controlTexts(model);
  const openers = new Set(controls.map((text) => [...text][0] as string));
  const mark = randomUUID().replaceAll("-", "");

  function asText(value: unknown): unknown {
    if (typeof value === "string")
      return Array.from(value, (char) => (openers.has(char) ? mark + char : char)).join("");
    if (Array.isArray(value)) return value.map(asText);
    if (!isFields(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [asText(key), asText(each)]));
  }

  function tokenize(prompt: string): Token[] {
    const pieces = prompt.split(mark);
    const text = pieces.join("");
    const cuts = [0];
    let marked = 0;
    for (const piece of pieces.slice(0, -1)) {
      marked += piece.length;
      const control = controls.find((each) => text.startsWith(each, marked));
      if (control) cuts.push(marked + ([...control][0] as string).length);
    }
    const tokens = cuts.flatMap((cut, index) =>
      model.tokenize(text.slice(cut, cuts[index + 1]), true, index > 0 ? "trimLeadingSpace" : undefined),
    );
    const { bos, shouldPrependBosToken } = model.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  }

  return { asText: asText as PromptTokenizer["asText"], tokenize };
}

/** The kinds of token in a GGUF file that the tokenizer finds by their text. */
const [UNKNOWN, CONTROL, USER_DEFINED] = [2, 3, 4];

function controlTexts({ fileInfo }: LlamaModel): string[] {
  const { tokens = [], token_type: types = [] } = fileInfo.metadata.tokenizer.ggml;
  // Tags such as "<tool_call>" are of the last kind, and so are some runs of spaces, which are plain text.
  return tokens.filter((text, token) => {
    const type: number | undefined = types[token];
    return text !== "" && (type === UNKNOWN || type === CONTROL || (type === USER_DEFINED && /^[<[]/.test(text)));
  });
}
