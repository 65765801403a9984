// Maps an answer in strict form back to the schema that was asked for. It moves pieces of the model's own text and
// never parses and prints a value, so no number is rounded and no repeated key is lost. What does not have the
// strict form stays as it is, for the caller to judge.
import { alternatives, type Shape, type Shapes, typeOf } from "./shape.ts";
import { tupleKey, WRAPPER } from "./strict.ts";

/** A JSON value with its source text. An object's `keys` run alongside its `values`. */
interface Piece {
  text: string;
  keys: string[];
  values: Piece[];
}

const MAX_DEPTH = 200;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s,:[\]{}]+/g;

export function restore(reply: string, shapes: Shapes): string {
  const root = shapes.get("#") as Shape;
  const answer = toPieces(reply);
  if (!answer) return reply;
  const fits = fitter(shapes);

  function print(piece: Piece, declared: Shape): string {
    const options = alternatives(declared, shapes);
    const shape = options.length === 1 ? options[0] : options.find((option) => fits(piece, option));
    const members = (printed: string[]) => `{${printed.join(",")}}`;
    if (shape?.kind === "list" && isList(piece)) return `[${piece.values.map((item) => print(item, shape.item))}]`;
    if (
      shape?.kind === "tuple" &&
      hasKeys(
        piece,
        shape.items.map((_, index) => tupleKey(index)),
      )
    ) {
      return `[${shape.items.map((item, index) => print(at(piece, tupleKey(index)), item))}]`;
    }
    if (shape?.kind === "record" && isPairs(piece)) {
      return members(piece.values.map((pair) => `${at(pair, "key").text}:${print(at(pair, "value"), shape.value)}`));
    }
    if (shape?.kind !== "object" || !isObject(piece) || new Set(piece.keys).size < piece.keys.length) return piece.text;
    return members(
      piece.values.flatMap((value, index) => {
        const key = piece.keys[index] ?? "";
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

/** Tells whether a piece is a shape's strict form. It remembers, since nested unions ask the same again and again. */
function fitter(shapes: Shapes): (piece: Piece, shape: Shape) => boolean {
  const known = new Map<Shape, Map<Piece, boolean>>();

  function fits(piece: Piece, shape: Shape): boolean {
    const answers = known.get(shape) ?? new Map<Piece, boolean>();
    known.set(shape, answers);
    const answer = answers.get(piece) ?? test(piece, shape);
    answers.set(piece, answer);
    return answer;
  }

  function test(piece: Piece, shape: Shape): boolean {
    switch (shape.kind) {
      case "scalar": {
        if (isList(piece) || isObject(piece)) return false;
        const value = JSON.parse(piece.text);
        return shape.values?.includes(value) ?? typeOf(value) === shape.type.replace("integer", "number");
      }
      case "list":
        return isList(piece) && piece.values.every((item) => fits(item, shape.item));
      case "record":
        return isPairs(piece) && piece.values.every((pair) => fits(at(pair, "value"), shape.value));
      case "tuple":
        return (
          hasKeys(
            piece,
            shape.items.map((_, index) => tupleKey(index)),
          ) && shape.items.every((item, index) => fits(at(piece, tupleKey(index)), item))
        );
      case "object":
        return (
          hasKeys(piece, [...shape.fields.keys()]) &&
          [...shape.fields].every(
            ([key, field]) => (field.optional && at(piece, key).text === "null") || fits(at(piece, key), field.shape),
          )
        );
      default:
        return alternatives(shape, shapes).some((option) => fits(piece, option));
    }
  }
  return fits;
}

const isList = (piece: Piece) => piece.text.startsWith("[");
const isObject = (piece: Piece) => piece.text.startsWith("{");
const at = (piece: Piece, key: string) => piece.values[piece.keys.indexOf(key)] as Piece;

function hasKeys(piece: Piece, keys: readonly string[]): boolean {
  return isObject(piece) && piece.keys.length === keys.length && keys.every((key) => piece.keys.includes(key));
}

function isPairs(piece: Piece): boolean {
  return (
    isList(piece) &&
    piece.values.every((pair) => hasKeys(pair, ["key", "value"]) && at(pair, "key").text.startsWith('"'))
  );
}

/** Nothing, unless the text is exactly one JSON value of a sane depth. */
function toPieces(text: string): Piece | undefined {
  const top: Piece = { text: "", keys: [], values: [] };
  const open = [{ piece: top, start: -1 }];
  try {
    JSON.parse(text);
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      const { piece: parent, start } = open.at(-1) as (typeof open)[number];
      if (token === "}" || token === "]") {
        parent.text = text.slice(start, index + 1);
        open.pop();
      } else if (isObject(parent) && parent.keys.length === parent.values.length) parent.keys.push(JSON.parse(token));
      else {
        const piece = { text: token, keys: [], values: [] };
        parent.values.push(piece);
        if ((token === "{" || token === "[") && open.push({ piece, start: index }) > MAX_DEPTH) return undefined;
      }
    }
  } catch {
    return undefined;
  }
  return top.values[0];
}
