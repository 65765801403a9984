// The numbers that Word puts before list items and clauses, such as "3.2" or "(b)". The file holds only their rules.
import type { Attributes, Package } from "../tables/xlsx/package.ts";

interface Level {
  start: number;
  format: string;
  /** Such as "%1.%2", where %1 stands for the count at the first level. */
  pattern: string;
}

/** A paragraph names its list itself, or through its style. */
interface Paragraph {
  style?: string;
  list?: string;
  level?: string;
}

/** An attribute by its name without the prefix, which a producer may choose. */
export const attributeOf = (attributes: Attributes, name = "val") =>
  Object.entries(attributes).find(([key]) => key.endsWith(`:${name}`))?.[1] ?? "";

const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };

function toRoman(count: number): string {
  const [letters, value] = Object.entries(ROMAN).find(([, worth]) => worth <= count) ?? [];
  return value ? letters + toRoman(count - value) : "";
}

function showCount(count: number, format: string): string {
  if (!/^(lower|upper)/.test(format) || count < 1 || count > 3999) return String(count);
  const text = format.endsWith("Roman")
    ? toRoman(count)
    : (10 + ((count - 1) % 26)).toString(36).repeat(Math.ceil(count / 26));
  return format.startsWith("upper") ? text.toUpperCase() : text;
}

export function readNumbering(zip: Package, numberingPath: string | undefined, stylesPath: string | undefined) {
  /** Lists that share a definition count on from each other, unless one says where it starts. */
  const definitions = new Map<string, { levels: Level[]; counts: number[] }>();
  const lists = new Map<string, { definition: string; restarts: Map<number, number> }>();
  const styles = new Map<string, Paragraph>();

  let levels: Level[] = [];
  let level: Level = { start: 0, format: "", pattern: "" };
  let list = { definition: "", restarts: new Map<number, number>() };
  let overridden = 0;
  if (numberingPath)
    zip.walk(numberingPath, {
      open: {
        abstractNum(attributes) {
          levels = [];
          definitions.set(attributeOf(attributes, "abstractNumId"), { levels, counts: [] });
        },
        lvl() {
          level = { start: 0, format: "", pattern: "" };
          levels.push(level);
        },
        start: (attributes) => (level.start = Number(attributeOf(attributes))),
        numFmt: (attributes) => (level.format = attributeOf(attributes)),
        lvlText: (attributes) => (level.pattern = attributeOf(attributes)),
        num(attributes) {
          levels = [];
          list = { definition: "", restarts: new Map() };
          lists.set(attributeOf(attributes, "numId"), list);
        },
        abstractNumId: (attributes) => (list.definition = attributeOf(attributes)),
        lvlOverride: (attributes) => (overridden = Number(attributeOf(attributes, "ilvl"))),
        startOverride: (attributes) => list.restarts.set(overridden, Number(attributeOf(attributes))),
      },
    });

  let style: Paragraph = {};
  if (numberingPath && stylesPath)
    zip.walk(stylesPath, {
      open: {
        style(attributes) {
          style = {};
          styles.set(attributeOf(attributes, "styleId"), style);
        },
        numId: (attributes) => (style.list = attributeOf(attributes)),
        ilvl: (attributes) => (style.level = attributeOf(attributes)),
      },
    });

  /** Counts the paragraph, and gives what stands before it. */
  function labelOf(own: Paragraph): string {
    const paragraph = { ...styles.get(own.style ?? ""), ...own };
    const depth = Number(paragraph.level ?? 0);
    const { definition = "", restarts } = lists.get(paragraph.list ?? "") ?? {};
    const { levels = [], counts = [] } = definitions.get(definition) ?? {};
    const rule = levels[depth];
    if (!rule) return "";
    if (rule.format === "bullet") return "• ";
    counts[depth] = restarts?.get(depth) ?? (counts[depth] ?? rule.start - 1) + 1;
    counts.length = depth + 1;
    restarts?.delete(depth);
    const countAt = (at: number) => showCount(counts[at] ?? levels[at]?.start ?? 1, levels[at]?.format ?? "");
    return rule.pattern && `${rule.pattern.replace(/%(\d)/g, (_, place) => countAt(place - 1))} `;
  }
  return { labelOf };
}
