// Reads a Word file as it would be printed with its tracked changes accepted: headers, body, footnotes and footers.
import { cannotRead } from "../tables/source.ts";
import type { Attributes, Package } from "../tables/xlsx/package.ts";
import { attributeOf, readNumbering } from "./docx-numbering.ts";
import { formFieldVisitor, type Look, lookHandlers, readLooks, symbolOf } from "./docx-runs.ts";
import { createFlow, STRUCK } from "./flow.ts";
import { type Part, type Reading, toNotes } from "./parts.ts";

const TRACKED = "The file has tracked changes. It was read as if they were accepted, so deleted text is left out.";
const PICTURES =
  "The file has pictures that may hold text, and they were not read. Save it as PDF, which goes through OCR.";
const EMBEDDED = "An object that is embedded in the file, such as an Excel table, was not read. Save the file as PDF.";
/** A file with pictures and less text than this is probably a scan that was pasted in. */
const LITTLE_TEXT = 200;
/** Word and Excel count this many units to a centimetre. */
const CM = 360_000;

/** A picture of 8 by 8 cm, or one that is 10 cm wide, is more than a logo. */
export const isLarge = ({ cx, cy }: Attributes) => Number(cx) * Number(cy) >= (8 * CM) ** 2 || Number(cx) >= 10 * CM;

export function readDocx(name: string, zip: Package, main: string, reading: Reading): Part[] {
  const related = zip.relationshipsOf(main);
  const pathsOf = (wanted: string) => related.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  const numbering = readNumbering(zip, pathsOf("numbering")[0], pathsOf("styles")[0]);
  const lookOf = readLooks(zip, pathsOf("styles")[0]);
  const paths = [...pathsOf("header"), main, ...["footnotes", "endnotes", "footer"].flatMap(pathsOf)];
  const read = paths.map((path) => readPart(zip, path, numbering, lookOf));
  // The first page and the others may have headers of their own, with the same text.
  const text = [...new Set(read.map((part) => part.text))].filter(Boolean).join("\n\n");
  reading.count(text.length);

  const body = read[paths.indexOf(main)];
  const hasPictures = pathsOf("image").length > 0;
  if (text === "")
    throw cannotRead(
      name,
      hasPictures ? "it has only pictures. Save it as PDF, which goes through OCR" : "it has no text",
    );
  const notes = [
    read.some(({ isTracked }) => isTracked) && TRACKED,
    ((hasPictures && text.length < LITTLE_TEXT) || body?.hasLargePicture === true) && PICTURES,
    ["package", "oleObject", "aFChunk"].flatMap(pathsOf).length > 0 && EMBEDDED,
  ];
  return [{ text }, ...toNotes(notes)];
}

function readPart(
  zip: Package,
  path: string,
  numbering: ReturnType<typeof readNumbering>,
  lookOf: ReturnType<typeof readLooks>,
) {
  const flow = createFlow();
  const spans: number[] = [];
  let paragraph: { style?: string; list?: string; level?: string } = {};
  let isTracked = false;
  let run: Look = {};
  let wasRaised = false;
  let isLargeDrawing = false;
  let hasLargePicture = false;
  let isInParagraphSettings = false;
  /** How many of the open elements hold text that is not shown. */
  let unseen = 0;

  const write = (text: string) => void (unseen > 0 || run.isHidden || flow.write(text));
  const hide = () => void unseen++;
  const show = () => void unseen--;
  const setting = (key: keyof typeof paragraph) => (attributes: Attributes) => {
    if (unseen === 0) paragraph[key] = attributeOf(attributes);
  };
  const addLook = (look: Look) => void (unseen > 0 || isInParagraphSettings || Object.assign(run, look));
  const formFields = formFieldVisitor(write);
  function writeText(text: string): void {
    // Raised cents, or the number of a footnote, are not more digits of the number before them.
    if (run.isRaised && !wasRaised && /^\d/.test(text) && !flow.isAtSpace()) write(" ");
    wasRaised = Boolean(run.isRaised);
    write(run.isStruck ? STRUCK + text + STRUCK : text);
  }
  function hideTracked(): void {
    isTracked = true;
    hide();
  }

  zip.walk(path, {
    open: {
      pPr() {
        isInParagraphSettings = true;
        if (unseen === 0) paragraph = {};
      },
      pStyle: setting("style"),
      numId: setting("list"),
      ilvl: setting("level"),
      r: () => addLook(lookOf(paragraph.style)),
      rStyle: (attributes) => addLook(lookOf(attributeOf(attributes))),
      ...lookHandlers(addLook),
      ...formFields.open,
      sym: (attributes) => write(symbolOf(attributes)),
      // The parts of an equation: 1/2 and 10^3 are not 12 and 103.
      num: () => flow.isAtSpace() || write(" "),
      den: () => write("/"),
      sup: () => write("^"),
      sub: () => write("_"),
      extent: (size) => (isLargeDrawing = isLarge(size)),
      blip: () => (hasLargePicture ||= unseen === 0 && isLargeDrawing),
      // In a paragraph's settings, this element is a tab stop.
      tab: () => isInParagraphSettings || write("\t"),
      ptab: () => write("\t"),
      br: () => write("\n"),
      cr: () => write("\n"),
      noBreakHyphen: () => write("-"),
      tc() {
        spans.push(1);
        flow.startCell();
      },
      gridSpan: (attributes) => spans.splice(-1, 1, Number(attributeOf(attributes)) || 1),
      tbl: () => flow.endLine(2),
      txbxContent: () => flow.endLine(),
      ins: () => (isTracked = true),
      del: hideTracked,
      moveFrom: hideTracked,
      // The settings from before a tracked change, and the second copy of a text box, for older programs.
      pPrChange: hide,
      rPrChange: hide,
      Fallback: hide,
    },
    close: {
      ...formFields.close,
      t: writeText,
      r: () => (run = {}),
      pPr() {
        isInParagraphSettings = false;
        if (unseen === 0) write(numbering.labelOf(paragraph));
      },
      p() {
        if (unseen > 0) return;
        paragraph = {};
        flow.endLine();
      },
      tc: () => flow.endCell(spans.pop()),
      tr: flow.endRow,
      tbl: () => flow.endLine(2),
      del: show,
      moveFrom: show,
      pPrChange: show,
      rPrChange: show,
      Fallback: show,
    },
  });
  return { text: flow.text().replaceAll(STRUCK + STRUCK, ""), isTracked, hasLargePicture };
}
