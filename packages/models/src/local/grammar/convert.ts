// Turns a JSON Schema into a grammar, which limits what a model can write. The grammar holds the shape: types, keys
// and listed values. It can write every value that fits the schema, with an object's keys in the schema's order.
// Bounds, patterns and formats are left to the check that follows, since a model that is forced into one writes a wrong
// value that passes: under a maximum of 10, an age of 31 becomes 3.
import type { Json, JsonObject } from "@loopwright/base";
import { leastItems } from "../../schema/grammar.ts";
import { isSchema, listOf } from "../../schema/shape.ts";
import type { ModelRequest } from "../../types.ts";
import { alternativesOf, listedValues, type Parts, typesOf } from "./alternatives.ts";
import { either, JSON_RULES, literal, stringExcept } from "./text.ts";

/** Past this many rules, what is left of a schema is any JSON. */
const MAX_RULES = 20_000;

type Schemas = readonly (Json | undefined)[];

interface Writer {
  /** Adds a rule, and gives its name. */
  rule(body: string): string;
  /** The name of the rule for a value that fits all of these. */
  value(schemas: Schemas): string;
}

export function answerGrammar(schema: JsonObject): string {
  const rules: string[] = [];
  // Some tokenizers start each word with a space.
  return grammar(`" "? ${writerFor(schema, rules).value([schema])}`, rules);
}

/** What may follow "<tool_call>": one call of these tools, or several. */
export function callGrammar(tools: NonNullable<ModelRequest["tools"]>): string {
  const rules: string[] = [];
  const calls = tools.map(({ name, parameters }) => {
    const args = writerFor(parameters, rules).value([parameters, { type: "object" }]);
    return `${literal(JSON.stringify(name))} comma ${literal('"arguments"')} colon ${args}`;
  });
  const call = `ws "{" ws ${literal('"name"')} colon ${either(calls)} ws "}" ws "</tool_call>" ws`;
  return grammar(`call ("<tool_call>" call)*\ncall ::= ${call}`, rules);
}

function grammar(root: string, rules: readonly string[]): string {
  return [`root ::= ${root}`, ...rules.map((body, index) => `r${index} ::= ${body}`), JSON_RULES].join("\n");
}

function writerFor(root: JsonObject, rules: string[]): Writer {
  const ids = new Map<Json, number>();
  const idOf = (schema: Json) => ids.get(schema) ?? ids.set(schema, ids.size).size - 1;
  const names = new Map<string, string>();
  const writer: Writer = {
    rule: (body) => `r${rules.push(body) - 1}`,
    value(given) {
      const schemas = [...new Set(given.filter(isSchema))];
      const key = schemas.map(idOf).join();
      const known = names.get(key);
      if (known) return known;
      if (schemas.length === 0 || rules.length > MAX_RULES) return "value";
      // The rule is named before it is written, so that a recursive schema can refer to it.
      const index = rules.push("value") - 1;
      names.set(key, `r${index}`);
      const options = alternativesOf(root, schemas).flatMap((parts) => optionsOf(parts, writer));
      if (options.length > 0) rules[index] = either(options);
      return `r${index}`;
    },
  };
  return writer;
}

function optionsOf(parts: Parts, writer: Writer): string[] {
  const listed = listedValues(parts);
  if (listed) return listed.map((value) => literal(JSON.stringify(value)));
  return typesOf(parts).map((type) =>
    type === "object" ? objectOf(parts, writer) : type === "array" ? arrayOf(parts, writer) : type,
  );
}

function arrayOf(parts: Parts, writer: Writer): string {
  // Before 2020, JSON Schema wrote a tuple's items in `items`, and the rest in `additionalItems`.
  const lists = parts.map(({ prefixItems, items, additionalItems, maxItems }) => {
    const first = listOf(items) ?? listOf(prefixItems) ?? [];
    return { first, rest: maxItems === first.length ? false : listOf(items) ? additionalItems : items };
  });
  const least = Math.max(0, ...parts.map((part) => Number(leastItems(part).minItems ?? 0)));
  const spelledOut = Math.max(1, least, ...lists.map(({ first }) => first.length));
  const schemasAt = (index: number) => lists.map(({ first, rest }) => first[index] ?? rest);

  const further = schemasAt(spelledOut);
  let items = further.includes(false) ? "" : `(comma ${writer.value(further)})*`;
  for (let index = spelledOut - 1; index >= 0; index--) {
    const item = `${index > 0 ? "comma " : ""}${writer.value(schemasAt(index))} ${items}`;
    items = schemasAt(index).includes(false) ? "" : `${writer.rule(item)}${index < least ? "" : "?"}`;
  }
  return `"[" ws ${items} ws "]"`;
}

function objectOf(parts: Parts, writer: Writer): string {
  const propertiesOf = ({ properties }: JsonObject) => (isSchema(properties) ? properties : {});
  const otherOf = (part: JsonObject) => (part.patternProperties ? true : part.additionalProperties);
  const required = new Set(parts.flatMap((part) => listOf(part.required) ?? []).map(String));
  const keys = [...new Set([...parts.flatMap((part) => Object.keys(propertiesOf(part))), ...required])];
  const member = (key: string) => {
    const schemas = parts.map((part) =>
      Object.hasOwn(propertiesOf(part), key) ? propertiesOf(part)[key] : otherOf(part),
    );
    return `${literal(JSON.stringify(key))} colon ${writer.value(schemas)}`;
  };

  // An open object ends in any other keys. Its optional keys may come among those too, or a model that wrote one late
  // would be forced to misspell it.
  const others = parts.map(otherOf);
  const open = !others.includes(false);
  const optional = keys.filter((key) => !required.has(key));
  const late =
    open && writer.rule(either([...optional.map(member), `${otherKey(parts, keys)} colon ${writer.value(others)}`]));
  const ordered = open ? keys.slice(0, keys.findLastIndex((key) => required.has(key)) + 1) : keys;

  // From the last key to the first: `after` is what may follow a key, and `starts` are the ways to begin.
  let after = late ? `(comma ${late})*` : "";
  let starts = late ? [`${late} ${after}`] : [];
  for (const key of ordered.toReversed()) {
    starts = [`${member(key)} ${after}`, ...(required.has(key) ? [] : starts)];
    after = writer.rule(`(comma ${member(key)})${required.has(key) ? "" : "?"} ${after}`);
  }
  return `"{" ws ${starts.length > 0 ? `(${either(starts)} ws)${required.size > 0 ? "" : "?"}` : ""} "}"`;
}

function otherKey(parts: Parts, keys: readonly string[]): string {
  const allowed = listedValues(parts.map((part) => part.propertyNames).filter(isSchema));
  const others = allowed?.map(String).filter((key) => !keys.includes(key)) ?? [];
  return others.length > 0 ? either(others.map((key) => literal(JSON.stringify(key)))) : stringExcept(keys);
}
