import { randomUUID } from "node:crypto";
import { constants, type Dirent, realpathSync } from "node:fs";
import { access, chmod, lstat, mkdir, readdir, readFile, rename, rm, stat, unlink, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { checkRules, is, placeholderIn, redact, required } from "@loopwright/base";
import { z } from "zod";
import { type Capability, tool } from "../tools/tool.ts";
import { holdsPrivateKey } from "./credentials.ts";
import { Offset, page } from "./page.ts";
import { FOLDER, type Root, resolveInRoot } from "./paths.ts";

export interface FilesystemOptions {
  /** The one folder that the agent may use. */
  root: string;
  /** Adds `write_file` and `delete_file`, which are destructive. */
  writable?: boolean | undefined;
  /** How much one call gives; the model can ask for the next part. The default is 15,000. */
  maxReadChars?: number | undefined;
}

const RULES = { root: required(FOLDER), writable: is.flag, maxReadChars: is.positiveInteger };

const MAX_FILE_BYTES = 32 * 1024 * 1024;

const Path = z.string().max(4096).describe("Relative to the root folder.");

/**
 * Lets an agent read, and if `writable` also change, the text files in one folder.
 *
 * @example
 * ```ts
 * import { agent, filesystem } from "loopwright/nodes";
 *
 * const editor = agent({ capabilities: [filesystem({ root: "./notes", writable: true })] });
 * ```
 */
export function filesystem(options: FilesystemOptions): Capability {
  checkRules("filesystem()", options, RULES);
  const { writable, maxReadChars } = options;
  const root = { named: resolve(options.root), real: realpathSync.native(options.root) };

  const readers = [
    tool({
      name: "read_file",
      description: "Read a text file. A long one comes in parts.",
      input: z.strictObject({ path: Path, offset: Offset }),
      run: async ({ path, offset }) => page(await explained(path, read(root, path)), offset, maxReadChars),
    }),
    tool({
      name: "list_dir",
      description: 'List a folder, by default the root. Folders end in "/" and links in "@".',
      input: z.strictObject({ path: Path.optional(), offset: Offset }),
      run: async ({ path = ".", offset }) => page(await explained(path, list(root, path)), offset, maxReadChars),
    }),
  ];
  // These run alone, so that a read that the model put after a write sees it.
  const writers = [
    tool({
      name: "write_file",
      description: "Create a text file, with any folders that it needs, or replace all of its content.",
      input: z.strictObject({ path: Path, content: z.string() }),
      destructive: true,
      alone: true,
      run: ({ path, content }) => explained(path, write(root, path, content)),
    }),
    tool({
      name: "delete_file",
      description: "Delete one file. It cannot delete a folder.",
      input: z.strictObject({ path: Path }),
      destructive: true,
      alone: true,
      run: ({ path }) => explained(path, remove(root, path)),
    }),
  ];

  const rights = writable ? "read, write and delete" : "read, but not change,";
  return {
    id: "filesystem",
    instructions: `You can ${rights} the files in one folder. Give paths relative to it, and list it rather than guess a name.`,
    tools: writable ? [...readers, ...writers] : readers,
  };
}

async function read(root: Root, path: string): Promise<string> {
  const real = await resolveInRoot(root, path, "read");
  const shown = JSON.stringify(path);
  const stats = await stat(real);
  if (stats.isDirectory()) throw new Error(`${shown} is a folder. Use list_dir.`);
  // Opening a pipe or a device could wait for ever.
  if (!stats.isFile()) throw new Error(`${shown} is not an ordinary file.`);
  if (stats.size > MAX_FILE_BYTES) throw new Error(`${shown} has ${stats.size} bytes, over the limit of 32 MiB.`);

  const bytes = await readFile(real);
  if (bytes.includes(0)) throw new Error(`${shown} ${FAULTS.ERR_ENCODING_INVALID_ENCODED_DATA}`);
  const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  if (holdsPrivateKey(text)) throw new Error(`${shown} is refused, because it holds a private key.`);
  // The agent redacts results too, but could not recognise a secret that lay across two pages.
  return redact(text);
}

async function list(root: Root, path: string): Promise<string> {
  const entries = await readdir(await resolveInRoot(root, path, "list"), { withFileTypes: true });
  return entries.map(label).sort().join("\n") || "(empty folder)";
}

function label(entry: Dirent): string {
  const name = /\p{Cc}/u.test(entry.name) ? JSON.stringify(entry.name) : entry.name;
  if (entry.isDirectory()) return `${name}/`;
  return entry.isSymbolicLink() ? `${name}@` : name;
}

async function write(root: Root, path: string, content: string): Promise<string> {
  const real = await resolveInRoot(root, path, "write");
  const shown = JSON.stringify(path);
  const old = await stat(real).catch(() => undefined);
  if (old ? !old.isFile() : /[\\/]$/.test(path)) throw new Error(`${shown} is not an ordinary file.`);
  if (old) await access(real, constants.W_OK);
  // A model that edits a file writes back what it read, and that would put this in place of the real value.
  const placeholder = placeholderIn(content);
  if (placeholder) {
    throw new Error(`${shown} was not written: ${placeholder} stands for a secret. Ask the user to make this change.`);
  }

  // Renaming leaves the old content or the new after a crash, and never writes through a hard link.
  await mkdir(dirname(real), { recursive: true });
  const draft = join(dirname(real), `.${randomUUID()}.tmp`);
  try {
    await writeFile(draft, content, { flag: "wx", mode: old?.mode });
    if (old) await chmod(draft, old.mode);
    await rename(draft, real);
  } finally {
    await rm(draft, { force: true });
  }
  return `${old ? "Replaced" : "Created"} ${shown} (${Buffer.byteLength(content)} bytes).`;
}

async function remove(root: Root, path: string): Promise<string> {
  const real = await resolveInRoot(root, path, "delete");
  const shown = JSON.stringify(path);
  if ((await lstat(real)).isDirectory()) throw new Error(`${shown} is a folder. Only files can be deleted.`);
  await unlink(real);
  return `Deleted ${shown}.`;
}

const FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "does not exist. Use list_dir to see what does.",
  ENOTDIR: "uses a file as if it were a folder.",
  EACCES: "cannot be used: permission is denied.",
  ELOOP: "goes through links that form a loop.",
  ERR_ENCODING_INVALID_ENCODED_DATA: "is not UTF-8 text: it is binary, or saved in another encoding.",
};

/** Node's own messages name the real path, which the model has no use for. */
async function explained(path: string, work: Promise<string>): Promise<string> {
  try {
    return await work;
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === undefined) throw cause;
    throw new Error(`${JSON.stringify(path)} ${FAULTS[code] ?? `cannot be used (${code}).`}`, { cause });
  }
}
