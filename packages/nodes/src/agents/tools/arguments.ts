// A tool's arguments: what the model is shown of them, and how what it writes is read and checked.
import type { OutputUnit, SchemaDraft, Validator } from "@cfworker/json-schema";
import type { JsonObject, Schema } from "loopwright";
import type { Problem } from "../../../../models/src/error.ts";
import { isFields } from "../../../../models/src/fields.ts";
import { followPointer } from "../../../../models/src/pointer.ts";
import { type Contract, contractOf } from "../../output/contract.ts";
import { LIMITS } from "../../output/limits.ts";
import { shapeOf } from "../../output/reader/shape.ts";
import type { JsonSchema, Tool } from "./tool.ts";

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

export function argumentsOf({ name, input }: Tool): Contract<Parsed> {
  const where = `Tool "${name}"`;
  const contract = "_zod" in input ? contractOf(input as Schema, where) : jsonContract(input, where);
  const json = withRootInPlace(contract.json);
  if ((json.type ?? "object") !== "object") {
    throw new TypeError(`${where}: "input" must describe an object, such as z.object({ query: z.string() }).`);
  }
  return keepingRaw({
    ...contract,
    // Providers want both keywords, even for a tool that takes nothing.
    json: { type: "object", properties: {}, ...json },
    validate: async (value) =>
      isFields(value)
        ? contract.validate(value)
        : { ok: false, problems: [{ path: [], message: "The arguments must be a JSON object." }] },
  });
}

/** A schema with an id is only a reference at its root, where a provider would find no arguments. */
function withRootInPlace(json: JsonObject): JsonObject {
  const { $ref, ...rest } = json;
  const target = typeof $ref === "string" ? followPointer(json, $ref) : undefined;
  return isFields(target) ? ({ ...target, ...rest } as JsonObject) : json;
}

function jsonContract(schema: JsonSchema, where: string): Contract {
  if ("_def" in schema) throw new TypeError(`${where}: "input" must be of zod 4, not zod 3.`);
  if (Object.values(schema).some((part) => isFields(part) && "_zod" in part)) {
    throw new TypeError(`${where}: "input" must be a schema. Wrap its fields in z.object({ … }).`);
  }
  const { $schema, ...json } = JSON.parse(JSON.stringify(schema));
  let validator: Validator | undefined;
  return {
    json,
    shape: shapeOf(json),
    async validate(value) {
      const { Validator } = await import("@cfworker/json-schema");
      validator ??= new Validator(JSON.parse(JSON.stringify(json), forValidator), draftOf(String($schema)), false);
      const { valid, errors } = validator.validate(value);
      return valid ? { ok: true, value } : { ok: false, problems: problemsOf(errors) };
    },
  };
}

/** Schemas from other languages use OpenAPI's `nullable`, and patterns that the validator's Unicode mode refuses. */
function forValidator(_key: string, part: unknown): unknown {
  if (!isFields(part)) return part;
  if (part.nullable === true && typeof part.type === "string") part.type = [part.type, "null"];
  if (typeof part.pattern === "string") part.pattern = part.pattern.replace(/\\[wds]-|\\./gis, strictEscape);
  return part;
}

/** `\_` and `\@` mean the character itself, as does the hyphen in `[\w-.]`. */
function strictEscape(written: string): string {
  const hex = `\\x${written.charCodeAt(written.length - 1).toString(16)}`;
  if (written.length === 3) return written.slice(0, 2) + hex;
  return /^\\[ -/:-@[-`{-~]$/.test(written) ? hex : written;
}

function draftOf(uri: string): SchemaDraft {
  if (uri.includes("draft-04")) return "4";
  if (/draft-0[67]/.test(uri)) return "7";
  return uri.includes("2019-09") ? "2019-09" : "2020-12";
}

/** These only say that something inside them is wrong, and that has an entry of its own. */
const CONTAINERS = new Set(["properties", "patternProperties", "items", "prefixItems", "$ref", "allOf", "if", "false"]);

function problemsOf(errors: readonly OutputUnit[]): Problem[] {
  const first = errors.slice(0, LIMITS.notes * 10);
  const inside = (place: string) => first.filter(({ instanceLocation }) => `${instanceLocation}/`.startsWith(place));
  const specific = first.filter(({ keyword, instanceLocation }, index) => {
    if (keyword !== "additionalProperties") return !CONTAINERS.has(keyword);
    // The validator also calls a declared key additional when its value is wrong.
    const key = first[index + 1]?.instanceLocation ?? instanceLocation;
    return inside(`${key}/`).every((error) => error.keyword === "false");
  });
  return (specific.length > 0 ? specific : first).map(({ instanceLocation, error }) => ({
    path: instanceLocation
      .split("/")
      .slice(1)
      .map((step) => (/^\d+$/.test(step) ? Number(step) : decodeURI(step).replaceAll("~1", "/").replaceAll("~0", "~"))),
    message: error,
  }));
}
