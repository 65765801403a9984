// Finds the servers in a config object or file.
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { checkOptions, isFields } from "@loopwright/base";
import { MAX_FILE_BYTES, readServer } from "./server.ts";
import type { ServerSpec } from "./types.ts";

const MAX_SERVERS = 200;
const LISTS = ["mcpServers", "servers", "mcp_servers"];
const EXAMPLE = '{ "mcpServers": { "files": { "command": "…" } } }';

export async function readConfig(config: unknown): Promise<ServerSpec[]> {
  if (isFields(config) && !(config instanceof URL)) {
    checkOptions("The MCP config", config, [...LISTS, "inputs", "$schema"]);
    return readServers(config, "the MCP config", process.cwd());
  }
  const path = config instanceof URL ? fileURLToPath(config) : config;
  if (typeof path !== "string")
    throw new TypeError(`connectMcp() takes a file's path, or a config such as ${EXAMPLE}.`);

  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw new TypeError(`There is no MCP config file at ${resolve(path)}.`);
  if (stats.size > MAX_FILE_BYTES) throw new TypeError(`${path} is over the limit of 8 MiB for an MCP config file.`);
  const source = new TextDecoder().decode(await readFile(path));
  if (source.trim() === "") throw new TypeError(`${path} is empty. It should hold something like ${EXAMPLE}.`);
  if (source.trimStart().startsWith("```")) throw new TypeError(`${path} starts with a code fence. Remove the fences.`);
  const { parseLooseJson } = await import("./json.ts");

  // An editor keeps the file in a hidden folder of the project, as in .vscode/mcp.json.
  const folder = dirname(resolve(path));
  const workspace = [".vscode", ".cursor", ".roo"].includes(basename(folder)) ? dirname(folder) : folder;
  return readServers(parseLooseJson(source, path), path, workspace).map((spec) => ({ ...spec, file: resolve(path) }));
}

function readServers(config: unknown, source: string, workspace: string): ServerSpec[] {
  const keys = isFields(config) ? Object.keys(config) : [];
  const [list, second] = keys.filter((key) => LISTS.includes(key));
  if (!isFields(config) || list === undefined) {
    throw new TypeError(
      `There is no "mcpServers", "servers" or "mcp_servers" at the top of ${source}. Use ${EXAMPLE}.`,
    );
  }
  if (second) throw new TypeError(`There are both "${list}" and "${second}" in ${source}. Merge them.`);
  // A host's file has its other settings too. They are left alone, unless they would change which servers run.
  const stray = keys.find((key) => /(?:dis|en)abled.*servers|^mcp$/i.test(key) || isServer(config[key], key, list));
  if (stray) {
    throw new TypeError(
      `"${stray}" at the top of ${source} would be ignored. Put each server inside "${list}", with "disabled": true to switch it off.`,
    );
  }

  const entries = entriesOf(config[list], `"${list}" in ${source}`);
  if (entries.length > MAX_SERVERS) {
    throw new TypeError(`There are ${entries.length} servers in ${source}, over the limit of ${MAX_SERVERS}.`);
  }
  const names = new Set<string>();
  return entries.flatMap(([name, fields]) => {
    if (typeof name !== "string" || !/^\P{Cc}{1,200}$/u.test(name) || name.trim() === "") {
      throw new TypeError(`Server ${names.size + 1} in ${source} needs a "name" of 1 to 200 printable characters.`);
    }
    const where = `MCP server ${JSON.stringify(name)} of ${source}`;
    if (names.has(name)) throw new TypeError(`${where} appears twice. Remove or rename one.`);
    names.add(name);
    if (!isFields(fields)) throw new TypeError(`${where} must be an object, with a "command" or a "url".`);
    return readServer(name, fields, where, workspace) ?? [];
  });
}

/** A misplaced bracket leaves a server beside the list. */
function isServer(value: unknown, key: string, list: string): boolean {
  return key !== list && isFields(value) && ("url" in value || ("command" in value && "args" in value));
}

function entriesOf(list: unknown, where: string): [name: unknown, fields: unknown][] {
  if (Array.isArray(list)) return list.map((fields) => [fields?.name, fields]);
  if (isFields(list)) return Object.entries(list);
  throw new TypeError(`${where} must be an object of servers by name, or a list of servers that each have a "name".`);
}
