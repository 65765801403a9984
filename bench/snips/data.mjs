// Reads the SNIPS benchmark's files: FOLDER/Intent/train_Intent.json and validate_Intent.json.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

/** The task is an object with one optional string for each entity of the intent. */
export function readIntent(folder, name) {
  const [train, validate] = ["train", "validate"].map((part) => {
    const file = join(folder, name, `${part}_${name}.json`);
    const requests = JSON.parse(new TextDecoder().decode(readFileSync(file)))[name];
    if (!Array.isArray(requests)) throw new Error(`${file} has no list of requests under "${name}".`);
    return requests.map(({ data }) => ({
      input: data.map(({ text }) => text).join(""),
      output: Object.fromEntries(data.flatMap(({ entity, text }) => (entity ? [[entity, text.trim()]] : []))),
    }));
  });
  const entities = [...new Set(train.flatMap(({ output }) => Object.keys(output)))].sort();
  const schema = z.object(Object.fromEntries(entities.map((entity) => [entity, z.string().optional()])));
  return { name, schema, train, validate };
}

/** Values are compared by their words, apart from case and punctuation. */
export const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

export const sameWords = (a, b) => wordsOf(a).join(" ") === wordsOf(b).join(" ");

/** Independent of the product's own finder, which it is there to test. */
export function isInText(value, text) {
  const words = wordsOf(value).join(" ");
  return words !== "" && ` ${wordsOf(text).join(" ")} `.includes(` ${words} `);
}
