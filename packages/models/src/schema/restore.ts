// Maps an answer in strict form back to the schema that was asked for. It moves pieces of the model's own text and
// never parses and prints a value, so no number is rounded and no repeated key is lost. What does not have the
// strict form stays as it is, for the caller to judge.
import { alternatives, type Shape, type Shapes, typeOf } from "./shape.ts";
import { tupleKey, WRAPPER } from "./strict.ts";

/** A JSON value with its source text. An object's `keys` run alongside its `values`. */
interface JsonNode {
  text: string;
  keys: string[];
  values: JsonNode[];
}

const MAX_DEPTH = 200;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s,:[\]{}]+/g;

export function restore(reply: string, shapes: Shapes): string {
  const root = shapes.get("#") as Shape;
  const answer = parseKeepingText(reply);
  if (!answer) return reply;
  const fits = createMatcher(shapes);

  function print(node: JsonNode, declared: Shape): string {
    const options = alternatives(declared, shapes);
    const shape = options.length === 1 ? options[0] : options.find((option) => fits(node, option));
    const members = (printed: string[]) => `{${printed.join(",")}}`;
    if (shape?.kind === "list" && isList(node)) return `[${node.values.map((item) => print(item, shape.item))}]`;
    if (shape?.kind === "tuple" && isTuple(node, shape.items)) {
      return `[${shape.items.map((item, index) => print(at(node, tupleKey(index)), item))}]`;
    }
    if (shape?.kind === "record" && isPairs(node)) {
      return members(node.values.map((pair) => `${at(pair, "key").text}:${print(at(pair, "value"), shape.value)}`));
    }
    if (shape?.kind !== "object" || !isObject(node) || new Set(node.keys).size < node.keys.length) return node.text;
    return members(
      node.values.flatMap((value, index) => {
        const key = node.keys[index] ?? "";
        const field = shape.fields.get(key);
        if (field?.optional && value.text === "null") return [];
        return `${JSON.stringify(key)}:${field ? print(value, field.shape) : value.text}`;
      }),
    );
  }

  if (root.kind === "object") return print(answer, root);
  if (!hasKeys(answer, [WRAPPER])) return reply;
  // A server that ignores the format may give a record or a union's object that really has this one key.
  const inner = at(answer, WRAPPER);
  const mayBeOwnKey = alternatives(root, shapes).some(({ kind }) => kind === "record" || kind === "object");
  return mayBeOwnKey && !alternatives(root, shapes).some((shape) => fits(inner, shape)) ? reply : print(inner, root);
}

/** Tells whether a node is a shape's strict form. It caches its answers, since nested unions ask the same again and again. */
function createMatcher(shapes: Shapes): (node: JsonNode, shape: Shape) => boolean {
  const known = new Map<Shape, Map<JsonNode, boolean>>();

  function fits(node: JsonNode, shape: Shape): boolean {
    const answers = known.get(shape) ?? new Map<JsonNode, boolean>();
    known.set(shape, answers);
    const answer = answers.get(node) ?? test(node, shape);
    answers.set(node, answer);
    return answer;
  }

  function test(node: JsonNode, shape: Shape): boolean {
    switch (shape.kind) {
      case "scalar": {
        if (isList(node) || isObject(node)) return false;
        const value = JSON.parse(node.text);
        return shape.values?.includes(value) ?? typeOf(value) === shape.type.replace("integer", "number");
      }
      case "list":
        return isList(node) && node.values.every((item) => fits(item, shape.item));
      case "record":
        return isPairs(node) && node.values.every((pair) => fits(at(pair, "value"), shape.value));
      case "tuple":
        return isTuple(node, shape.items) && shape.items.every((item, index) => fits(at(node, tupleKey(index)), item));
      case "object":
        return (
          hasKeys(node, [...shape.fields.keys()]) &&
          [...shape.fields].every(
            ([key, field]) => (field.optional && at(node, key).text === "null") || fits(at(node, key), field.shape),
          )
        );
      default:
        return alternatives(shape, shapes).some((option) => fits(node, option));
    }
  }
  return fits;
}

const isList = (node: JsonNode) => node.text.startsWith("[");
const isObject = (node: JsonNode) => node.text.startsWith("{");
const at = (node: JsonNode, key: string) => node.values[node.keys.indexOf(key)] as JsonNode;

function hasKeys(node: JsonNode, keys: readonly string[]): boolean {
  return isObject(node) && node.keys.length === keys.length && keys.every((key) => node.keys.includes(key));
}

const isTuple = (node: JsonNode, items: readonly Shape[]) => hasKeys(node, [...items.keys()].map(tupleKey));

function isPairs(node: JsonNode): boolean {
  return (
    isList(node) && node.values.every((pair) => hasKeys(pair, ["key", "value"]) && at(pair, "key").text.startsWith('"'))
  );
}

/** Gives undefined unless the text is exactly one JSON value, nested at most MAX_DEPTH deep. */
function parseKeepingText(text: string): JsonNode | undefined {
  const top: JsonNode = { text: "", keys: [], values: [] };
  const open = [{ node: top, start: -1 }];
  try {
    JSON.parse(text);
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      const { node: parent, start } = open.at(-1) as (typeof open)[number];
      if (token === "}" || token === "]") {
        parent.text = text.slice(start, index + 1);
        open.pop();
      } else if (isObject(parent) && parent.keys.length === parent.values.length) parent.keys.push(JSON.parse(token));
      else {
        const node = { text: token, keys: [], values: [] };
        parent.values.push(node);
        if ((token === "{" || token === "[") && open.push({ node, start: index }) > MAX_DEPTH) return undefined;
      }
    }
  } catch {
    return undefined;
  }
  return top.values[0];
}
