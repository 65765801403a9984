// Turns a tokenizer.json into GGUF metadata. llama.cpp has its own code for each way of splitting text, so a tokenizer
// is taken only if it splits in a way that was checked against that code.
import { unsupported } from "./architecture.ts";
import { type Metadata, u32 } from "./gguf.ts";

interface Splitter {
  type: string;
  pretokenizers?: Splitter[];
  pattern?: { Regex?: string };
  individual_digits?: boolean;
}

interface PostProcessor {
  processors?: PostProcessor[];
  single?: { SpecialToken?: { id: string } }[];
}

export interface TokenizerFile {
  added_tokens: { id: number; content: string; special: boolean }[];
  normalizer: { type: string; lowercase?: boolean; strip_accents?: boolean; precompiled_charsmap?: string } | null;
  pre_tokenizer: Splitter | null;
  post_processor: PostProcessor | null;
  model:
    | { type: "BPE"; vocab: Record<string, number>; merges: (string | string[])[] }
    | { type: "WordPiece"; vocab: Record<string, number>; unk_token: string }
    | { type: "Unigram"; vocab: [token: string, score: number][]; unk_id: number };
}

interface Tokenizer {
  /** How many tokens it has. */
  size: number;
  metadata: Metadata;
}

const TOKEN_TYPES = { normal: 1, unknown: 2, control: 3, added: 4 };

const SMOLLM3_WORDS = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

/** llama.cpp's names for the ways that Granite 3, SmolLM2 and SmolLM3 split text before they merge bytes. */
const BYTE_PAIR_SPLITS: Record<string, string> = {
  ByteLevel: "gpt-2",
  "Digits ByteLevel": "smollm",
  [`${SMOLLM3_WORDS} ByteLevel`]: "llama-bpe",
};

export function bytePairTokenizer(file: TokenizerFile): Tokenizer {
  const { model } = file;
  const split = BYTE_PAIR_SPLITS[splitOf(file.pre_tokenizer)];
  if (model.type !== "BPE" || !split || file.normalizer || markersOf(file).length > 0) throw unknownTokenizer();
  const tokens = tokensOf(file);
  const metadata = {
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": split,
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": typesOf(file, tokens),
    "tokenizer.ggml.merges": model.merges.map((merge) => [merge].flat().join(" ")),
    "tokenizer.ggml.add_bos_token": false,
  };
  return { size: tokens.length, metadata };
}

export function embeddingTokenizer(file: TokenizerFile): Tokenizer {
  const { model, normalizer } = file;
  const tokens = tokensOf(file);
  const [first, last, ...more] = markersOf(file).map((marker) => tokens.indexOf(marker));
  if (first === undefined || last === undefined || more.length > 0) throw unknownTokenizer();
  const types = typesOf(file, tokens);
  const common = {
    "tokenizer.ggml.token_type": types,
    "tokenizer.ggml.bos_token_id": u32(first),
    "tokenizer.ggml.eos_token_id": u32(last),
    // The key is misspelt in llama.cpp.
    "tokenizer.ggml.seperator_token_id": u32(last),
    "tokenizer.ggml.add_bos_token": true,
    "tokenizer.ggml.add_eos_token": true,
  };
  const split = splitOf(file.pre_tokenizer);

  if (model.type === "WordPiece" && normalizer?.type === "BertNormalizer" && split === "BertPreTokenizer") {
    // BERT marks the rest of a word with "##", and llama.cpp marks its start with "▁".
    const respell = (token: string) => (token.startsWith("##") ? token.slice(2) : `▁${token}`);
    const lowercase = normalizer.lowercase ?? true;
    const metadata = {
      ...common,
      "tokenizer.ggml.model": "bert",
      "tokenizer.ggml.tokens": tokens.map((token, id) => (types[id] === TOKEN_TYPES.normal ? respell(token) : token)),
      "tokenizer.ggml.unknown_token_id": u32(tokens.indexOf(model.unk_token)),
      "tokenizer.ggml.normalizer.lowercase": lowercase,
      "tokenizer.ggml.normalizer.strip_accents": normalizer.strip_accents ?? lowercase,
    };
    return { size: tokens.length, metadata };
  }

  if (model.type === "Unigram" && normalizer?.precompiled_charsmap && split === "WhitespaceSplit Metaspace") {
    types[model.unk_id] = TOKEN_TYPES.unknown;
    const metadata = {
      ...common,
      "tokenizer.ggml.model": "t5",
      "tokenizer.ggml.tokens": tokens,
      "tokenizer.ggml.scores": Float32Array.from(tokens, (_, id) => model.vocab[id]?.[1] ?? 0),
      "tokenizer.ggml.unknown_token_id": u32(model.unk_id),
      "tokenizer.ggml.precompiled_charsmap": Buffer.from(normalizer.precompiled_charsmap, "base64"),
      "tokenizer.ggml.add_space_prefix": true,
      "tokenizer.ggml.remove_extra_whitespaces": true,
    };
    return { size: tokens.length, metadata };
  }
  throw unknownTokenizer();
}

const unknownTokenizer = () => unsupported("a model with this kind of tokenizer");

/** The steps that split text, in one line. */
function splitOf(splitter: Splitter | null): string {
  if (splitter?.individual_digits === false) return "Numbers";
  return splitter?.pretokenizers?.map(splitOf).join(" ") ?? splitter?.pattern?.Regex ?? splitter?.type ?? "";
}

/** The tokens that the tokenizer puts around every text. */
function markersOf({ post_processor }: TokenizerFile): string[] {
  const steps = post_processor?.processors ?? [post_processor];
  return steps.flatMap((step) => step?.single ?? []).flatMap(({ SpecialToken }) => SpecialToken?.id ?? []);
}

/** Every token, at the index of its id. */
function tokensOf({ model, added_tokens }: TokenizerFile): string[] {
  const tokens = model.type === "Unigram" ? model.vocab.map(([token]) => token) : [];
  if (model.type !== "Unigram") for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  for (const { id, content } of added_tokens) tokens[id] = content;
  return Array.from(tokens, (token, id) => token ?? `[unused ${id}]`);
}

function typesOf({ added_tokens }: TokenizerFile, tokens: string[]): Int32Array {
  const types = new Int32Array(tokens.length).fill(TOKEN_TYPES.normal);
  for (const { id, special } of added_tokens) types[id] = special ? TOKEN_TYPES.control : TOKEN_TYPES.added;
  return types;
}
