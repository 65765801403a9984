// Reads Banking77 (Casanueva et al., 2020, CC BY 4.0): FOLDER/train.csv and FOLDER/test.csv.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "loopwright/batch";
import { embed } from "loopwright/nodes";

export async function readPart(folder, part) {
  const rows = [];
  for await (const { text, category } of readTable(join(folder, `${part}.csv`)))
    rows.push({ input: text, output: category });
  return rows;
}

export function shuffled(rows, seed) {
  const keyed = rows.map((row) => ({ row, key: createHash("sha1").update(`${seed} ${row.input}`).digest("hex") }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ row }) => row);
}

/** The first few rows of each label, and the rest. */
export function takeEach(rows, count) {
  const [taken, rest, seen] = [[], [], new Map()];
  for (const row of rows) {
    seen.set(row.output, (seen.get(row.output) ?? 0) + 1);
    (seen.get(row.output) <= count ? taken : rest).push(row);
  }
  return [taken, rest];
}

/** The default embedding model, with its vectors kept in a file, so that a second run embeds nothing. */
export function keptEmbedder(file) {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  const kept = new Map(lines.map((line) => JSON.parse(line)));
  return async (texts) => {
    const missing = texts.filter((text) => !kept.has(text));
    const { vectors } = await embed({ texts: missing });
    for (const [i, text] of missing.entries()) {
      kept.set(text, Buffer.from(Float32Array.from(vectors[i]).buffer).toString("base64"));
      appendFileSync(file, `${JSON.stringify([text, kept.get(text)])}\n`);
    }
    return texts.map((text) => [...new Float32Array(Uint8Array.from(Buffer.from(kept.get(text), "base64")).buffer)]);
  };
}
