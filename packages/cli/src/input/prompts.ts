// Asks a person at the terminal, with prompts chosen by the answer's schema.
import { setTimeout as sleep } from "node:timers/promises";
import * as clack from "@clack/prompts";
import {
  alternativesOf,
  isObject,
  type Json,
  type JsonSchema,
  parseJson,
  schemaIssues,
  typeOf,
} from "@loopwright/base";
import type { Question, StepOptions } from "@loopwright/engine";
import pLimit from "p-limit";
import { failureOf } from "../errors.ts";
import { escapeControls, oneLine, safeJson } from "../output/escape.ts";
import { formatValue, indent } from "../output/format.ts";
import type { Terminal } from "../terminal.ts";

/** An `onQuestion` that asks one question at a time. After Esc or Ctrl-C, that one and all later ones stay open. */
export function askAtTerminal(terminal: Terminal): NonNullable<StepOptions["onQuestion"]> {
  const oneAtATime = pLimit(1);
  let hasDeclined = false;
  return (question, { signal }) =>
    oneAtATime(async () => {
      if (hasDeclined || signal.aborted) return undefined;
      const answer = await askQuestion(terminal, question, signal);
      // If the run withdrew this question, the person has not declined, so the next one is still asked.
      hasDeclined = answer === undefined && !signal.aborted;
      return answer;
    });
}

/** The answer, or undefined if the person declined to give one. */
export function askQuestion(terminal: Terminal, question: Question, signal: AbortSignal): Promise<Json | undefined> {
  const { stdin, stderr, screen } = terminal;
  const root = question.schema as JsonSchema;
  return screen.suspendFor(async () => {
    // All of the data is shown, since the answer is bound to it.
    if (question.data !== undefined) stderr.write(`\n${indent(formatValue(question.data))}\n`);
    const ended = new AbortController();
    const end = () => ended.abort();
    stdin.once("end", end);
    const io = { input: stdin, output: stderr, signal: AbortSignal.any([signal, ended.signal]) };
    try {
      await dropTypeAhead(stdin);
      const [context, message] = [{ io, root }, escapeControls(question.prompt)];
      const only = onlyValue(root, root);
      if (only === undefined) return await askWhole(context, message, question.suggestion);
      // A question with one possible answer still waits for the person.
      return (await confirm(context, message)) ? only : undefined;
    } catch (error) {
      if (error instanceof Declined) return undefined;
      throw error;
    } finally {
      stdin.off("end", end);
      stderr.write("\n");
    }
  });
}

/** A suggestion with several parts is accepted with one key, or else gone through part by part. */
async function askWhole(context: PromptContext, message: string, suggested: Json | undefined): Promise<Json> {
  const { io, root } = context;
  if (typeof suggested === "object" && suggested !== null && fits(suggested, root, root)) {
    clack.log.step(`${message}\n${formatValue(suggested)}`, io);
    if (await confirm(context, "Is that right?", true)) return suggested;
  }
  return askValue(context, root, message, suggested);
}

/** Keys pressed before a question appeared must not answer it. */
async function dropTypeAhead(stdin: Terminal["stdin"]): Promise<void> {
  stdin.setRawMode?.(true);
  stdin.resume();
  await sleep(20);
  stdin.pause();
  stdin.setRawMode?.(false);
}

/** The value that fits `schema`, if there is only one. */
function onlyValue(schema: JsonSchema, root: JsonSchema, depth = 0): Json | undefined {
  const [alternative = {}, other] = alternativesOf(schema, root);
  // A schema may contain itself.
  if (other || depth > 20) return undefined;
  if (alternative.type === "null") return null;
  if (!alternative.properties) return alternative.const;
  const entries: [string, Json][] = [];
  for (const [key, field] of Object.entries(alternative.properties)) {
    const value = alternative.required?.includes(key) ? onlyValue(field, root, depth + 1) : undefined;
    if (value === undefined) return undefined;
    entries.push([key, value]);
  }
  return Object.fromEntries(entries);
}

