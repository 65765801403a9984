// A hub on this machine, with tiny generated models.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** Serves `files` as every repository, into an empty cache. `intercept` may answer a request for a file itself. */
export async function startHub(files, intercept = (_request, _response, _bytes) => false) {
  const bytesOf = (path) =>
    Buffer.from(
      files[path].constructor === Object || Array.isArray(files[path]) ? JSON.stringify(files[path]) : files[path],
    );
  function describe(path) {
    const bytes = bytesOf(path);
    const oid = createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
    const lfs = { oid: createHash("sha256").update(bytes).digest("hex") };
    return { type: "file", path, size: bytes.length, oid, ...(/\.(gguf|safetensors)$/.test(path) && { lfs }) };
  }
  const requests = [];
  const server = await listen((request, response) => {
    requests.push(request);
    const path = decodeURIComponent(request.url.split("/resolve/main/")[1] ?? "");
    if (path) return intercept(request, response, bytesOf(path)) || response.end(bytesOf(path));
    // Five files a page.
    const from = Number(new URL(request.url, server.url).searchParams.get("cursor"));
    const paths = Object.keys(files);
    if (from + 5 < paths.length) response.setHeader("link", `<${server.url}/api/more?cursor=${from + 5}>; rel="next"`);
    response.end(JSON.stringify(paths.slice(from, from + 5).map(describe)));
  });
  const cache = mkdtempSync(join(tmpdir(), "loopwright-weights-"));
  vi.stubEnv("HF_ENDPOINT", `${server.url}/`);
  vi.stubEnv("HF_TOKEN", "");
  vi.stubEnv("LOOPWRIGHT_CACHE", cache);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(cache, { recursive: true, force: true });
  });
  return {
    ...server,
    cache,
    requests,
    downloads: () => requests.filter(({ url }) => /\.(gguf|safetensors)$/.test(url)),
    cached: () =>
      readdirSync(cache, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ name }) => name)
        .sort(),
  };
}

/** Different for each tensor and place, and exact in every number type. */
export function valuesOf(name, shape) {
  const bytes = createHash("shake256", { outputLength: shape.reduce((a, b) => a * b) })
    .update(name)
    .digest();
  return Float32Array.from(bytes, (byte) => (byte - 128) / 256);
}

const half = (bits) => (bits << 1 ? ((bits >>> 16) & 0x8000) | (((bits & 0x7fffffff) >>> 13) - (112 << 10)) : 0);
const ENCODINGS = {
  F32: (bits) => bits,
  BF16: (bits) => Uint16Array.from(bits, (each) => each >>> 16),
  F16: (bits) => Uint16Array.from(bits, half),
};

export function safetensors(shapes, dtype = "BF16") {
  let end = 0;
  const entries = Object.entries(shapes).map(([name, shape]) => {
    const bytes = Buffer.from(ENCODINGS[dtype](new Uint32Array(valuesOf(name, shape).buffer)).buffer);
    end += bytes.length;
    return { bytes, entry: [name, { dtype, shape, data_offsets: [end - bytes.length, end] }] };
  });
  // The index need not be in the order of the data.
  const index = Buffer.from(
    JSON.stringify({ __metadata__: {}, ...Object.fromEntries(entries.map(({ entry }) => entry).reverse()) }),
  );
  const length = Buffer.from(BigUint64Array.of(BigInt(index.length)).buffer);
  return Buffer.concat([length, index, ...entries.map(({ bytes }) => bytes)]);
}

const SIZES = { hidden_size: 64, intermediate_size: 96, num_attention_heads: 2, num_hidden_layers: 1 };

export function tinyLlama(config = {}, dtype = "BF16") {
  return {
    "config.json": {
      ...SIZES,
      model_type: "llama",
      hidden_act: "silu",
      max_position_embeddings: 128,
      num_key_value_heads: 1,
      rms_norm_eps: 1e-5,
      rope_theta: 10_000,
      bos_token_id: 3,
      eos_token_id: 3,
      ...config,
    },
    "tokenizer.json": {
      added_tokens: [
        { id: 3, content: "<|im_end|>", special: true },
        { id: 4, content: "<think>", special: false },
      ],
      pre_tokenizer: { type: "Sequence", pretokenizers: [{ type: "Digits" }, { type: "ByteLevel" }] },
      model: { type: "BPE", vocab: { Ġa: 2, Ġ: 0, a: 1 }, merges: [["Ġ", "a"]] },
    },
    "tokenizer_config.json": { chat_template: "{{ messages[0].content }} →" },
    "model-00001-of-00002.safetensors": safetensors(
      { "model.embed_tokens.weight": [8, 64], "model.layers.0.self_attn.q_proj.weight": [64, 64] },
      dtype,
    ),
    "model-00002-of-00002.safetensors": safetensors(
      { "model.layers.0.mlp.down_proj.weight": [64, 96], "model.norm.weight": [64] },
      dtype,
    ),
  };
}

/** A whole BERT that llama.cpp can run. It reads 16 tokens, and knows the letters from a to z as words. */
export function tinyBert(pooling = { pooling_mode_mean_tokens: true }) {
  const special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"];
  const tokens = [...special, ..."abcdefghijklmnopqrstuvwxyz", "##s"];
  const shapes = {
    "embeddings.word_embeddings.weight": [tokens.length, 64],
    "embeddings.position_embeddings.weight": [32, 64],
    "embeddings.token_type_embeddings.weight": [2, 64],
  };
  const withBias = {
    "embeddings.LayerNorm": [64],
    "encoder.layer.0.attention.self.query": [64, 64],
    "encoder.layer.0.attention.self.key": [64, 64],
    "encoder.layer.0.attention.self.value": [64, 64],
    "encoder.layer.0.attention.output.dense": [64, 64],
    "encoder.layer.0.attention.output.LayerNorm": [64],
    "encoder.layer.0.intermediate.dense": [96, 64],
    "encoder.layer.0.output.dense": [64, 96],
    "encoder.layer.0.output.LayerNorm": [64],
    "pooler.dense": [64, 64],
  };
  for (const [name, shape] of Object.entries(withBias)) {
    Object.assign(shapes, { [`${name}.weight`]: shape, [`${name}.bias`]: [shape[0]] });
  }
  return {
    "config.json": {
      ...SIZES,
      model_type: "bert",
      hidden_act: "gelu",
      max_position_embeddings: 32,
      layer_norm_eps: 1e-12,
      type_vocab_size: 2,
    },
    "modules.json": [
      { path: "", type: "sentence_transformers.models.Transformer" },
      { path: "1_Pooling", type: "sentence_transformers.models.Pooling" },
    ],
    "1_Pooling/config.json": pooling,
    "sentence_bert_config.json": { max_seq_length: 16 },
    "tokenizer.json": {
      added_tokens: special.map((content, id) => ({ id, content, special: true })),
      normalizer: { type: "BertNormalizer", lowercase: true },
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: { single: [{ SpecialToken: { id: "[CLS]" } }, {}, { SpecialToken: { id: "[SEP]" } }] },
      model: { type: "WordPiece", unk_token: "[UNK]", vocab: Object.fromEntries(tokens.map((text, id) => [text, id])) },
    },
    "model.safetensors": safetensors(shapes, "F32"),
  };
}
