// Reads the filled-in cells of a review sheet's row as the answer that its question wants.
import type { Json, Question } from "loopwright";
import { failureOf } from "../../../common/src/failure.ts";
import { canonicalJson } from "../../../common/src/fields.ts";
import { quote, quoteAll } from "../../../common/src/wording.ts";
import { invalid } from "../errors.ts";
import { fromLeaves, type Path } from "../json.ts";
import { type CellReader, cellReader } from "../tables/cells.ts";
import { fieldsOf, missingFields } from "../tables/fields.ts";
import type { TableOptions } from "../tables/types.ts";
import { answerFieldsOf, answerSchemaOf, type SheetRow } from "./sheet.ts";

/** It is given all the rows, since one cell of a column can settle how the others are read. */
export function answerReader(rows: readonly SheetRow[], options: TableOptions) {
  const readers = new Map<string, CellReader>();

  return (row: SheetRow, question: Question): Json => {
    const schema = answerSchemaOf(question);
    const fields = fieldsOf(schema);
    const matched = row.cells.map(([header, cell]) => {
      const field = fields.find(header);
      if (field) return { header, cell, field };
      const own = quoteAll(answerFieldsOf(question).map(({ name }) => name));
      throw invalid(`Column ${quote(header)} is not for this question, whose answer goes in ${own}.`);
    });
    const [missing] = missingFields(
      fields,
      matched.map(({ field }) => field),
    );
    if (missing) throw invalid(`Column ${quote(missing.name)}: the cell is empty, and the answer needs it.`);

    const leaves = matched.map(({ header, cell, field }): [Path, Json] => {
      const key = canonicalJson([header, field.alternatives, schema.$defs]);
      const reader = readers.get(key) ?? cellReader(field.alternatives, schema, options);
      if (!readers.has(key))
        for (const other of rows) reader.observe(other.cells.find(([name]) => name === header)?.[1] ?? null);
      readers.set(key, reader);
      try {
        return [field.path, reader.read(cell)];
      } catch (cause) {
        throw invalid(`Column ${quote(header)}: ${failureOf(cause).message}`, cause);
      }
    });
    return fromLeaves(leaves).answer as Json;
  };
}
