// Finds the text files that some code names. A path is often put together, as in join(here, "prompts", `${name}.md`), so
// every string in the code is tried as a folder, as a name and as an ending.
import { readdirSync, realpathSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { statOf } from "./modules.ts";

/** Tables are left out, since they hold inputs and examples. */
const PROMPT_ENDING = /\.(txt|text|mdx?|prompty?|hbs|mustache|j2|jinja2?|njk|liquid|te?mpl|ya?ml|toml|json|xml|html)$/i;

const NO_PROMPT = /\.(csv|tsv|xlsx|jsonl|ndjson|db|sqlite3?|log|env)$/i;
const PROMPT_FOLDER = /^(prompt|template|instruction)s?$/i;

/** What the code says about files. */
interface Mentions {
  readonly strings: readonly string[];
  /** The strings that it gives to `readFile`, which name a file whatever their ending. */
  readonly read: ReadonlySet<string>;
  /** The strings that it gives to `readdir`. */
  readonly listed: ReadonlySet<string>;
  readonly listsAFolder: boolean;
}

/** `homes` are the folders of the code's own files. */
export function findPromptFiles({ strings, read, listed, listsAFolder }: Mentions, homes: readonly string[]): string[] {
  const pieces = strings.filter((text) => /^[^\n\0]{1,300}$/.test(text));
  const isEnding = (piece: string) => /^\.\w+$/.test(piece);
  const wanted = pieces.filter((piece) => PROMPT_ENDING.test(piece) || (read.has(piece) && !NO_PROMPT.test(piece)));
  const endings = wanted.filter(isEnding);
  if (wanted.length === 0 && read.size === 0 && !listsAFolder) return [];

  // A piece that starts with "/" may be a whole path, or follow a variable.
  const within = (folders: readonly string[], paths: readonly string[]) => [
    ...new Set(folders.flatMap((folder) => paths.flatMap((path) => [resolve(folder, path), join(folder, path)]))),
  ];
  const andBelow = (folders: readonly string[]) =>
    within(folders, [".", ...pieces]).filter((path) => statOf(path)?.isDirectory());
  const folders = andBelow(andBelow([process.cwd(), ...homes]));
  const filesAmong = (paths: readonly string[]) => paths.filter((path) => statOf(path)?.isFile());
  const byName = filesAmong(within(folders, wanted));
  const byEnding = filesAmong(
    within(
      folders,
      endings.flatMap((ending) => pieces.map((piece) => piece + ending)),
    ),
  );

  // Where names are known only at run time, as when a row picks its prompt, all files of a folder of prompts count.
  const known = listsAFolder ? [] : endings.length > 0 ? byEnding : byName;
  const listedNames = [...listed].map((path) => basename(path));
  const holdsPrompts = (name: string) => PROMPT_FOLDER.test(name) || listedNames.includes(name);
  const whole = folders
    .filter((folder) => holdsPrompts(basename(folder)) && ![process.cwd(), ...homes].includes(folder))
    .filter((folder) => !known.some((path) => path.startsWith(join(folder, sep))))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
    .filter((path) => !NO_PROMPT.test(path) && !/^\.|~$|example/i.test(basename(path)));
  return [...new Set([...byName, ...byEnding, ...filesAmong(whole)].map((path) => realpathSync(path)))];
}
