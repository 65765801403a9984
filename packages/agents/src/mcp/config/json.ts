// JSON as editors let people write it: with comments and trailing commas.
import { type Expression, type Options, parse, type SpreadElement, type Token } from "acorn";

const MAX_DEPTH = 64;

/**
 * A JavaScript parser finds the structure and the line numbers. Each scalar is still read as JSON, so that a path such
 * as "C:\Users" is refused rather than read with its backslash dropped.
 */
export function parseLooseJson(source: string, file: string): unknown {
  const code = `(${source}\n)`;
  const fault = (offset: number, problem: string) => {
    const line = Math.min(code.slice(0, offset).split("\n").length, source.trimEnd().split("\n").length);
    return new TypeError(`${file}, line ${line}: ${problem}`);
  };

  let depth = 0;
  const onToken = ({ type, start }: Token) => {
    if (["{", "[", "("].includes(type.label)) depth++;
    if (["}", "]", ")"].includes(type.label)) depth--;
    if (depth > MAX_DEPTH + 1) throw fault(start, `this is nested deeper than the limit of ${MAX_DEPTH} levels.`);
  };

  function scalar({ start, end }: Expression | SpreadElement): unknown {
    const text = code.slice(start, end);
    try {
      return JSON.parse(text);
    } catch {
      throw fault(start, text.startsWith('"') && text.includes("\\") ? BACKSLASH : UNQUOTED);
    }
  }

  function read(node: Expression | SpreadElement): unknown {
    if (node.type === "ArrayExpression") {
      return node.elements.map((item) => {
        if (!item) throw fault(node.start, "this list has a comma too many.");
        return read(item);
      });
    }
    if (node.type !== "ObjectExpression") return scalar(node);
    const entries = new Map<string, unknown>();
    for (const property of node.properties) {
      if (property.type !== "Property") throw fault(property.start, UNQUOTED);
      const key = String(scalar(property.key));
      if (entries.has(key)) throw fault(property.start, `${JSON.stringify(key)} appears twice. Remove or rename one.`);
      entries.set(key, read(property.value));
    }
    return Object.fromEntries(entries);
  }

  let body: ReturnType<typeof parse>["body"];
  try {
    ({ body } = parse(code, { ecmaVersion: 2019, onToken } satisfies Options));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const { pos } = error as SyntaxError & { pos: number };
    throw fault(pos, explainSyntax(code.slice(pos, pos + 1), error.message, pos > source.length));
  }
  const [statement] = body;
  if (body.length !== 1 || statement?.type !== "ExpressionStatement") throw fault(0, "this is not one JSON object.");
  return read(statement.expression);
}

// None of these quotes the file, whose values may be keys.
const BACKSLASH = 'a backslash in text must be doubled, as in "C:\\\\Users".';
const UNQUOTED = "this is not JSON. Put names and text in straight double quotes, with commas between them.";

function explainSyntax(char: string, message: string, atEnd: boolean): string {
  if (/[\0\ufffd]/.test(char)) return "this is not UTF-8 text. Save the file as UTF-8.";
  if (/[“”‘’]/.test(char)) return "this has curly quotes. Use straight double quotes.";
  if (/escape/i.test(message)) return BACKSLASH;
  if (/unterminated/i.test(message)) return "a quote or a comment that starts here is never closed.";
  if (atEnd) return "the file ends before its JSON does. Look for a missing bracket.";
  return "this is not valid JSON. Look for a missing comma, quote or bracket here or just before.";
}
