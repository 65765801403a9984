// Where input comes from: an argument, a file or stdin, and `--set` on top.
import { alternativesAt, invalid, isObject, type Json, type JsonSchema, parseJson, typeOf } from "@loopwright/base";
import { UsageError } from "../errors.ts";
import type { Terminal } from "../terminal.ts";

/** The text of a file, or of stdin for "-". */
export async function readText({ stdin }: Terminal, file: string): Promise<string> {
  const { openSource, wholeTextOf } = await import("@loopwright/documents");
  const source = await openSource(nameOf(file), file === "-" ? stdin : file);
  if (source.isFolder) throw invalid(`Cannot read ${file}: it is a folder.`);
  return wholeTextOf(source, "utf-8");
}

function nameOf(file: string): string {
  return file === "-" ? "stdin" : file;
}

/** The object that `flag` gives as JSON, as a file's name, or as "-" for stdin. */
export async function readObject(terminal: Terminal, flag: string, given: string): Promise<Record<string, Json>> {
  const isInline = /^\s*(\{|\[)/.test(given);
  const source = isInline ? flag : nameOf(given);
  const text = isInline ? given : await readText(terminal, given);
  const value = text.trim() === "" ? undefined : parseJson(text, source);
  if (isObject(value)) return value;
  throw new UsageError(`${source} must hold one JSON object, such as {"topic": "tide pools"}.`);
}

/** Applies each `key=value` to `target`. A key may be a path, such as `review.approved`. */
export function applySettings(target: Record<string, Json>, settings: readonly string[], schema: JsonSchema): void {
  for (const setting of settings) {
    const [, key, text] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
    if (key === undefined || text === undefined)
      throw new UsageError(`--set takes key=value, such as --set topic=tides, but it got "${setting}".`);
    const path = key.split(".");
    if (path.includes("__proto__")) throw new UsageError(`--set cannot set "__proto__". Give it as JSON.`);

    let parent = target;
    for (const name of path.slice(0, -1)) {
      if (!Object.hasOwn(parent, name)) parent[name] = {};
      const child = parent[name];
      if (!isObject(child)) throw new UsageError(`--set cannot set "${key}", since "${name}" is not an object.`);
      parent = child;
    }
    const alternatives = alternativesAt(schema, path);
    const value = parseBySchema(text, alternatives, `--set ${key}`);
    if (
      !Array.isArray(value) &&
      alternatives.length > 0 &&
      alternatives.every((alternative) => typeOf(alternative) === "array")
    )
      throw new UsageError(`"${key}" is a list. Write it as JSON, such as --set '${key}=["a", "b"]'.`);
    parent[path.at(-1) as string] = value;
  }
}

const JSON_SCALAR = /^\s*(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|".*")\s*$/;

/** Where the schema wants text, "1984" stays text. Elsewhere it is the number. */
export function parseBySchema(text: string, alternatives: readonly JsonSchema[], source: string): Json {
  const types = new Set(alternatives.map(typeOf));
  if (text === "null" && types.has("null")) return null;
  types.delete("null");
  if (types.size === 1 && types.has("string")) return text;
  // Text that starts with "{" or "[" must be valid JSON.
  return JSON_SCALAR.test(text) || /^\s*[[{]/.test(text) ? parseJson(text, source) : text;
}
