// What models put around a whole answer, or do to all of it, that leaves its meaning as it was.

const EMPHASIS = /^(\*{1,3}|_{1,3}|`)([^*_`].*)\1\.?$/s;
const WORD_AND_FULL_STOP = /^([^[\]{}"\n]{0,200}[^.[\]{}"\n])\.$/;
const ESCAPED_JSON = /^[[{][^"]{0,200}\\"/;

/** The reply's body without its Markdown emphasis, its full stop or its extra level of escapes. */
export function withoutDecoration(body: string): { text: string; repair: string } | undefined {
  const emphasized = EMPHASIS.exec(body)?.[2];
  const text = WORD_AND_FULL_STOP.exec(emphasized ?? body)?.[1] ?? emphasized;
  if (text !== undefined) return { text, repair: "removed the emphasis or full stop around the answer" };
  if (!ESCAPED_JSON.test(body)) return undefined;
  try {
    // This fails if any quote is not escaped, and then the backslashes have no single meaning.
    const unescaped = JSON.parse(`"${body.replace(/[\n\r\t]/g, (blank) => JSON.stringify(blank).slice(1, -1))}"`);
    return { text: unescaped, repair: "read JSON that was escaped as if it stood in a string" };
  } catch {
    return undefined;
  }
}
