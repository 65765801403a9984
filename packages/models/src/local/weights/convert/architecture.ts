// What the converter needs to know about a family of models. llama.ts and bert.ts each describe one.
import type { Repository } from "../hub.ts";
import { type Metadata, u32 } from "./gguf.ts";
import type { TensorType } from "./quantize.ts";

export interface Architecture {
  metadata: Metadata;
  /** What becomes of a tensor: undefined if llama.cpp does not use it. It throws for one that it does not know. */
  plan(name: string): TensorPlan | undefined;
}

export interface TensorPlan {
  /** llama.cpp's name for it. */
  name: string;
  /** For a tensor that must be more exact than the rest. */
  type?: TensorType;
  /** Keeps only the first rows. */
  rows?: number;
  /** The rows of each attention head, for a tensor whose output gets rotary positions. */
  headSize?: number;
}

/** The part of config.json that all architectures have. */
export interface Config {
  model_type: string;
  hidden_act: string;
  hidden_size: number;
  intermediate_size: number;
  max_position_embeddings: number;
  num_attention_heads: number;
  num_hidden_layers: number;
}

export function sizesOf(config: Config, contextLength: number): Metadata {
  const { model_type: name } = config;
  return {
    "general.architecture": name,
    [`${name}.block_count`]: u32(config.num_hidden_layers),
    [`${name}.context_length`]: u32(contextLength),
    [`${name}.embedding_length`]: u32(config.hidden_size),
    [`${name}.feed_forward_length`]: u32(config.intermediate_size),
    [`${name}.attention.head_count`]: u32(config.num_attention_heads),
  };
}

/** Looks up a tensor such as "layers.3.mlp.up_proj.weight" in a table where "#" stands for the layer's number. */
export function planFrom(table: Record<string, TensorPlan>, tensor: string): TensorPlan {
  const [, part = "", ending] = /^(.*)\.(weight|bias)$/.exec(tensor) ?? [];
  const layer = /\d+/.exec(part)?.[0] ?? "#";
  const plan = table[part.replace(layer, "#")];
  if (!plan) throw unsupported(`the tensor ${JSON.stringify(tensor)}`);
  return { ...plan, name: `${plan.name.replace("#", layer)}.${ending}` };
}

export async function requiredJson<T>(repository: Repository, path: string): Promise<T> {
  const text = await repository.text(path);
  if (text === undefined) throw unsupported(`a model with no ${path}`);
  return JSON.parse(text);
}

export function unsupported(what: string): Error {
  return new Error(
    `${what} cannot be converted. Only SmolLM2, SmolLM3, Granite 3 and BERT embedding models can. Name a GGUF repository or file of this model, such as local/OWNER/MODEL-GGUF:Q4_K_M`,
  );
}
