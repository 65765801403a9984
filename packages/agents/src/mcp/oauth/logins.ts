// What is kept of a sign-in: one file for each server's URL, which only the user can read.
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { addSecret, isFields, tryParseJson } from "@loopwright/base";
import type { OAuthClientInformationMixed, OAuthServerInfo, OAuthTokens } from "@modelcontextprotocol/client";

/** Tokens, with the issuer that gave them. They are refreshed there, whichever issuer the server names later. */
export interface Grant {
  readonly issuer: OAuthServerInfo;
  readonly client: OAuthClientInformationMixed;
  /** The server's name for itself, which the tokens were issued for. */
  readonly resource?: string | undefined;
  readonly scope?: string | undefined;
  readonly tokens: OAuthTokens;
  /** When the tokens were received, in milliseconds since 1970. */
  readonly receivedAt: number;
}

export interface Login {
  readonly grant?: Grant | undefined;
  /** What the server asked for when it last refused a request. The next sign-in asks for that. */
  readonly wanted?: { readonly scope?: string | undefined; readonly metadataUrl?: string | undefined } | undefined;
}

/** `filesystem` refuses a file of this name, so an agent cannot read it. */
export function loginFile(server: URL): string {
  const hash = createHash("sha256").update(server.href).digest("hex").slice(0, 32);
  const folder = `${server.hostname.replace(/[^\w.-]/g, "_").slice(0, 100)}-${hash}`;
  const settings = process.env.XDG_CONFIG_HOME || join(homedir(), ".config");
  return resolve(settings, "loopwright", "logins", folder, "credentials.json");
}

export function secretsOf({ tokens, client }: Partial<Grant> = {}): string[] {
  const all = [tokens?.access_token, tokens?.refresh_token, tokens?.id_token, client?.client_secret];
  return all.filter((secret) => typeof secret === "string");
}

/** A file that was damaged by hand counts as no sign-in, and the next one replaces it. */
export async function readLogin(file: string): Promise<Login> {
  const text = await readFile(file, "utf8").catch((error) => {
    if (error.code !== "ENOENT") throw error;
    return "";
  });
  const parsed = tryParseJson(text);
  const { grant, wanted }: Login = isFields(parsed) ? parsed : {};
  if (!grant?.tokens?.access_token || !grant.issuer || !grant.client) return { wanted };
  secretsOf(grant).forEach(addSecret);
  return { grant, wanted };
}

/** Reads, changes and replaces the file, while no other process can. A reader sees the old file or the new one, whole. */
export async function updateLogin(file: string, change: (login: Login) => Login | Promise<Login>): Promise<Login> {
  const folder = dirname(file);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const { default: lockfile } = await import("proper-lockfile");
  const release = await lockfile.lock(folder, {
    // The lock of a process that was killed is taken over after this long.
    stale: 10_000,
    update: 1000,
    retries: { retries: 600, minTimeout: 20, maxTimeout: 200 },
    // By default this throws outside any promise. New tokens are the only valid ones, so they are saved even then.
    onCompromised() {},
  });
  const draft = join(folder, `${randomUUID()}.key`);
  try {
    const before = await readLogin(file);
    const after = await change(before);
    if (after === before) return after;
    secretsOf(after.grant).forEach(addSecret);
    await writeFile(draft, JSON.stringify(after), { mode: 0o600, flush: true });
    await rename(draft, file);
    return after;
  } finally {
    await rm(draft, { force: true });
    await release().catch(() => {});
  }
}
