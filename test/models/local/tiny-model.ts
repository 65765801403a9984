// A real GGUF file of under a megabyte, which llama.cpp runs. Its weights are set so that each token depends only on the
// one before: after a line break it writes the given tokens, and then ends its turn.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BYTE_SPELLINGS, f32, ggufHeader, u32 } from "@loopwright/models/local";
import { afterAll } from "vitest";

export const folder = mkdtempSync(join(tmpdir(), "loopwright-tiny-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export const CHATML =
  "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}{{ '<|im_start|>assistant\\n' }}";

const spelled = (text) => [...Buffer.from(text)].map((byte) => BYTE_SPELLINGS[byte]).join("");

const CONTROLS = ["<|im_start|>", "<|im_end|>"];
const TAGS = ["<tool_call>", "</tool_call>", "<think>", "</think>"];
const WIDTH = 288;
let count = 0;

/** A token is text or bytes, and may come once. In place of one, a list gives several that are equally likely. */
export function tinyModel(says, { template = CHATML, forever = false, path = join(folder, `${count++}.gguf`) } = {}) {
  const steps = ["\n", ...says, forever ? says[0] : "<|im_end|>"].map((step) => [step].flat().map(spelled));
  const tokens = [...new Set([...BYTE_SPELLINGS, ...CONTROLS, ...TAGS, "ab", ...steps.flat()])];
  const matrix = (valueAt) =>
    Float32Array.from({ length: tokens.length * WIDTH }, (_, at) =>
      valueAt(tokens[Math.floor(at / WIDTH)], at % WIDTH),
    );
  // Where a grammar forbids the next token, the model closes what is open.
  const otherwise = { "<|im_end|>": 0.3, "}": 0.2, '"': 0.1 };
  const nextAfter = tokens.map((token) => steps[steps.findIndex((step) => step.includes(token)) + 1 || steps.length]);
  const zeros = (rows, columns) => [new Float32Array(rows * columns), rows];
  const norm = [new Float32Array(WIDTH).fill(1), 1];
  const weights = Object.entries({
    token_embd: [matrix((token, column) => Number(tokens[column] === token)), tokens.length],
    output: [
      matrix((token, column) => (nextAfter[column]?.includes(token) ? 2 : (otherwise[token] ?? 0))),
      tokens.length,
    ],
    output_norm: norm,
    "blk.0.attn_norm": norm,
    "blk.0.ffn_norm": norm,
    ...Object.fromEntries(
      ["attn_q", "attn_k", "attn_v", "ffn_gate", "ffn_up"].map((name) => [`blk.0.${name}`, zeros(32, WIDTH)]),
    ),
    "blk.0.attn_output": zeros(WIDTH, 32),
    "blk.0.ffn_down": zeros(WIDTH, 32),
  });
  const metadata = {
    "general.architecture": "llama",
    "llama.block_count": u32(1),
    "llama.context_length": u32(2048),
    "llama.embedding_length": u32(WIDTH),
    "llama.feed_forward_length": u32(32),
    "llama.attention.head_count": u32(1),
    "llama.attention.key_length": u32(32),
    "llama.attention.value_length": u32(32),
    "llama.attention.layer_norm_rms_epsilon": f32(1e-9),
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "llama-bpe",
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": Int32Array.from(tokens, (token) =>
      CONTROLS.includes(token) ? 3 : TAGS.includes(token) ? 4 : 1,
    ),
    "tokenizer.ggml.merges": ["a b"],
    "tokenizer.ggml.bos_token_id": u32(256),
    "tokenizer.ggml.eos_token_id": u32(257),
    "tokenizer.ggml.add_bos_token": false,
    ...(template && { "tokenizer.chat_template": template }),
  };
  const tensors = weights.map(([name, [data, rows]]) => ({
    name: `${name}.weight`,
    rows,
    columns: data.length / rows,
    type: "F32",
  }));
  writeFileSync(
    path,
    Buffer.concat([ggufHeader(metadata, tensors), ...weights.map(([, [data]]) => Buffer.from(data.buffer))]),
  );
  return path;
}
