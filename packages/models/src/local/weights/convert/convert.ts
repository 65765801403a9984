// Turns a publisher's safetensors into a GGUF file while they download. The safetensors never reach the disk, and only
// a few rows of one tensor are in memory at a time.
import type { HubFile, Repository } from "../hub.ts";
import { type Architecture, type TensorPlan, unsupported } from "./architecture.ts";
import { bert } from "./bert.ts";
import { ggufHeader, padding, type TensorInfo, u32 } from "./gguf.ts";
import { llama } from "./llama.ts";
import { encode, type Quantization } from "./quantize.ts";
import { openSafetensors, type Safetensors, type Tensor } from "./safetensors.ts";

/** llama.cpp's numbers for "mostly Q8_0" and "mostly Q4_0". */
const FILE_TYPES = { Q8_0: 7, Q4_0: 2 };

const VALUES_AT_A_TIME = 2 ** 18;

type Output = TensorPlan & TensorInfo;

export async function* convert(repository: Repository, sources: HubFile[], quantization: Quantization) {
  const architecture = await readArchitecture(repository);
  // The GGUF header lists every tensor, so the start of each file is read before the rest of any.
  const files: Safetensors[] = [];
  for (const source of sources) files.push(await openSafetensors(source.path, repository.stream(source)));
  const outputs = new Map<Tensor, Output>();
  for (const tensor of files.flatMap(({ tensors }) => tensors)) {
    const plan = architecture.plan(tensor.name);
    if (plan) outputs.set(tensor, toOutput(tensor, plan, quantization));
  }

  const metadata = {
    ...architecture.metadata,
    "general.name": repository.name,
    "general.file_type": u32(FILE_TYPES[quantization]),
    "general.quantization_version": u32(2),
  };
  yield ggufHeader(metadata, [...outputs.values()]);
  for (const file of files) {
    for (const tensor of file.tensors) {
      const output = outputs.get(tensor);
      if (output) yield* convertTensor(file, tensor, output);
    }
    await file.finish();
  }
}

async function readArchitecture(repository: Repository): Promise<Architecture> {
  const config = JSON.parse((await repository.text("config.json")) ?? "{}");
  if (["llama", "smollm3", "granite"].includes(config.model_type)) return llama(repository, config);
  if (config.model_type === "bert") return bert(repository, config);
  throw unsupported(`the architecture ${JSON.stringify(config.model_type ?? "unknown")}`);
}

function toOutput({ shape: [first = 1, columns] }: Tensor, plan: TensorPlan, quantization: Quantization): Output {
  if (columns === undefined) return { ...plan, rows: 1, columns: first, type: "F32" };
  const type = columns % 32 === 0 ? (plan.type ?? quantization) : "F32";
  return { ...plan, rows: Math.min(first, plan.rows ?? first), columns, type };
}

async function* convertTensor(file: Safetensors, tensor: Tensor, output: Output) {
  const { rows, columns, type, headSize } = output;
  const step = headSize ?? Math.ceil(VALUES_AT_A_TIME / columns);
  let written = 0;
  for (let row = 0; row < rows; row += step) {
    const values = await file.read(tensor, row * columns, Math.min(step, rows - row) * columns);
    const bytes = encode(headSize ? interleave(values, columns) : values, type);
    written += bytes.length;
    yield bytes;
  }
  yield padding(written);
}

/** Transformers keeps a head's rotary pairs in two halves of its rows. llama.cpp keeps each pair side by side. */
function interleave(head: Float32Array, columns: number): Float32Array {
  const result = new Float32Array(head.length);
  for (let start = 0; start < head.length / 2; start += columns) {
    const partner = start + head.length / 2;
    result.set(head.subarray(start, start + columns), 2 * start);
    result.set(head.subarray(partner, partner + columns), 2 * start + columns);
  }
  return result;
}
