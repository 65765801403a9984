// What people have filled in on a PDF's page: form fields, and text typed on top. Neither is part of the page's text.
import type { Word } from "../layout/lines.ts";
import type { Box } from "../parts.ts";
import type { Pdf, PdfPage } from "./pdfium.ts";

// PDFium's numbers for the kinds of annotation and of field, and for their flags.
const ANNOTATION = { typedText: 3, field: 20 };
const FIELD = { checkBox: 2, radioButton: 3, comboBox: 4, listBox: 5, text: 6 };
export const HIDDEN = 2 | 32;
const PASSWORD = 1 << 13;

const USUAL_SIZE = 10;

export function fieldWordsOf({ pdf, handle, toBox }: PdfPage): Word[] {
  const { lib, out, float } = pdf;
  return Array.from({ length: lib.FPDFPage_GetAnnotCount(handle) }, (_, index) => {
    const annotation = lib.FPDFPage_GetAnnot(handle, index);
    const text = lib.FPDFAnnot_GetFlags(annotation) & HIDDEN ? "" : textOf(pdf, annotation);
    lib.FPDFAnnot_GetRect(annotation, out);
    const box = toBox(float(0), float(1), float(2), float(3));
    lib.FPDFPage_CloseAnnot(annotation);
    return place(text, box);
  }).flat();
}

function textOf(pdf: Pdf, annotation: number): string {
  const { lib, form, out } = pdf;
  const kind = lib.FPDFAnnot_GetSubtype(annotation);
  function entry(key: string): string {
    pdf.bytesAt(out, 64).write(`${key}\0`);
    return pdf.text((buffer, size) => lib.FPDFAnnot_GetStringValue(annotation, out, buffer, size));
  }
  if (kind === ANNOTATION.typedText) return entry("Contents");
  if (kind !== ANNOTATION.field) return "";

  const value = () => pdf.text((buffer, size) => lib.FPDFAnnot_GetFormFieldValue(form, annotation, buffer, size));
  switch (lib.FPDFAnnot_GetFormFieldType(form, annotation)) {
    case FIELD.checkBox:
    case FIELD.radioButton:
      return ["", "Off"].includes(entry("AS") || value()) ? "[ ]" : "[x]";
    case FIELD.comboBox:
    case FIELD.listBox: {
      // A choice's value may be a code, while the page shows its label.
      const labels = Array.from({ length: lib.FPDFAnnot_GetOptionCount(form, annotation) }, (_, option) => option)
        .filter((option) => lib.FPDFAnnot_IsOptionSelected(form, annotation, option))
        .map((option) =>
          pdf.text((buffer, size) => lib.FPDFAnnot_GetOptionLabel(form, annotation, option, buffer, size)),
        );
      return labels.join(", ") || value();
    }
    case FIELD.text:
      return lib.FPDFAnnot_GetFormFieldFlags(form, annotation) & PASSWORD ? "" : value();
    default:
      return "";
  }
}

/** Each line counts as one word. A single line stands in the middle of a low field, and at the top of a tall one. */
function place(text: string, box: Box): Word[] {
  const lines = text.split(/[\r\n\f]+/).flatMap((line) => line.trim() || []);
  const step = Math.min((box.bottom - box.top) / lines.length, lines.length > 1 ? 1.2 * USUAL_SIZE : 3 * USUAL_SIZE);
  const size = Math.min(step, USUAL_SIZE);
  if (!(size > 0)) return [];
  return lines.map((line, index) => {
    const y = box.top + step * (index + 0.5) + 0.35 * size;
    const width = Math.min(box.right - box.left, 0.5 * size * line.length);
    return { text: line, x: box.left, y, angle: 0, width, size, box };
  });
}
