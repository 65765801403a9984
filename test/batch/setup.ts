import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workflow } from "loopwright";
import { batch, readTable } from "loopwright/batch";
import { onTestFinished } from "vitest";
import { z } from "zod";

export function folder() {
  const dir = mkdtempSync(join(tmpdir(), "loopwright-batch-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const path = (name) => join(dir, name);
  function file(name, content) {
    writeFileSync(path(name), content);
    return path(name);
  }
  return { dir, path, file };
}

export async function all(rows) {
  const list = [];
  for await (const row of rows) list.push(row);
  return list;
}

/** A workflow of one node. */
export const single = (shape, node = () => {}, more = {}) =>
  workflow({
    name: "single",
    state: z.object(shape),
    start: "only",
    nodes: { only: node },
    edges: { only: "end" },
    ...more,
  });

/** For each row of a table, the state that it gives, or else its line and its error's message. */
export async function inputsOf(shape, from, options = {}) {
  const rows = await all(batch(single(shape), readTable(from, options), { onProgress() {} }));
  return rows.map(({ line, state, error }) => state ?? `${line}: ${error.message}`);
}

/** Reads CSV text without a file. */
export function fromCsv(shape, text, options = {}) {
  async function* bytes() {
    yield Buffer.from(text);
  }
  return inputsOf(shape, bytes(), { format: "csv", ...options });
}

/** Reads these cells as one column of that schema. */
export async function column(schema, cells, options = {}) {
  const text = ["v", ...cells.map((cell) => `"${cell.replaceAll('"', '""')}"`)].join("\n");
  return (await fromCsv({ v: schema }, text, options)).map((row) => (typeof row === "string" ? row : row.v));
}
