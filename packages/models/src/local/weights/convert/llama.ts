// The architecture "llama", which SmolLM2 has, and two that differ little from it: SmolLM3 and Granite 3.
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
import { bytePairTokenizer, type TokenizerFile } from "./tokenizer.ts";

interface LlamaConfig extends Config, Partial<Record<keyof typeof SCALES, number>> {
  num_key_value_heads: number;
  rms_norm_eps: number;
  bos_token_id: number;
  eos_token_id: number;
  rope_theta?: number;
  rope_scaling?: unknown;
  head_dim?: number;
  no_rope_layers?: number[];
}

/** Granite multiplies by a constant in four places. These are their keys in config.json, and in GGUF. */
const SCALES = {
  attention_multiplier: "attention.scale",
  embedding_multiplier: "embedding_scale",
  residual_multiplier: "residual_scale",
  logits_scaling: "logit_scale",
};

export async function llama(repository: Repository, config: LlamaConfig): Promise<Architecture> {
  const { model_type: name, rope_theta: ropeBase } = config;
  const headSize = config.hidden_size / config.num_attention_heads;
  // llama.cpp would load a model that differs in one of these, and give wrong answers.
  const differences = {
    hidden_act: config.hidden_act !== "silu",
    rope_scaling: Boolean(config.rope_scaling),
    rope_theta: ropeBase === undefined,
    head_dim: (config.head_dim ?? headSize) !== headSize,
    no_rope_layers: config.no_rope_layers?.some((hasRope, layer) => Boolean(hasRope) === (layer % 4 === 3)),
    eos_token_id: typeof config.eos_token_id !== "number",
  };
  const [different] = Object.entries(differences).find(([, differs]) => differs) ?? [];
  if (different) throw unsupported(`a ${name} model with this ${different}`);

  const tokenizer = bytePairTokenizer(await requiredJson<TokenizerFile>(repository, "tokenizer.json"));
  const template =
    (await repository.text("chat_template.jinja")) ??
    (await requiredJson<{ chat_template?: unknown }>(repository, "tokenizer_config.json")).chat_template;

  const scales = Object.entries(name === "granite" ? SCALES : {}).map(([own, key]) => [
    `${name}.${key}`,
    f32(config[own as keyof typeof SCALES] ?? 1),
  ]);
  const vocabulary = { type: "Q8_0", rows: tokenizer.size } as const;
  const tensors: Record<string, TensorPlan> = {
    "model.embed_tokens": { name: "token_embd", ...vocabulary },
    "model.layers.#.input_layernorm": { name: "blk.#.attn_norm" },
    "model.layers.#.self_attn.q_proj": { name: "blk.#.attn_q", headSize },
    "model.layers.#.self_attn.k_proj": { name: "blk.#.attn_k", headSize },
    "model.layers.#.self_attn.v_proj": { name: "blk.#.attn_v" },
    "model.layers.#.self_attn.o_proj": { name: "blk.#.attn_output" },
    "model.layers.#.post_attention_layernorm": { name: "blk.#.ffn_norm" },
    "model.layers.#.mlp.gate_proj": { name: "blk.#.ffn_gate" },
    "model.layers.#.mlp.up_proj": { name: "blk.#.ffn_up" },
    "model.layers.#.mlp.down_proj": { name: "blk.#.ffn_down" },
    "model.norm": { name: "output_norm" },
    lm_head: { name: "output", ...vocabulary },
  };
  return {
    metadata: {
      ...sizesOf(config, config.max_position_embeddings),
      [`${name}.attention.head_count_kv`]: u32(config.num_key_value_heads),
      [`${name}.attention.layer_norm_rms_epsilon`]: f32(config.rms_norm_eps),
      [`${name}.rope.freq_base`]: f32(ropeBase as number),
      ...Object.fromEntries(scales),
      ...tokenizer.metadata,
      "tokenizer.ggml.bos_token_id": u32(config.bos_token_id),
      "tokenizer.ggml.eos_token_id": u32(config.eos_token_id),
      ...(typeof template === "string" && { "tokenizer.chat_template": template }),
    },
    plan(tensor) {
      if (tensor.endsWith(".bias")) throw unsupported(`a ${name} model with biases`);
      return planFrom(tensors, tensor);
    },
  };
}
