// What a run of Word text shows apart from its letters: the look that its style gives it, symbols, and old form fields.
import type { Attributes, Package, Visitor } from "../tables/xlsx/package.ts";
import { attributeOf } from "./docx-numbering.ts";

/** A run is a stretch of text in one style. */
export interface Look {
  isHidden?: boolean;
  isRaised?: boolean;
  isStruck?: boolean;
}

const isOn = (attributes: Attributes) => !/^(0|false|off)$/.test(attributeOf(attributes));

/** The handlers of the elements that set a look, in a style or in a run. */
export const lookHandlers = (set: (look: Look) => void): Visitor["open"] => ({
  vanish: (attributes) => set({ isHidden: isOn(attributes) }),
  strike: (attributes) => set({ isStruck: isOn(attributes) }),
  // Word writes this one as off beside a single line that is on.
  dstrike: (attributes) => isOn(attributes) && set({ isStruck: true }),
  vertAlign: (attributes) => set({ isRaised: attributeOf(attributes) === "superscript" }),
  position: (attributes) => Number.parseFloat(attributeOf(attributes)) > 0 && set({ isRaised: true }),
});

/** Gives the look of a style by its id, with what it takes over from the styles that it is based on. */
export function readLooks(zip: Package, path: string | undefined): (id: string | undefined) => Look {
  const styles = new Map<string | undefined, { base?: string; look: Look }>();
  let style: { base?: string; look: Look } = { look: {} };
  const open: Visitor["open"] = {
    style(attributes) {
      style = { look: {} };
      styles.set(attributeOf(attributes, "styleId"), style);
    },
    basedOn: (attributes) => (style.base = attributeOf(attributes)),
    ...lookHandlers((look) => Object.assign(style.look, look)),
  };
  if (path) zip.walk(path, { open });

  function lookOf(id: string | undefined, depth = 0): Look {
    const found = styles.get(id);
    // A damaged file may base a style on itself.
    return found && depth < 20 ? { ...lookOf(found.base, depth + 1), ...found.look } : {};
  }
  return lookOf;
}

/** By font, and by the last two digits of the code. */
const SYMBOLS: Record<string, Record<string, string>> = {
  Symbol: { "2B": "+", "2D": "−", A3: "≤", B0: "°", B1: "±", B3: "≥", B4: "×", B7: "•", "6D": "µ" },
  Wingdings: { "6F": "[ ]", "71": "[ ]", A8: "[ ]", "78": "[x]", FD: "[x]", FE: "[x]", FB: "✗", FC: "✓" },
  "Wingdings 2": { A3: "[ ]", "51": "[x]", "52": "[x]", "53": "[x]", "54": "[x]", "4F": "✗", "50": "✓" },
};

/** A symbol that is not known is marked, so that it joins no digits. */
export function symbolOf(attributes: Attributes): string {
  const code = attributeOf(attributes, "char").slice(-2).toUpperCase();
  return SYMBOLS[attributeOf(attributes, "font")]?.[code] ?? "\ufffd";
}

/** The tick boxes and lists of older forms hold their value as a setting, and not as text. */
export function formFieldVisitor(write: (text: string) => void): Required<Visitor> {
  let field: { value?: string; usual?: string; entries: string[] } = { entries: [] };
  return {
    open: {
      ffData: () => (field = { entries: [] }),
      default: (attributes) => (field.usual = attributeOf(attributes)),
      checked: (attributes) => (field.value = isOn(attributes) ? "1" : "0"),
      result: (attributes) => (field.value = attributeOf(attributes)),
      listEntry: (attributes) => field.entries.push(attributeOf(attributes)),
    },
    close: {
      checkBox: () => write(/^(1|true|on)$/.test(field.value ?? field.usual ?? "") ? "[x]" : "[ ]"),
      ddList: () => write(field.entries[Number(field.value ?? field.usual ?? 0)] ?? ""),
    },
  };
}
