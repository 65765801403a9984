export { BREAKS, breakBefore } from "./breaks.ts";
export { type DateOrder, type DateReadings, readDate, readTime, takesDate, writeDateTime } from "./dates.ts";
export { type ErrorCode, type Issue, invalid, messageOf, WorkflowError } from "./errors.ts";
export { type Failure, failureOf } from "./failure.ts";
export { canonicalJson, type Fields, field, isFields, isJsonObject, tryParseJson } from "./fields.ts";
export { fingerprint } from "./fingerprint.ts";
export { duration, formatCost, formatNumber, joinFacts, plural } from "./format.ts";
export {
  fromLeaves,
  isEqual,
  isNestedDeeper,
  isObject,
  type Json,
  type JsonObject,
  leavesOf,
  parseJson,
} from "./json.ts";
export {
  alternativesAt,
  alternativesOf,
  editSchema,
  type JsonSchema,
  mapSubschemas,
  readSchema,
  type SchemaParts,
  typeOf,
  withRefInPlace,
} from "./json-schema.ts";
export {
  type DecimalMark,
  type NumberReadings,
  parseNumber,
  readDigits,
  readNumber,
  toPlainDigits,
} from "./numbers.ts";
export { exactNumber, isNumeral, numeralsIn, toJsonNumeral } from "./numerals.ts";
export { checkOptions, checkRules, checkValue, requireOption } from "./options.ts";
export { type Keys, type Path, showPath, valueAt } from "./paths.ts";
export { followPointer } from "./pointer.ts";
export { addSecret, hidePasswords, redact, redactError } from "./redact.ts";
export { is, isLabel, type Rule, required, rule } from "./rules.ts";
export { schemaIssues, validatorOf } from "./schema-issues.ts";
export { isSecretName, placeholderIn, type Redact, redactor, secretIn } from "./secrets.ts";
export { quoteForShell } from "./shell-word.ts";
export {
  isStandardSchema,
  type StandardSchema,
  standardIssues,
  standardJson,
  validateStandard,
} from "./standard-schema.ts";
export { LONGEST_TIMER } from "./timer.ts";
export { clip, distinct, groupBy, sameJson, setField, show } from "./values.ts";
export { nearestName, quote, quoteAll, showValue, suggest } from "./wording.ts";
