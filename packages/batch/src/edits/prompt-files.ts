// Finds the text files that some code names. A path is often put together, as in join(here, "prompts", `${name}.md`), so
// every string in the code is tried as a folder, as a name and as an ending.
import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { statOf } from "./modules.ts";

/** Tables are left out, since they hold inputs and examples. */
const PROMPT_ENDING = /\.(txt|text|mdx?|prompty?|hbs|mustache|j2|jinja2?|njk|liquid|te?mpl|ya?ml|toml|json|xml|html)$/i;

/** `homes` are the folders of the code's own files. */
export function findPromptFiles(strings: readonly string[], homes: readonly string[]): string[] {
  const pieces = strings.filter((text) => /^[^\n\0]{1,300}$/.test(text));
  const [endings, names] = [true, false].map((isBare) =>
    pieces.filter((piece) => PROMPT_ENDING.test(piece) && /^\.\w+$/.test(piece) === isBare),
  ) as [string[], string[]];
  const wanted = [...names, ...endings.flatMap((ending) => pieces.map((piece) => piece + ending))];
  if (wanted.length === 0) return [];

  // A piece that starts with "/" may be a whole path, or follow a variable.
  const within = (folders: readonly string[], paths: readonly string[]) => [
    ...new Set(folders.flatMap((folder) => paths.flatMap((path) => [resolve(folder, path), join(folder, path)]))),
  ];
  const andBelow = (folders: readonly string[]) =>
    within(folders, [".", ...pieces]).filter((path) => statOf(path)?.isDirectory());
  const found = within(andBelow(andBelow([process.cwd(), ...homes])), wanted).filter((path) => statOf(path)?.isFile());
  return [...new Set(found.map((path) => realpathSync(path)))];
}
