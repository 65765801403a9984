// Finds tool calls that a model wrote as text, which happens when a server does not parse that model's format.
import { field, isFields, tryParseJson } from "@loopwright/base";
import type { ModelRequest } from "../types.ts";

export interface TextCall {
  name: string;
  args: string;
}

export type TextReading =
  /** The text has no call in it. */
  | { kind: "answer" }
  /** It ends in these calls, after the words in `before`. */
  | { kind: "calls"; calls: TextCall[]; before: string }
  /** It has the markup of a call, which cannot be read in just one way. */
  | { kind: "unreadable" }
  /** It has a call among other words, which may be meant or may be an example. */
  | { kind: "unsure" };

type Tools = NonNullable<ModelRequest["tools"]>;

/** How the formats of Qwen and Hermes, Granite, Llama, Mistral, Kimi, DeepSeek, Claude and gpt-oss open a call. */
export const MARKUP =
  /<\|?tool_call\|?>|<function=|<\|python_tag\|>|\[TOOL_CALLS\]|<\|tool_calls?_(?:section_)?begin\|>|<｜(?:tool▁calls?▁begin|DSML)｜|<function_calls>|<invoke name=|\bto=functions\./;

/** Longer text is not searched for the arguments of a call, only for its markup. */
const MAX_READ_CHARS = 1_000_000;

export function readTextCalls(content: string, tools: Tools, schema: ModelRequest["schema"]): TextReading {
  // A call that the model only thought about is no call.
  const thoughtEnd = content.lastIndexOf("</think>");
  const text = content.slice(thoughtEnd < 0 ? 0 : thoughtEnd + "</think>".length).trim();
  // An answer in JSON may have markup in its strings.
  const json = tryParseJson(withoutFence(text));
  const start = json === undefined ? hideCode(text).search(MARKUP) : -1;
  if (start >= 0) {
    const calls = text.length <= MAX_READ_CHARS ? readMarkup(text.slice(start), tools) : undefined;
    const before = text.slice(0, start);
    const ownLine = /(^|[\n.:!?]\s{0,20})$/.test(before.slice(-21));
    if (calls && ownLine) return { kind: "calls", calls, before: before.trim() };
    return { kind: before === "" || before.endsWith("\n") ? "unreadable" : "unsure" };
  }

  // An answer that is asked to have a name and arguments is no call.
  if (schema && /"(arguments|parameters)":/.test(JSON.stringify(schema))) return { kind: "answer" };
  const offered = (name: string | undefined) => tools.some((tool) => tool.name === name);
  const inner = withoutFence(text);
  const calls = inner.search(MARKUP) === 0 ? readMarkup(inner, tools) : readJsonCalls(inner);
  if (calls?.every(({ name }) => offered(name))) return { kind: "calls", calls, before: "" };
  const named = [
    ...text.matchAll(
      /["']name["']\s{0,9}:\s{0,9}["']([\w.-]{1,64})["']\s{0,9},\s{0,40}["'](?:arguments|parameters)["']/g,
    ),
  ];
  return { kind: named.some(([, name]) => offered(name)) ? "unsure" : "answer" };
}

function withoutFence(text: string): string {
  return text.startsWith("```") && text.endsWith("```") ? text.slice(3, -3).replace(/^\w*/, "").trim() : text;
}

/** Blanks out Markdown code, where markup is only being shown. Offsets stay as they are. */
function hideCode(text: string): string {
  return text.replace(/```.*?(?:```|$)|`[^`\n]*`/gs, (code) => " ".repeat(code.length));
}

/** The calls in text that holds nothing else. */
function readMarkup(text: string, tools: Tools): TextCall[] | undefined {
  const blocks = text
    .split(/<\|?tool_call\|?>|<\|python_tag\|>|\[TOOL_CALLS\]|(?=<function=)/)
    .map((block) => block.trim());
  const calls = blocks
    .filter(Boolean)
    .map((block) => readBlock(block.replace(/<\/tool_call>$|<\|eo[mt]_id\|>$/, "").trim(), tools));
  return calls.length > 0 && calls.every((each) => each !== undefined) ? calls.flat() : undefined;
}

function readBlock(block: string, tools: Tools): TextCall[] | undefined {
  const [, name, body] =
    /^<function=([\w.-]+)>(.*)<\/function>$/s.exec(block) ?? /^([\w.-]+)(?:\[ARGS\])?(\{.*)$/s.exec(block) ?? [];
  if (name === undefined || body === undefined) return readJsonCalls(block);
  const args = isFields(tryParseJson(body))
    ? body.trim()
    : readParameters(
        body,
        tools.find((tool) => tool.name === name),
      );
  return args === undefined ? undefined : [{ name, args }];
}

/** Qwen's `<parameter=city>Oslo</parameter>`. Only the tool's schema says whether `12` is a number or text. */
function readParameters(body: string, tool: Tools[number] | undefined): string | undefined {
  const pieces = body.split("</parameter>");
  if (pieces.pop()?.trim()) return undefined;
  const members = new Map<string, string>();
  for (const piece of pieces) {
    const [, key, value] = /^\s*<parameter=([\w.-]+)>\n?(.*?)\n?$/s.exec(piece) ?? [];
    if (key === undefined || value === undefined || members.has(key) || value.includes("<parameter=")) return undefined;
    const type = field(field(tool?.parameters.properties, key), "type");
    const isText = type === "string" || tryParseJson(value) === undefined;
    if (!isText && typeof type !== "string") return undefined;
    members.set(key, isText ? JSON.stringify(value) : value);
  }
  return `{${[...members].map(([key, value]) => `${JSON.stringify(key)}:${value}`).join(",")}}`;
}

/** `{"name": …, "arguments": …}` or a list of them, with no other key but a type or an id. */
function readJsonCalls(text: string): TextCall[] | undefined {
  const parsed = tryParseJson(text);
  // Printing the arguments again would round a number of more than 15 digits.
  if (parsed === undefined || /[\d.]{16}/.test(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, ""))) return undefined;
  const calls = [parsed].flat().map((item) => {
    const call = isFields(field(item, "function")) ? field(item, "function") : item;
    if (!isFields(call)) return undefined;
    const { name, arguments: given, parameters, type: _, id: __, ...others } = call;
    const args = typeof given === "string" ? tryParseJson(given) : (given ?? parameters);
    const plain = typeof name === "string" && isFields(args) && Object.keys(others).length === 0;
    if (!plain || (given !== undefined && parameters !== undefined)) return undefined;
    return { name, args: typeof given === "string" ? given : JSON.stringify(args) };
  });
  return calls.length > 0 && calls.every((call) => call !== undefined) ? calls : undefined;
}
