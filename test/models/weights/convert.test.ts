// The files are read back with node-llama-cpp's reader. test/live/weights.test.ts compares real models with their originals.
import { readFileSync } from "node:fs";
import { weightsOf } from "@loopwright/models/local";
import { readGgufFileInfo } from "node-llama-cpp";
import { expect, test } from "vitest";
import { safetensors, startHub, tinyBert, tinyLlama, valuesOf } from "./hub.ts";

const TYPES = { 0: "F32", 2: "Q4_0", 8: "Q8_0" };

async function converted(name) {
  const path = await weightsOf(name);
  const { metadata, tensorInfo } = await readGgufFileInfo(path);
  const file = readFileSync(path);
  function valueAt(type, start, index) {
    if (type === "F32") return file.readFloatLE(start + 4 * index);
    const block = start + Math.floor(index / 32) * (type === "Q8_0" ? 34 : 18);
    const bits = file.readUInt16LE(block);
    const scale = (bits >> 15 ? -1 : 1) * (1 + (bits & 1023) / 1024) * 2 ** (((bits >> 10) & 31) - 15);
    if (type === "Q8_0") return scale * file.readInt8(block + 2 + (index % 32));
    return scale * (((file[block + 2 + (index % 16)] >> (index % 32 < 16 ? 0 : 4)) & 15) - 8);
  }
  const tensors = tensorInfo.map(({ name, dimensions, ggmlType, fileOffset }) => {
    const type = TYPES[ggmlType];
    const length = dimensions.reduce((a, b) => a * b);
    return [name, { type, dimensions, values: Array.from({ length }, (_, i) => valueAt(type, fileOffset, i)) }];
  });
  return { metadata, tensors: Object.fromEntries(tensors) };
}

const largestError = ({ values }, wanted) => Math.max(...values.map((value, i) => Math.abs(value - wanted[i])));

test.each([
  ["BF16", "Q8_0", 0.5 / 200],
  ["F16", "Q8_0", 0.5 / 200],
  ["F32", "Q4_0", 0.5 / 8],
])("%s weights become %s, within that type's precision", async (dtype, type, precision) => {
  const hub = await startHub(tinyLlama({}, dtype));
  const { tensors } = await converted(`a/b:${type}`);

  const down = tensors["blk.0.ffn_down.weight"];
  expect(down).toMatchObject({ type, dimensions: [96, 64] });
  expect(largestError(down, valuesOf("model.layers.0.mlp.down_proj.weight", [64, 96]))).toBeLessThan(precision);
  expect(tensors["output_norm.weight"].values).toEqual([...valuesOf("model.norm.weight", [64])]);
  // Rows that have no token are left out.
  expect(tensors["token_embd.weight"]).toMatchObject({ type: "Q8_0", dimensions: [64, 5] });

  // In each head of 32 rows, the order becomes 0, 16, 1, 17 and so on.
  const query = valuesOf("model.layers.0.self_attn.q_proj.weight", [64, 64]);
  const rows = Array.from({ length: 64 }, (_, row) => (row & 32) + ((row & 31) >> 1) + (row & 1) * 16);
  const paired = rows.flatMap((row) => [...query.subarray(row * 64, row * 64 + 64)]);
  expect(largestError(tensors["blk.0.attn_q.weight"], paired)).toBeLessThan(precision);
  expect(hub.cached()).toEqual([`${type}.gguf`, `main-${type}.json`]);
});

test("the tokenizer and the publisher's chat template are kept", async () => {
  await startHub(tinyLlama());
  expect((await converted("a/b")).metadata).toMatchObject({
    llama: { context_length: 128, attention: { head_count: 2, head_count_kv: 1 }, rope: { freq_base: 10_000 } },
    tokenizer: {
      chat_template: "{{ messages[0].content }} →",
      ggml: { tokens: ["Ġ", "a", "Ġa", "<|im_end|>", "<think>"], token_type: [1, 1, 1, 3, 4], merges: ["Ġ a"] },
    },
  });
  await startHub({ ...tinyLlama({ model_type: "smollm3" }), "chat_template.jinja": "its own file" });
  expect((await converted("a/b")).metadata.tokenizer.chat_template).toBe("its own file");
});

test("Granite keeps its four scales", async () => {
  const scales = { attention_multiplier: 0.25, embedding_multiplier: 12, residual_multiplier: 0.5, logits_scaling: 8 };
  await startHub(tinyLlama({ model_type: "granite", ...scales }));
  const wanted = { attention: { scale: 0.25 }, embedding_scale: 12, residual_scale: 0.5, logit_scale: 8 };
  expect((await converted("a/b")).metadata.granite).toMatchObject(wanted);
});

test.each([
  ["pooling_mode_mean_tokens", 1],
  ["pooling_mode_cls_token", 2],
])("an embedding model keeps its %s, and the length that it was trained for", async (mode, number) => {
  await startHub(tinyBert({ pooling_mode_max_tokens: false, [mode]: true }));
  const { metadata, tensors } = await converted("a/b");
  expect(metadata.bert).toMatchObject({ pooling_type: number, context_length: 16 });
  expect(tensors["position_embd.weight"]).toMatchObject({ type: "F32", dimensions: [64, 16] });
});

const withTensor = (name) => ({ ...tinyLlama(), "model-00002-of-00002.safetensors": safetensors({ [name]: [64] }) });
const llamaTokenizer = tinyLlama()["tokenizer.json"];

test.each([
  ['the architecture "gemma"', tinyLlama({ model_type: "gemma" })],
  ["this rope_scaling", tinyLlama({ rope_scaling: { factor: 8 } })],
  ["this no_rope_layers", tinyLlama({ model_type: "smollm3", no_rope_layers: [0] })],
  ["kind of tokenizer", { ...tinyLlama(), "tokenizer.json": { ...llamaTokenizer, pre_tokenizer: null } }],
  ["biases", withTensor("model.layers.0.self_attn.q_proj.bias")],
  ['the tensor "score.weight"', withTensor("score.weight")],
  ["pooling_mode_max_tokens", tinyBert({ pooling_mode_max_tokens: true })],
  ["Dense", { ...tinyBert(), "modules.json": [...tinyBert()["modules.json"], { type: "models.Dense" }] }],
])("a model that would come out wrong is refused: %s", async (what, files) => {
  const hub = await startHub(files);
  await expect(weightsOf("a/b")).rejects.toThrow(new RegExp(`${what} cannot be converted.*Name a GGUF`));
  expect(hub.cached()).toEqual([]);
});

test("damage is found even in a tensor that is not used", async () => {
  const hub = await startHub(tinyBert(), ({ url }, response, bytes) => {
    return url.endsWith(".safetensors") && response.end(Buffer.from(bytes).fill(1, bytes.length - 4));
  });
  await expect(weightsOf("a/b")).rejects.toThrow("model.safetensors arrived damaged");
  expect(hub.cached()).toEqual([]);
});

test.each([
  ["no safetensors at all", "<html>Not found</html>"],
  ["cut short", tinyBert()["model.safetensors"].subarray(0, 9000)],
])("a published file that is %s is named", async (_, bytes) => {
  await startHub({ ...tinyBert(), "model.safetensors": bytes });
  await expect(weightsOf("a/b")).rejects.toThrow("model.safetensors is damaged");
});
