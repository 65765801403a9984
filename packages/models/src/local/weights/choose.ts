// Decides what to take from a repository: one of its GGUF files, or its safetensors to convert.
import { posix } from "node:path";
import { convert } from "./convert/convert.ts";
import type { HubFile, Repository } from "./hub.ts";

export interface Weights {
  quantization: string;
  /** What to write into the cache, and the repository's files that each is made of. */
  files: { name: string; sources: HubFile[]; content(): AsyncIterable<Uint8Array> }[];
}

/** What a GGUF repository gives when no quantization is named, best first. */
const PREFERRED = ["Q4_K_M", "Q8_0", "Q4_0", "F16", "BF16"];

/** Safetensors above this size, which is about a billion weights, are converted to 4 bits by default. */
const LARGE_BYTES = 2.5e9;

const ENDING = /(-\d{5}-of-\d{5})?\.gguf$/i;
const QUANTIZATION = /(?:^|[-._])([IT]?Q\d\w*|B?FP?\d\d)$/i;

export async function chooseWeights(repository: Repository, named: string | undefined): Promise<Weights> {
  const wanted = named?.toUpperCase();
  const ready = readyMade(repository);
  const choices = [...ready.keys()];
  const usual = choices.length === 1 ? choices[0] : PREFERRED.find((name) => ready.has(name));
  const quantization = wanted ?? usual ?? "";
  const parts = ready.get(quantization);
  if (parts) {
    const files = parts.map((part) => ({
      name: `${quantization}${ENDING.exec(part.path)?.[1] ?? ""}.gguf`,
      sources: [part],
      content: () => repository.stream(part),
    }));
    return { quantization, files };
  }

  const sources = repository.files.filter(({ path }) => /^model(-\d+-of-\d+)?\.safetensors$/.test(path));
  const size = sources.reduce((sum, file) => sum + file.size, 0);
  const type = wanted ?? (size > LARGE_BYTES ? "Q4_0" : "Q8_0");
  if (sources.length > 0 && (type === "Q8_0" || type === "Q4_0")) {
    const content = () => convert(repository, sources, type);
    return { quantization: type, files: [{ name: `${type}.gguf`, sources, content }] };
  }

  const all = new Set(sources.length > 0 ? [...choices, "Q8_0", "Q4_0"] : choices);
  if (all.size === 0) throw new Error("it has neither GGUF files nor safetensors. Name a GGUF repository or file");
  const problem = named ? `it has no ${named}` : "it has several models";
  throw new Error(`${problem}. End the name with one of ${[...all].map((name) => `:${name}`).join(", ")}`);
}

/** The repository's GGUF models with their parts, by quantization, or by file name where two have the same one. */
function readyMade({ files }: Repository): Map<string, HubFile[]> {
  // A projector is the part of a model that reads images, and no model by itself.
  const ggufs = files.filter(({ path }) => ENDING.test(path) && !/mmproj/i.test(path));
  const stemOf = ({ path }: HubFile) => path.replace(ENDING, "");
  const stems = [...new Set(ggufs.map(stemOf))];
  const labels = stems.map((stem) => QUANTIZATION.exec(posix.basename(stem))?.[1]?.toUpperCase());
  return new Map(
    stems.map((stem, index) => {
      const label = labels[index];
      const isUnique = label && labels.indexOf(label) === labels.lastIndexOf(label);
      // This becomes the name of a file in the cache.
      const name = isUnique ? label : stem.replace(/^\W|[^\w.-]/g, "_").toUpperCase();
      const parts = ggufs.filter((file) => stemOf(file) === stem);
      return [name, parts.sort((a, b) => a.path.localeCompare(b.path))];
    }),
  );
}
