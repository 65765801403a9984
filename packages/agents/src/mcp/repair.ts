// Repairs what a server sends before the MCP client checks it. The client refuses a whole list of tools for one
// malformed entry, and a whole result for one part that it does not know, although the tool has run.

import { clip, editSchema, type Fields, followPointer, isFields, show } from "@loopwright/base";
import { isSpecType, type Transport } from "@modelcontextprotocol/client";

/** A tool as the server listed it. `problem` says why it was taken out of the list. */
export interface Listed {
  readonly name: string;
  readonly problem?: string;
}

/** Call it once the client has connected, and so has set `onmessage`. Gives a list that grows with each tool listed. */
export function repairMessages(transport: Transport): Listed[] {
  const listed: Listed[] = [];
  const methods = new Map<unknown, string>();
  const [send, receive] = [transport.send.bind(transport), transport.onmessage];
  transport.send = (message, options) => {
    if ("method" in message && "id" in message) methods.set(message.id, message.method);
    // A request that was cancelled gets no response.
    else if ("method" in message) methods.delete(message.params?.requestId);
    return send(message, options);
  };
  transport.onmessage = (message, extra) => {
    if ("method" in message) return receive?.(message, extra);
    const method = methods.get(Number(message.id));
    methods.delete(Number(message.id));
    if (!("result" in message)) return receive?.(message, extra);
    let result: Fields = message.result;
    if (method === "tools/list") result = repairList(result, listed);
    if (method === "tools/call") result = repairResult(result);
    return receive?.({ ...message, result }, extra);
  };
  return listed;
}

function repairList({ nextCursor, ...page }: Fields, listed: Listed[]): Fields {
  if (!Array.isArray(page.tools)) return page;
  const tools = page.tools.flatMap((given) => {
    const name = typeof given?.name === "string" ? given.name : "";
    try {
      const tool = repairTool(given);
      listed.push({ name });
      return [tool];
    } catch (error) {
      listed.push({ name, problem: clip((error as Error).message, 300) });
      return [];
    }
  });
  // Servers end their last page with null or "", too.
  return { ...page, tools, ...(nextCursor ? { nextCursor } : {}) };
}

/** Keeps only the fields that we use. A malformed hint is dropped, which leaves the tool destructive. */
function repairTool(given: unknown): object {
  const { name, title, description, inputSchema, annotations, execution } = isFields(given) ? given : ({} as Fields);
  if (typeof name !== "string" || name === "") throw new Error("It has no name.");
  if (isFields(execution) && execution.taskSupport === "required") {
    throw new Error("It must run as a task, and tasks are not supported.");
  }
  const hints = Object.entries(isFields(annotations) ? annotations : {});
  const tool = {
    name,
    ...(typeof title === "string" && { title }),
    ...(typeof description === "string" && { description }),
    inputSchema: repairInput(inputSchema === true ? {} : (inputSchema ?? {})),
    annotations: Object.fromEntries(hints.filter(([key, hint]) => key.endsWith("Hint") && typeof hint === "boolean")),
  };
  if (!isSpecType.Tool(tool)) throw new Error("Its input schema is malformed.");
  return tool;
}

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];

/** A provider refuses a whole request for one invalid schema, so a tool that has one cannot be offered. */
function repairInput(root: unknown): object {
  if (!isFields(root) || ![root.type ?? "object"].flat().includes("object"))
    throw new Error("Its input is not an object.");
  const repaired = editSchema(root, (schema) => {
    // Go and Java servers write null for a keyword that they have no value for.
    for (const [keyword, value] of Object.entries(schema)) {
      if (value === null && keyword !== "default" && keyword !== "const") delete schema[keyword];
    }
    // PHP writes an empty object as an empty list.
    if (Array.isArray(schema.properties) && schema.properties.length === 0) schema.properties = {};
    // Draft 3 marks each required property, where later drafts list them. The server still checks these.
    if (typeof schema.required === "boolean") delete schema.required;
    const problem = problemWith(schema, root);
    if (problem) throw new Error(`Its input schema ${problem}.`);
  });
  return { ...repaired, type: "object" };
}

function problemWith({ type = [], properties = {}, $ref, ...rest }: Fields, root: Fields): string | undefined {
  const unknownType = [type].flat().find((name) => !TYPES.includes(name as string));
  if (unknownType !== undefined) return `has the unknown type ${show(unknownType)}`;
  if (typeof $ref === "string" && $ref.startsWith("#/") && followPointer(root, $ref) === undefined) {
    return `refers to ${show($ref)}, which it does not contain`;
  }
  const isSchema = (value: unknown) => isFields(value) || typeof value === "boolean";
  if (!isFields(properties) || !Object.values(properties).every(isSchema)) return 'has malformed "properties"';
  const notList = ["required", "enum", "anyOf", "oneOf", "allOf"].find(
    (key) => key in rest && !Array.isArray(rest[key]),
  );
  return notList && `has something other than a list as "${notList}"`;
}

function repairResult(result: Fields): Fields {
  if ((result.resultType ?? "complete") !== "complete") return result;
  const { content, structuredContent, isError, resultType, _meta, ...other } = result;
  const blocks = [content ?? []].flat().map(repairBlock);
  const isStructured = isFields(structuredContent);
  const unstructured = isStructured ? undefined : (structuredContent ?? undefined);
  // Early servers put the result under a key of its own, such as `toolResult`.
  const stray = blocks.length === 0 && !isStructured && Object.keys(other).length > 0 ? other : undefined;
  const extra = JSON.stringify(unstructured ?? stray);
  if (extra !== undefined && !blocks.some((block) => block.text === extra)) blocks.push({ type: "text", text: extra });
  return {
    ...(resultType !== undefined && { resultType }),
    ...(isStructured && { structuredContent }),
    content: blocks,
    isError: Boolean(isError) && isError !== "false",
  };
}

function repairBlock(given: unknown): Fields {
  if (!isFields(given)) return { type: "text", text: typeof given === "string" ? given : JSON.stringify(given) };
  const { annotations: _annotations, _meta, ...block } = given;
  if (isSpecType.ContentBlock(block)) return block;
  if (typeof block.text === "string") return { type: "text", text: block.text };
  const isBinary = typeof (block.data ?? block.blob) === "string";
  return { type: "text", text: isBinary ? `[${block.mimeType ?? block.type}, not shown]` : JSON.stringify(block) };
}
