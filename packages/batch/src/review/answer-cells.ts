// Reads the filled-in cells of a review sheet's row as the answer that its question wants.
import {
  canonicalJson,
  failureOf,
  fromLeaves,
  invalid,
  isObject,
  type Json,
  type Keys,
  quote,
  quoteAll,
} from "@loopwright/base";
import { type CellReader, cellReader, fieldsOf, missingFields, optionsOf, type Table } from "@loopwright/documents";
import type { Question } from "@loopwright/engine";
import { answerFieldsOf, answerSchemaOf, type SheetRow } from "./sheet.ts";
import { isUntouched, refuseIfRewritten, suggestedFor } from "./suggestion.ts";

/** It is given all the rows, since one cell of a column can settle how the others are read. */
export function answerReader(rows: readonly SheetRow[], table: Table) {
  const options = optionsOf(table);
  const keepsText = /\.(xls[xm]|jsonl?)$/i.test(table.name);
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
    // Empty text that was filled in looks like an empty cell.
    for (const field of answerFieldsOf(question)) {
      const isAbsent = !matched.some((match) => match.field.name === field.name);
      if (isAbsent && suggestedFor(question, field) === "") matched.push({ header: field.name, cell: "", field });
    }
    if (matched.length === 0 && isObject(question.suggestion)) return {};
    const [missing] = missingFields(fields, matched);
    if (missing) throw invalid(`Column ${quote(missing.name)}: the cell is empty, and the answer needs it.`);

    const leaves = matched.map(({ header, cell, field }): [Keys, Json] => {
      if (isUntouched(question, field, cell)) return [field.path, suggestedFor(question, field) as Json];
      const key = canonicalJson([header, field.alternatives, schema.$defs]);
      const reader = readers.get(key) ?? cellReader(field.alternatives, schema, options);
      if (!readers.has(key))
        for (const other of rows) reader.observe(other.cells.find(([name]) => name === header)?.[1] ?? null);
      readers.set(key, reader);
      try {
        if (!keepsText) refuseIfRewritten(question, field, cell);
        return [field.path, reader.read(cell)];
      } catch (cause) {
        throw invalid(`Column ${quote(header)}: ${failureOf(cause).message}`, cause);
      }
    });
    return fromLeaves(leaves).answer as Json;
  };
}
