// A tool's arguments: what the model is shown of them, and how what it writes is read and checked.
import { isFields, type JsonObject, withRefInPlace } from "@loopwright/base";
import { type Contract, toolContractOf } from "@loopwright/nodes";
import type { Tool } from "./tool.ts";

/** A value before and after its schema's defaults and transforms. Only `raw` can be parsed again. */
export interface Parsed {
  raw: JsonObject;
  value: unknown;
}

export function keepingRaw(contract: Contract): Contract<Parsed> {
  return {
    ...contract,
    async validate(raw) {
      // A schema may pass part of its input through, and a tool may then change it.
      const verdict = await contract.validate(structuredClone(raw));
      return verdict.ok ? { ok: true, value: { raw: raw as JsonObject, value: verdict.value } } : verdict;
    },
  };
}

export function argumentsOf({ name, input }: Pick<Tool, "name" | "input">): Contract<Parsed> {
  const where = `Tool "${name}"`;
  const contract = toolContractOf(input, where);
  // A schema with an id is only a reference at its root, where a provider would find no arguments.
  const json = withRefInPlace(contract.json, contract.json);
  if (![json.type ?? "object"].flat().includes("object")) {
    throw new TypeError(`${where}: "input" must describe an object, such as z.object({ query: z.string() }).`);
  }
  return keepingRaw({
    ...contract,
    // Providers want both keywords, even for a tool that takes nothing.
    json: { type: "object", properties: {}, ...json, ...(json.type && { type: "object" }) },
    validate: async (value) =>
      isFields(value)
        ? contract.validate(value)
        : { ok: false, problems: [{ path: [], message: "The arguments must be a JSON object." }] },
  });
}
