// Reads a Word file as it would be printed with its tracked changes accepted: headers, body, footnotes and footers.
import { cannotRead } from "../tables/source.ts";
import type { Attributes, Package } from "../tables/xlsx/package.ts";
import { attributeOf, readNumbering } from "./docx-numbering.ts";
import { createFlow, STRUCK } from "./flow.ts";
import { type Part, type Reading, toNotes } from "./parts.ts";

const TRACKED = "The file has tracked changes. It was read as if they were accepted, so deleted text is left out.";
const PICTURES =
  "The file has pictures that may hold text, and they were not read. Save it as PDF, which goes through OCR.";
const EMBEDDED = "An object that is embedded in the file, such as an Excel table, was not read. Save the file as PDF.";
/** A file with pictures and less text than this is probably a scan that was pasted in. */
const LITTLE_TEXT = 200;
/** A picture of 8 by 8 cm is more than a logo. Word counts 360,000 units to a centimetre. */
const LARGE_PICTURE = (8 * 360_000) ** 2;

const isOn = (value: string) => !/^(0|false|off)$/.test(value);

export function readDocx(name: string, zip: Package, main: string, reading: Reading): Part[] {
  const related = zip.relationshipsOf(main);
  const pathsOf = (wanted: string) => related.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  const numbering = readNumbering(zip, pathsOf("numbering")[0], pathsOf("styles")[0]);
  const paths = [...pathsOf("header"), main, ...["footnotes", "endnotes", "footer"].flatMap(pathsOf)];
  const read = paths.map((path) => readPart(zip, path, numbering));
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

function readPart(zip: Package, path: string, numbering: ReturnType<typeof readNumbering>) {
  const flow = createFlow();
  const spans: number[] = [];
  let paragraph: { style?: string; list?: string; level?: string } = {};
  let isTracked = false;
  /** A run is a stretch of text in one style. */
  let run: { isHidden?: boolean; isRaised?: boolean; isStruck?: boolean } = {};
  let wasRaised = false;
  let drawingArea = 0;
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
  const style = (key: keyof typeof run, applies: (value: string) => boolean) => (attributes: Attributes) => {
    if (unseen === 0 && !isInParagraphSettings) run[key] ||= applies(attributeOf(attributes));
  };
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
      vanish: style("isHidden", isOn),
      strike: style("isStruck", isOn),
      dstrike: style("isStruck", isOn),
      vertAlign: style("isRaised", (value) => value === "superscript"),
      position: style("isRaised", (value) => Number.parseFloat(value) > 0),
      extent: ({ cx, cy }) => (drawingArea = Number(cx) * Number(cy)),
      blip: () => (hasLargePicture ||= unseen === 0 && drawingArea >= LARGE_PICTURE),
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
      t: writeText,
      r: () => (run = {}),
      pPr() {
        isInParagraphSettings = false;
        if (unseen === 0) write(numbering.labelOf(paragraph));
      },
      p: () => unseen > 0 || flow.endLine(),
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
