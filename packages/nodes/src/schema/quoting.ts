// With a source, the model quotes each date, and code reads the quote. A small model that is forced to write
// YYYY-MM-DD puts the digits in the order in which it read them.
import { type JsonObject, mapSubschemas, takesDate } from "@loopwright/base";
import { type Contract, toContract } from "../contract.ts";
import { COERCED, DATE, TIME_OF_DAY } from "../reader/shape.ts";

const contracts = new WeakMap<Contract, Contract>();

/** The contract whose dates are plain strings to the model. It is the same one if it has no dates. */
export function quotingDates<T>(contract: Contract<T>): Contract<T> {
  if (!contracts.has(contract)) {
    const schema = withQuotedDates(contract.shape.schema, true);
    const hasDates = JSON.stringify(schema).includes(DATE);
    contracts.set(contract, hasDates ? { ...contract, ...toContract(schema, contract.validate), hasDates } : contract);
  }
  return contracts.get(contract) as Contract<T>;
}

function withQuotedDates(schema: JsonObject, inherited: boolean): JsonObject {
  const quoted = typeof schema.quoted === "boolean" ? schema.quoted : inherited;
  const { format, pattern, [COERCED]: coerced, ...rest } = schema;
  const isTime = format === "time" || schema[TIME_OF_DAY] === true;
  if (!quoted || !(isTime || takesDate(schema)))
    return mapSubschemas(schema, (inner) => withQuotedDates(inner, quoted));
  const kind = isTime ? "time" : format === "date" ? "date" : "date and time";
  const note = `the ${coerced ? "date" : kind}, copied exactly as the text writes it`;
  const description = schema.description ? `${schema.description} (${note})` : note;
  return { ...rest, description, quoted, [DATE]: { kind, ...(pattern && { pattern }), takesDay: Boolean(coerced) } };
}
