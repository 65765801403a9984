/** One word for a POSIX shell. Inside single quotes nothing is special, not even "!". */
export function quoteForShell(word: string): string {
  if (/^[\w@%+:,./-][\w@%+:,./=-]*$/.test(word)) return word;
  if (!/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  // A control character cannot be printed, so the shell is given its bytes.
  return `$'${Array.from(new TextEncoder().encode(word), (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("")}'`;
}
