"""Converts a SmolLM2 checkpoint to the GGUF file that llama.cpp loads: local-model.py FOLDER OUT.gguf

llama.cpp's own converter is not in its conda-forge package, and needs PyTorch. This needs only `gguf`.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np

folder, out = Path(sys.argv[1]), Path(sys.argv[2])
config, tokenizer, tokenizer_config = (
    json.loads((folder / f"{name}.json").read_text("utf-8")) for name in ("config", "tokenizer", "tokenizer_config")
)
if config["model_type"] != "llama" or config["vocab_size"] != 49152:
    sys.exit("Only SmolLM2 checkpoints can be converted here. For another model, give the path of a .gguf file.")
heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]


def tensors():
    """A safetensors file is the length of a JSON index, the index, then the data."""
    file = np.memmap(folder / "model.safetensors", np.uint8, "r")
    size = int.from_bytes(file[:8].tobytes(), "little")
    index = json.loads(file[8 : 8 + size].tobytes())
    index.pop("__metadata__", None)
    for name, entry in index.items():
        if entry["dtype"] != "BF16":
            sys.exit(f"{name} is {entry['dtype']}, and only BF16 weights can be converted here.")
        start, end = (8 + size + offset for offset in entry["data_offsets"])
        # A bfloat16 is the upper half of a float32.
        yield name, (file[start:end].view(np.uint16).astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def interleave(weights, count):
    """Transformers keeps each head's rotary pairs in two halves; llama.cpp keeps them side by side."""
    return weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


writer = gguf.GGUFWriter(out, "llama")
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads)
writer.add_head_count_kv(kv_heads)
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)

vocab = tokenizer["model"]["vocab"]
tokens = sorted(vocab, key=vocab.get)
special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
writer.add_chat_template(tokenizer_config["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
Q8 = gguf.GGMLQuantizationType.Q8_0
for name, weights in tensors():
    if name.endswith(("q_proj.weight", "k_proj.weight")):
        weights = interleave(weights, heads if "q_proj" in name else kv_heads)
    target = names.get_name(name, try_suffixes=(".weight",))
    if weights.ndim == 1:
        writer.add_tensor(target, weights)
    else:
        writer.add_tensor(target, gguf.quantize(weights, Q8), raw_dtype=Q8)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
