// One server's entry, in the spellings of the hosts that people copy it from.

import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { parseEnv } from "node:util";
import { checkOptions, LONGEST_TIMER } from "@loopwright/base";
import { z } from "zod";
import { FOLDER } from "../../capabilities/paths.ts";
import type { Address, Program, ServerSpec } from "./types.ts";
import { expand } from "./variables.ts";

export const MAX_FILE_BYTES = 8 * 1024 * 1024;

const ALIASES: Readonly<Record<string, string>> = {
  serverUrl: "url",
  httpUrl: "url",
  transport: "type",
  transportType: "type",
  timeout_ms: "timeoutMs",
  includeTools: "tools",
  excludeTools: "disabledTools",
  alwaysAllow: "autoApprove",
};

const TYPES = {
  stdio: "stdio",
  local: "stdio",
  http: "http",
  "streamable-http": "http",
  streamable_http: "http",
  streamableHttp: "http",
  sse: "sse",
} as const;

const Flag = z.boolean("must be true or false, without quotes");
const Timeout = z.number(`must be a number from 1 to ${LONGEST_TIMER}, without quotes`).min(1).max(LONGEST_TIMER);
const Port = z.int("must be a number from 1 to 65535, without quotes").min(1).max(65_535);
const Names = z.array(z.string("must be text"), "must be a list of tools' names");

function entrySchema(workspace: string) {
  const fill = (value: string, ctx: z.RefinementCtx) => {
    try {
      return expand(value, workspace);
    } catch (error) {
      ctx.addIssue((error as Error).message);
      return z.NEVER;
    }
  };
  const text = z.string("must be text").transform(fill);
  // A number is taken as text only where that is sure to give back what was typed, which 1.10 would not.
  const word = z.preprocess(
    (value) => (typeof value === "boolean" || Number.isSafeInteger(value) ? String(value) : value),
    z.string("must be text, in quotes").transform(fill),
  );
  const words = z.record(z.string(), word, "must be an object of names and values");
  return z
    .object({
      command: z.preprocess((value) => [value].flat(), z.array(word)),
      args: z.array(word, "must be a list, with one item for each argument"),
      cwd: text,
      env: words,
      envFile: text,
      url: text,
      headers: words,
      auth: z.preprocess(
        (value) => (value === "oauth" ? {} : value),
        z
          .strictObject(
            { clientId: word, clientSecret: text, callbackPort: Port },
            'must be "oauth", or an object with "clientId", "clientSecret" or "callbackPort"',
          )
          .partial(),
      ),
      type: z.enum(Object.keys(TYPES) as (keyof typeof TYPES)[], 'must be "stdio", "http" or "sse"'),
      enabled: Flag,
      disabled: Flag,
      timeoutMs: Timeout,
      timeout: Timeout,
      tools: Names,
      disabledTools: Names,
      autoApprove: Names,
      destructive: z.union([Flag, z.record(z.string(), Flag)], "must be true, false, or an object of those by tool"),
      // These only label the server in a host's own screens.
      name: z.unknown(),
      description: z.unknown(),
      gallery: z.unknown(),
      version: z.unknown(),
    })
    .partial();
}

type Entry = z.output<ReturnType<typeof entrySchema>>;

/** Gives nothing for a server that is switched off, whose variables need not even be set. */
export function readServer(
  name: string,
  fields: Record<string, unknown>,
  where: string,
  workspace: string,
): ServerSpec | undefined {
  if (typeof fields.enabled === "boolean" && fields.enabled === fields.disabled) {
    throw new TypeError(`In ${where}, "enabled" and "disabled" contradict each other. Remove one.`);
  }
  if (fields.enabled === false || fields.disabled === true) return undefined;

  const schema = entrySchema(workspace);
  checkOptions(where, fields, [...Object.keys(schema.shape), ...Object.keys(ALIASES)]);
  const fault = (problem: string) => new TypeError(`In ${where}, ${problem}.`);
  const { data: entry, error } = schema.safeParse(withoutAliases(fields, where));
  if (error) throw fault(error.issues.map(({ path, message }) => `"${path.join(".")}" ${message}`).join("; "));
  return {
    name,
    target: toTarget(entry, fault),
    timeoutMs: toTimeout(entry, fault),
    tools: entry.tools?.includes("*") ? undefined : entry.tools,
    disabledTools: entry.disabledTools ?? [],
    destructive: entry.destructive ?? {},
    autoApprove: entry.autoApprove ?? [],
  };
}

