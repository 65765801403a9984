// Numerals in JSON, and whether a double holds them exactly.
const NUMBER = /^-?(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;

export function isNumeral(text: string): boolean {
  return NUMBER.test(text);
}

/** JSON's spelling of `.5`, `5.` or `+5`. A long number after a plus is more likely a phone number, so it has none. */
export function toJsonNumeral(word: string): string | undefined {
  const numeral = word
    .replace(/^\+(?=[\d.]{1,6}$)/, "")
    .replace(/^(-?)\.(?=\d)/, "$10.")
    .replace(/^(-?\d+)\.$/, "$1");
  return isNumeral(numeral) ? numeral : undefined;
}

/** The number that a JSON numeral spells, or `undefined` when a double would print back as another number. */
export function exactNumber(numeral: string): number | undefined {
  const value = Number(numeral);
  // Doubles keep any 15 digits, and without an exponent so few can neither overflow nor vanish.
  if (numeral.length <= 15 && !numeral.includes("e") && !numeral.includes("E")) return value;
  if (!Number.isFinite(value)) return undefined;
  const printed = String(value);
  return printed === numeral || canonical(printed) === canonical(numeral) ? value : undefined;
}

/** Significant digits and a power of ten, so that 1.50, 15e-1 and 0.15e1 compare equal. */
function canonical(numeral: string): string {
  const [, whole = "", fraction = "", exponent = "0"] = NUMBER.exec(numeral) ?? [];
  const digits = whole + fraction;
  const first = digits.search(/[1-9]/);
  if (first < 0) return "0";
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return `${digits.slice(first, end)}e${whole.length - first + Number(exponent)}`;
}

/** The numbers in valid JSON text, as they are written. */
export function numeralsIn(json: string): string[] {
  const outsideStrings = json.replace(/\\./g, "").replace(/"[^"]*"/g, "");
  return outsideStrings.match(/-?\d[\d.eE+-]*/g) ?? [];
}

/**
 * The first number in valid JSON text that is past 2^53, where parsing rounds digits away with no error. One with an
 * exponent, such as 6.02e23, counts only if it would be rounded.
 */
export function findTooLargeNumber(json: string): string | undefined {
  if (!/\d{16}|\d[eE]/.test(json)) return undefined;
  const isTooLarge = (numeral: string) =>
    Math.abs(Number(numeral)) > Number.MAX_SAFE_INTEGER && !(/e/i.test(numeral) && exactNumber(numeral) !== undefined);
  return numeralsIn(json).find(isTooLarge);
}