class Declined extends Error {}

interface PromptContext {
  readonly io: clack.CommonOptions;
  readonly root: JsonSchema;
}

async function unlessDeclined<T>(prompt: Promise<T | symbol>): Promise<T> {
  const value = await prompt;
  if (typeof value === "symbol") throw new Declined();
  return value as T;
}

function confirm({ io }: PromptContext, message: string, initialValue = false): Promise<boolean> {
  return unlessDeclined<boolean>(clack.confirm({ ...io, message, initialValue }));
}

/** Here and below, `suggested` is filled in for the person. It need not fit. */
async function askValue(context: PromptContext, schema: JsonSchema, message: string, suggested?: Json): Promise<Json> {
  const alternatives = alternativesOf(schema, context.root);
  const first = suggested === undefined ? schema.default : suggested;
  const alternative =
    alternatives.length > 1 ? await choose(context, alternatives, message, first) : (alternatives[0] ?? {});
  const next = alternatives.length > 1 ? labelOf(alternative) : message;
  if (alternative.const !== undefined) return alternative.const;
  if (alternative.type === "null") return null;
  if (alternative.type === "boolean") return confirm(context, next, (suggested ?? alternative.default) === true);
  if (alternative.type === "object" && alternative.properties)
    return askFields(context, alternative, alternatives.length > 1 ? undefined : message, suggested);
  if (alternative.type === "array" && alternative.items && !("prefixItems" in alternative))
    return askList(context, alternative, alternative.items, next, Array.isArray(suggested) ? suggested : []);
  return (await askForText(context, alternative, next, false, suggested)) as Json;
}

async function choose(
  { io, root }: PromptContext,
  given: readonly JsonSchema[],
  message: string,
  first: Json | undefined,
) {
  const alternatives = given.flatMap((alternative): JsonSchema[] => {
    if (alternative.const !== undefined) return [alternative];
    if (alternative.type === "null") return [{ const: null }];
    return alternative.type === "boolean" ? [{ const: true }, { const: false }] : [alternative];
  });
  const options = alternatives.map((alternative, value) => ({ value, label: labelOf(alternative) }));
  // A hasty Enter must not approve anything.
  const initialValue = Math.max(
    0,
    alternatives.findIndex((each) => (first === undefined ? each.const === false : fits(first, each, root))),
  );
  return alternatives[
    await unlessDeclined<number>(clack.select({ ...io, message, options, initialValue }))
  ] as JsonSchema;
}

function labelOf(alternative: JsonSchema): string {
  const named = alternative.title ?? alternative.description;
  if (named) return oneLine(named);
  if (typeof alternative.const === "boolean") return alternative.const ? "Yes" : "No";
  if (alternative.const !== undefined)
    return alternative.const === null ? "None" : oneLine(formatValue(alternative.const));
  if (!alternative.properties)
    return (
      { string: "Text", array: "A list", number: "A number", integer: "A number" }[String(alternative.type)] ?? "JSON"
    );
  const fields = Object.entries(alternative.properties);
  return oneLine(
    fields
      .map(([key, field]) => (field.const === undefined ? `${key}: …` : `${key}: ${safeJson(field.const)}`))
      .join(", "),
  );
}

async function askFields(
  context: PromptContext,
  alternative: JsonSchema,
  message: string | undefined,
  suggested: Json | undefined,
): Promise<Json> {
  const fields = Object.entries(alternative.properties ?? {});
  if (message) clack.log.step(message, context.io);
  const entries: [string, Json][] = [];
  for (const [key, field] of fields) {
    const label = oneLine(field.description ? `${key}: ${field.description}` : key);
    const isRequired = alternative.required?.includes(key);
    const part = isObject(suggested) && Object.hasOwn(suggested, key) ? suggested[key] : undefined;
    const value = await (isRequired ? askValue : askOptional)(context, field, label, part);
    if (value !== undefined) entries.push([key, value]);
  }
  return Object.fromEntries(entries);
}

