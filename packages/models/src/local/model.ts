// Recognises the name of a model that runs in this process: "local", or "local/" and a repository or a file.
import type { ModelDescription } from "../info.ts";
import type { LocalOptions } from "../options.ts";
import { readProvidersFile } from "../providers/file.ts";
import { weightsVersion } from "./weights/index.ts";

/** What "local" alone means. docs/local-models.md has the measurements behind the choice. */
const DEFAULT_WEIGHTS = "HuggingFaceTB/SmolLM2-360M-Instruct";

/** A provider that the user's providers.json calls "local" keeps that name. */
export function isLocalName(spec: string): boolean {
  return /^local(\/|$)/.test(spec.trim()) && !readProvidersFile().entries.has("local");
}

export function describeLocalModel(spec: string, options: LocalOptions): ModelDescription {
  const given = spec.trim();
  const name = given === "local" ? DEFAULT_WEIGHTS : given.slice("local/".length);
  const id = `local/${name}`;
  return {
    id,
    server: id,
    version: () => `local/${weightsVersion(name)}`,
    settings: options.settings ?? {},
    limits: [options.limit],
    prices: options.prices ?? { input: 0, output: 0 },
    priceLookup: undefined,
    loadEndpoint: async () => (await import("./endpoint.ts")).localEndpoint(name, options),
  };
}
