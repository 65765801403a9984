// The pieces of GBNF, llama.cpp's grammar notation, that spell out JSON text.

/** Space is bounded, or a small model may write nothing else until it runs out of tokens. */
export const JSON_RULES = String.raw`
ws ::= (" " | "\n" [ \t]{0,40})?
comma ::= "," ws
colon ::= ":" " "?
escape ::= "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})
char ::= [^"\\\x00-\x1F] | escape
string ::= "\"" char* "\""
integer ::= "-"? ("0" | [1-9] [0-9]*)
number ::= integer ("." [0-9]+)? ([eE] [-+]? [0-9]+)?
boolean ::= "true" | "false"
null ::= "null"
object ::= "{" ws (string colon value (comma string colon value)* ws)? "}"
array ::= "[" ws (value (comma value)* ws)? "]"
value ::= object | array | string | number | boolean | null
`;

/** Writes all but letters and digits by their code, so that nothing in a schema is read as notation. */
function escaped(text: string): string {
  return text.replace(/[^a-zA-Z0-9]/gu, (char) => `\\U${char.codePointAt(0)?.toString(16).padStart(8, "0")}`);
}

export const literal = (text: string) => `"${escaped(text)}"`;

export const either = (options: readonly string[]) => `(${[...new Set(options)].join(" | ")})`;

/** Any JSON string but these. A name that JSON writes with an escape is not kept out. */
export function stringExcept(names: readonly string[]): string {
  function rest(endings: readonly string[][]): string {
    const firsts = [...new Set(endings.flatMap((ending) => ending.slice(0, 1)))];
    const same = firsts.map((first) => {
      const after = endings.filter((ending) => ending[0] === first).map((ending) => ending.slice(1));
      return `${literal(first)} ${rest(after)}`;
    });
    const other = String.raw`([^"\\\x00-\x1F${escaped(firsts.join(""))}] | escape) char*`;
    return `${either([...same, other])}${endings.some((ending) => ending.length === 0) ? "" : "?"}`;
  }
  const plain = names.filter((name) => JSON.stringify(name) === `"${name}"` && name.length <= 64);
  return plain.length > 0 ? `${literal('"')} ${rest(plain.map((name) => [...name]))} ${literal('"')}` : "string";
}