async function askOptional(
  context: PromptContext,
  field: JsonSchema,
  label: string,
  suggested?: Json,
): Promise<Json | undefined> {
  const [alternative = {}, other] = alternativesOf(field, context.root);
  if (!other && ["string", "number", "integer"].includes(typeOf(alternative) ?? ""))
    return askForText(context, alternative, label, true, suggested);
  if (field.default !== undefined && alternative.type !== "array" && alternative.type !== "object")
    return askValue(context, field, label, suggested);
  const isGiven = await confirm(context, `Give ${label}?`, suggested !== undefined);
  return isGiven ? askValue(context, field, label, suggested) : undefined;
}

async function askList(
  context: PromptContext,
  alternative: JsonSchema,
  items: JsonSchema,
  message: string,
  suggested: readonly Json[],
): Promise<Json> {
  const choices = alternativesOf(items, context.root);
  const options = choices.map((choice, value) => ({ value, label: labelOf(choice) }));
  const initialValues = choices.flatMap((choice, index) => (suggested.includes(choice.const as Json) ? index : []));
  for (;;) {
    const list: Json[] = [];
    if (choices.every((choice) => choice.const !== undefined)) {
      const picked = await unlessDeclined<number[]>(
        clack.multiselect({ ...context.io, message, options, initialValues, required: false }),
      );
      list.push(...picked.sort((a, b) => a - b).map((index) => choices[index]?.const as Json));
    } else {
      clack.log.step(message, context.io);
      for (let index = 0; ; index++) {
        const item = await askOptional(context, items, `item ${index + 1}`, suggested[index]);
        if (item !== undefined) list.push(item);
        // Leaving out a suggested item does not end the list.
        else if (index >= suggested.length) break;
      }
    }
    const problem = problemWith(list, alternative, context.root);
    if (!problem) return list;
    clack.log.warn(problem, context.io);
  }
}

/** Text as it is, and anything else as JSON. */
async function askForText(
  { io, root }: PromptContext,
  alternative: JsonSchema,
  message: string,
  isOptional: boolean,
  suggested: Json | undefined,
) {
  const isNumber = alternative.type === "number" || alternative.type === "integer";
  const initialValue =
    suggested === undefined
      ? ""
      : typeof suggested === "string" && alternative.type === "string"
        ? escapeControls(suggested).replaceAll("\n", " ")
        : safeJson(suggested);
  const read = (text = ""): Json | undefined => {
    // What is shown has lost its line breaks.
    if (text === initialValue && suggested !== undefined) return suggested;
    if (text === "" && alternative.default !== undefined) return alternative.default;
    if (text === "" && isOptional) return undefined;
    if (isNumber && !/^\s*-?\d/.test(text)) throw new Error("Type a number.");
    return alternative.type === "string" ? text : parseJson(text, "That");
  };
  const validate = (text: string | undefined) => {
    try {
      const value = read(text);
      return value === undefined ? undefined : problemWith(value, alternative, root);
    } catch (error) {
      return oneLine(failureOf(error).message);
    }
  };
  const kind = alternative.type === "string" ? "" : isNumber ? "a number" : "JSON";
  const empty =
    alternative.default === undefined ? isOptional && "Enter for none" : `Enter for ${safeJson(alternative.default)}`;
  const placeholder = [kind, empty].filter(Boolean).join(", or ");
  return read(await unlessDeclined<string>(clack.text({ ...io, message, placeholder, initialValue, validate })));
}

const fits = (value: Json, schema: JsonSchema, root: JsonSchema) => problemWith(value, schema, root) === undefined;

function problemWith(value: Json, alternative: JsonSchema, root: JsonSchema): string | undefined {
  const [issue] = schemaIssues(value, { $defs: root.$defs, ...alternative });
  return issue && oneLine(issue.message);
}