function withoutAliases(fields: Record<string, unknown>, where: string): Record<string, unknown> {
  const spelt = new Map<string, string>();
  for (const [key, value] of Object.entries(fields)) {
    if (value === null || value === undefined) continue;
    const field = ALIASES[key] ?? key;
    const twin = spelt.get(field);
    if (twin && JSON.stringify(fields[twin]) !== JSON.stringify(value)) {
      throw new TypeError(`In ${where}, "${twin}" and "${key}" mean the same but differ. Remove one.`);
    }
    spelt.set(field, key);
  }
  return Object.fromEntries([...spelt].map(([field, key]) => [field, fields[key]]));
}

type Fault = (problem: string) => Error;

function toTimeout({ timeout, timeoutMs }: Entry, fault: Fault): number {
  if (timeout === undefined) return timeoutMs ?? 30_000;
  if (timeoutMs !== undefined) throw fault('"timeout" and "timeoutMs" are both given. Remove "timeout"');
  // Some hosts count it in seconds, up to an hour, and others in milliseconds.
  if (timeout < 1000) return timeout * 1000;
  if (timeout > 3600) return timeout;
  throw fault(`"timeout": ${timeout} could be seconds or milliseconds. Use "timeoutMs"`);
}

function toTarget(entry: Entry, fault: Fault): Program | Address {
  if ((entry.command === undefined) === (entry.url === undefined)) {
    throw fault('there must be exactly one of "command", to start a server, and "url", to reach one');
  }
  const [own, foreign] = entry.command
    ? (["command", ["headers"]] as const)
    : (["url", ["args", "cwd", "env", "envFile"]] as const);
  const type = entry.type && TYPES[entry.type];
  if (type && (type === "stdio") !== (own === "command")) throw fault(`type "${entry.type}" does not go with "${own}"`);
  // Hosts write an empty "env" or "args" into every entry.
  const stray = foreign.find((field) => Object.keys(entry[field] ?? {}).length > 0);
  if (stray) throw fault(`"${stray}" has no effect on a server with "${own}". Remove it`);
  if (entry.command && entry.auth) throw fault('"auth" has no effect on a server with "command". Remove it');
  return entry.command ? toProgram(entry, fault) : toAddress(entry, type === "sse" ? "sse" : "http", fault);
}

function toProgram({ command = [], args = [], cwd, env, envFile }: Entry, fault: Fault): Program {
  const [program, ...first] = command;
  if (!program?.trim()) throw fault('"command" must name a program');
  const folder = cwd ? fromHome(cwd) : undefined;
  if (folder && !FOLDER.test(folder)) {
    throw fault(`"cwd" must be a folder that exists, and ${folder} is not one`);
  }
  return {
    type: "stdio",
    command: fromHome(program.trim()),
    args: [...first, ...args],
    cwd: folder,
    env: { ...(envFile ? readEnvFile(fromHome(envFile), fault) : {}), ...env },
  };
}

function fromHome(path: string): string {
  return path.replace(/^~(?=[\\/]|$)/, homedir);
}

function readEnvFile(path: string, fault: Fault): Record<string, string> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) {
    throw fault(`"envFile" must be a file of at most 8 MiB, and ${path} is not one`);
  }
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes("\0")) throw fault(`"envFile" ${path} is not UTF-8 text. Save it as UTF-8`);
  return parseEnv(text) as Record<string, string>;
}

function toAddress({ url = "", headers = {}, auth }: Entry, type: Address["type"], fault: Fault): Address {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol)) throw fault('"url" must start with http:// or https://');
  if (parsed.username || parsed.password) throw fault('"url" must not hold a password. Put that in "headers"');
  for (const header of Object.entries(headers)) {
    try {
      new Headers([header]);
    } catch {
      // Its own message would quote the value.
      throw fault(`header ${JSON.stringify(header[0])} has a character that HTTP does not allow, such as a line break`);
    }
  }
  if (auth && !isPrivateRoute(parsed)) throw fault('"url" must start with https://, or others could read the token');
  if (auth && new Headers(headers).has("authorization")) {
    throw fault('"auth" and the header "Authorization" are both given. Remove one');
  }
  if (auth?.clientSecret && !auth.clientId) throw fault('"auth.clientSecret" needs a "clientId"');
  return { type, url: parsed, headers, auth };
}

/** Whether a request is encrypted, or stays on this machine. */
export function isPrivateRoute({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || (protocol === "http:" && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname));
}
