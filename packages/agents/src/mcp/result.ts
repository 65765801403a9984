// A tool's result, as text for a model.
import { isDeepStrictEqual } from "node:util";
import { tryParseJson } from "@loopwright/base";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";

export function toText({ content = [], structuredContent }: CallToolResult): string {
  const parts = content.map(describe).filter(Boolean);
  if (structuredContent !== undefined && !isRepeated(structuredContent, content)) {
    parts.push(JSON.stringify(structuredContent));
  }
  return parts.join("\n");
}

/** Servers should repeat structured content as text, but some put only a summary there. */
function isRepeated(structured: unknown, content: readonly ContentBlock[]): boolean {
  // Frameworks wrap a plain result in an object of one key.
  const inside = Object.values(structured ?? {});
  const forms = inside.length === 1 ? [structured, inside[0]] : [structured];
  const texts = content.flatMap((block) => (block.type === "text" ? [block.text] : []));
  const values = texts.map((text) => tryParseJson(text) ?? text);
  const shown = [content, texts, values, ...texts, ...values];
  return content.length > 0 && forms.some((form) => shown.some((each) => isDeepStrictEqual(each, form)));
}

/** A tool's message to a model holds text only, so the model is told what it has not been shown. */
function describe(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `[link: ${block.name}, ${block.uri}]`;
  if (block.type !== "resource") return notShown(block.mimeType, block.data);
  const { resource } = block;
  return "text" in resource ? `[${resource.uri}]\n${resource.text}` : notShown(resource.uri, resource.blob);
}

function notShown(what: string, base64: string): string {
  return `[${what}, ${Buffer.byteLength(base64, "base64")} bytes, not shown]`;
}
