// The folder for what can be downloaded or worked out again.
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function cacheFolder(kind: "models" | "classifiers"): string {
  const { LOOPWRIGHT_CACHE, XDG_CACHE_HOME } = process.env;
  return join(fullPath(LOOPWRIGHT_CACHE || join(XDG_CACHE_HOME || "~/.cache", "loopwright")), kind);
}

/** No shell has expanded the "~" of a path that comes from code or from a .env file. */
export function fullPath(path: string): string {
  return resolve(path.replace(/^~(?=[\\/]|$)/, homedir));
}
