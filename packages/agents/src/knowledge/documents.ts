// The documents to search in: a folder's files, or a list. Each has a fingerprint that is cheap to get.
import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@loopwright/base";
import { filesIn, hashFile, openDocument } from "@loopwright/documents";
import { isCredentialPath } from "../capabilities/credentials.ts";

export interface Listed {
  readonly id: string;
  readonly fingerprint: string;
  open(signal: AbortSignal | undefined): Promise<{ text: string; paged?: boolean; unread?: readonly string[] }>;
  /** Whether its file has been edited or deleted since it was listed. */
  hasChanged?(): Promise<boolean>;
}

export type ListDocuments = () => Promise<Listed[]>;

export function listOf(documents: readonly { id: string; text: string }[]): ListDocuments {
  return async () =>
    documents.map(({ id, text }) => ({
      id,
      fingerprint: createHash("sha256").update(text).digest("hex"),
      open: async () => ({ text }),
    }));
}

/** An editor's copy of an older version would be found beside the new one. */
const BACKUP = /(~|\.(bak|backup|old|orig|swp|tmp))$/i;

const stampOf = ({ size, mtimeMs, ctimeMs }: Stats) => [size, mtimeMs, ctimeMs].join();

/** A file is hashed once, and again when its size or one of its times has changed. */
export function listFolder(folder: string): ListDocuments {
  let known = new Map<string, Listed & { stamp: string }>();

  async function look(id: string) {
    const path = join(folder, id);
    const found = await stat(path);
    if (!found.isFile()) throw new Error("it is not a file");
    const stamp = stampOf(found);
    if (known.get(id)?.stamp === stamp) return known.get(id) as Listed & { stamp: string };
    if (BACKUP.test(id)) throw new Error("it is a backup");
    if ([`/${id}`, await realpath(path)].some((name) => isCredentialPath(name, "file")))
      throw new Error("it looks like a file of keys or passwords");
    const open = (signal?: AbortSignal) => openDocument(path, { name: id, signal });
    const hasChanged = async () => (await stat(path).then(stampOf, () => "")) !== stamp;
    return { id, stamp, fingerprint: await hashFile(path), open, hasChanged };
  }

  return async () => {
    const now: typeof known = new Map();
    for (const id of await filesIn(folder)) {
      const unreadable = (cause: unknown) => {
        const open = () => Promise.reject(new Error(`Cannot read ${id}: ${messageOf(cause)}.`, { cause }));
        return { id, stamp: "", fingerprint: "unreadable", open };
      };
      now.set(id, await look(id).catch(unreadable));
    }
    known = now;
    return [...now.values()];
  };
}
