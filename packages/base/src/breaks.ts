// Where to cut a text that is too long.

/** Best first: after a paragraph, a line, a sentence or a word. */
export const BREAKS = [/\n\s*\n/g, /\n/g, /[.!?]\s|[。！？]/g, /\s/g];

/** The offset of the best break in the `slack` characters before `limit`, or else `limit` itself. */
export function breakBefore(text: string, limit: number, slack: number, breaks: readonly RegExp[] = BREAKS): number {
  const from = Math.max(0, limit - slack);
  for (const pattern of breaks) {
    const last = [...text.slice(from, limit).matchAll(pattern)].at(-1);
    if (last) return from + last.index + last[0].length;
  }
  // Half of a surrogate pair makes some providers refuse the whole request.
  return /[\udc00-\udfff]/.test(text.charAt(limit)) ? limit - 1 : limit;
}
