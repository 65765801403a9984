// Embedding models of the sentence-transformers library that are a BERT followed by pooling.
import type { Repository } from "../hub.ts";
import {
  type Architecture,
  type Config,
  planFrom,
  requiredJson,
  sizesOf,
  type TensorPlan,
  unsupported,
} from "./architecture.ts";
import { f32, u32 } from "./gguf.ts";
import { embeddingTokenizer, type TokenizerFile } from "./tokenizer.ts";

interface BertConfig extends Config {
  layer_norm_eps: number;
  type_vocab_size: number;
  position_embedding_type?: string;
}

/** llama.cpp's numbers for the ways to make one vector out of those of the tokens. */
const POOLING: Record<string, number> = { pooling_mode_mean_tokens: 1, pooling_mode_cls_token: 2 };

export async function bert(repository: Repository, config: BertConfig): Promise<Architecture> {
  if (config.hidden_act !== "gelu" || (config.position_embedding_type ?? "absolute") !== "absolute") {
    throw unsupported("a BERT model with this hidden_act or position_embedding_type");
  }
  const pooling = await readPooling(repository);
  // The model was trained on texts up to this length, which is often less than it has positions for.
  const trained = await requiredJson<{ max_seq_length?: number }>(repository, "sentence_bert_config.json");
  const maxTokens = Math.min(trained.max_seq_length ?? Number.POSITIVE_INFINITY, config.max_position_embeddings);
  const tokenizer = embeddingTokenizer(await requiredJson<TokenizerFile>(repository, "tokenizer.json"));

  const tensors: Record<string, TensorPlan> = {
    "embeddings.word_embeddings": { name: "token_embd", type: "Q8_0", rows: tokenizer.size },
    "embeddings.position_embeddings": { name: "position_embd", type: "F32", rows: maxTokens },
    "embeddings.token_type_embeddings": { name: "token_types", type: "F32" },
    "embeddings.LayerNorm": { name: "token_embd_norm" },
    "encoder.layer.#.attention.self.query": { name: "blk.#.attn_q" },
    "encoder.layer.#.attention.self.key": { name: "blk.#.attn_k" },
    "encoder.layer.#.attention.self.value": { name: "blk.#.attn_v" },
    "encoder.layer.#.attention.output.dense": { name: "blk.#.attn_output" },
    "encoder.layer.#.attention.output.LayerNorm": { name: "blk.#.attn_output_norm" },
    "encoder.layer.#.intermediate.dense": { name: "blk.#.ffn_up" },
    "encoder.layer.#.output.dense": { name: "blk.#.ffn_down" },
    "encoder.layer.#.output.LayerNorm": { name: "blk.#.layer_output_norm" },
  };
  return {
    metadata: {
      ...sizesOf(config, maxTokens),
      "bert.attention.layer_norm_epsilon": f32(config.layer_norm_eps),
      "bert.attention.causal": false,
      "bert.pooling_type": u32(pooling),
      ...tokenizer.metadata,
      "tokenizer.ggml.token_type_count": u32(config.type_vocab_size),
    },
    plan: (tensor) => (/^pooler\.|\.position_ids$/.test(tensor) ? undefined : planFrom(tensors, tensor)),
  };
}

async function readPooling(repository: Repository): Promise<number> {
  const modules = await requiredJson<{ type: string; path: string }[]>(repository, "modules.json");
  const steps = modules.map(({ type }) => type.split(".").at(-1)).join(", ");
  if (!/^Transformer, Pooling(, Normalize)?$/.test(steps)) throw unsupported(`a model with the modules ${steps}`);
  const flags = await requiredJson<Record<string, unknown>>(repository, `${modules[1]?.path}/config.json`);
  const mode = Object.keys(flags)
    .filter((flag) => flag.startsWith("pooling_mode_") && flags[flag])
    .join(" and ");
  const pooling = POOLING[mode];
  if (!pooling) throw unsupported(`a model with ${mode || "no known pooling"}`);
  return pooling;
}
