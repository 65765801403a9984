// Reads a Word file as it would be printed with its tracked changes accepted: headers, body, footnotes and footers.
import { cannotRead } from "../tables/source.ts";
import type { Attributes, Package } from "../tables/xlsx/package.ts";
import { attributeOf, readNumbering } from "./docx-numbering.ts";
import { createFlow } from "./flow.ts";
import { type Part, type Reading, toNotes } from "./parts.ts";

const TRACKED = "The file has tracked changes. It was read as if they were accepted, so deleted text is left out.";
const PICTURES = "The file is mostly pictures, which were not read. Save it as PDF, which goes through OCR.";
const EMBEDDED = "An object that is embedded in the file, such as an Excel table, was not read. Save the file as PDF.";
/** A file with pictures and less text than this is probably a scan that was pasted in. */
const LITTLE_TEXT = 200;

export function readDocx(name: string, zip: Package, main: string, reading: Reading): Part[] {
  const related = zip.relationshipsOf(main);
  const pathsOf = (wanted: string) => related.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  const numbering = readNumbering(zip, pathsOf("numbering")[0], pathsOf("styles")[0]);
  const paths = [...pathsOf("header"), main, ...["footnotes", "endnotes", "footer"].flatMap(pathsOf)];
  const read = paths.map((path) => readPart(zip, path, numbering));
  // The first page and the others may have headers of their own, with the same text.
  const text = [...new Set(read.map((part) => part.text))].filter(Boolean).join("\n\n");
  reading.count(text.length);

  const hasPictures = pathsOf("image").length > 0;
  if (text === "" && hasPictures)
    throw cannotRead(name, "it has only pictures. Save it as PDF, which goes through OCR");
  const notes = [
    read.some(({ isTracked }) => isTracked) && TRACKED,
    hasPictures && text.length < LITTLE_TEXT && PICTURES,
    ["package", "oleObject", "aFChunk"].flatMap(pathsOf).length > 0 && EMBEDDED,
  ];
  return [{ text }, ...toNotes(notes)];
}

function readPart(zip: Package, path: string, numbering: ReturnType<typeof readNumbering>) {
  const flow = createFlow();
  const spans: number[] = [];
  let paragraph: { style?: string; list?: string; level?: string } = {};
  let isTracked = false;
  let isHiddenRun = false;
  let isInParagraphSettings = false;
  /** How many of the open elements hold text that is not shown. */
  let unseen = 0;

  const write = (text: string) => void (unseen > 0 || isHiddenRun || flow.write(text));
  const hide = () => void unseen++;
  const show = () => void unseen--;
  const setting = (key: keyof typeof paragraph) => (attributes: Attributes) => {
    if (unseen === 0) paragraph[key] = attributeOf(attributes);
  };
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
      vanish(attributes: Attributes) {
        isHiddenRun = !isInParagraphSettings && !/^(0|false|off)$/.test(attributeOf(attributes));
      },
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
      t: write,
      r: () => (isHiddenRun = false),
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
  return { text: flow.text(), isTracked };
}
