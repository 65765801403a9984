// Turns a path from a model into a real one inside the root, or refuses it.
import { statSync } from "node:fs";
import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { rule } from "@loopwright/base";
import { isCredentialPath } from "./credentials.ts";

export interface Root {
  /** As the user named it, made absolute. */
  readonly named: string;
  readonly real: string;
}

export const FOLDER = rule(
  "a folder that exists",
  (path) => typeof path === "string" && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true,
);

/** Writing to these would run code (a git hook) or forge an approval (a stored run). */
const NEVER_CHANGED = /(?:^|[\\/])(\.git|\.loopwright)[. ]*(?:[\\/]|$)/i;

export async function resolveInRoot(
  root: Root,
  path: string,
  use: "read" | "list" | "write" | "delete",
): Promise<string> {
  const shown = JSON.stringify(path);
  if (path.includes("\0")) throw new Error(`${shown} is not a path: it has a NUL character.`);
  if (/^~(?:[\\/]|$)/.test(path)) throw new Error(`${shown} is outside the root folder. Use a path relative to it.`);
  const inside = below(root.real, resolve(root.real, path)) ?? below(root.named, resolve(root.named, path));
  if (inside === undefined) throw new Error(`${shown} is outside the root folder. Use a path relative to it.`);

  const named = join(root.real, inside);
  // To delete a link is to delete the link, never what it points to.
  const keepsLink = use === "delete" && inside !== "";
  const real = keepsLink ? await followLinks(dirname(named), basename(named)) : await followLinks(named);
  if (real === undefined || below(root.real, real) === undefined) {
    throw new Error(`${shown} goes through a link that does not lead to anything inside the root folder.`);
  }

  for (const form of [named, real]) {
    if (isCredentialPath(form, use === "list" ? "folder" : "file")) {
      throw new Error(`${shown} is refused, because files of that name hold credentials.`);
    }
    const kept = use === "write" || use === "delete" ? NEVER_CHANGED.exec(relative(root.real, form)) : null;
    if (kept) throw new Error(`${shown} is refused: nothing in ${kept[1]} may be changed.`);
  }
  return real;
}

function below(folder: string, path: string): string | undefined {
  const rest = relative(folder, path);
  return rest === ".." || rest.startsWith(`..${sep}`) || isAbsolute(rest) ? undefined : rest;
}

/** The real path of what may not exist yet, or nothing when a link on the way is broken. */
async function followLinks(path: string, rest = ""): Promise<string | undefined> {
  try {
    return join(await realpath(path), rest);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || dirname(path) === path) throw error;
    // A write would follow a broken link to wherever it points.
    if (await lstat(path).catch(() => undefined)) return undefined;
    return followLinks(dirname(path), join(basename(path), rest));
  }
}
