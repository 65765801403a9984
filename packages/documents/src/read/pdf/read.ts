// Reads a PDF file.
import { quoteAll } from "@loopwright/base";
import { cannotRead } from "../../tables/source.ts";
import { type DocumentFile, LIMITS, overLimit, type Part, type Reading, toNotes } from "../parts.ts";
import { hasBrokenStream } from "./damage.ts";
import { readPages } from "./page.ts";
import { openPdf, type Pdf } from "./pdfium.ts";

/** PDFium's number for a form that has no pages of its own. */
const XFA_ONLY = 2;

export async function readPdf(file: DocumentFile, reading: Reading): Promise<Part[]> {
  const reopen = openPdf.bind(null, file);
  const pdf = await reopen();
  const length = pdf.lib.FPDF_GetPageCount(pdf.document);
  if (length > LIMITS.pages) throw overLimit(file.name, LIMITS.pages, "pages");
  if (pdf.lib.FPDF_GetFormType(pdf.document) === XFA_ONLY)
    throw cannotRead(file.name, "it is an XFA form, whose pages only Adobe Reader can make. Print it to PDF there");

  const pages = Array.from({ length }, (_, index) => ({ pdf, index, reopen }));
  const parts = await readPages(file.name, pages, reading);
  const attached = attachmentsOf(pdf);
  const notes = [
    !pdf.lib.EPDF_IsEncrypted(pdf.document) &&
      hasBrokenStream(file.bytes) &&
      "A part of the file is damaged, so text may be missing.",
    attached.length > 0 && `Files that are attached to the PDF were not read: ${quoteAll(attached)}.`,
  ];
  return [...parts, ...toNotes(notes)];
}

/** An e-invoice carries its own figures once more as XML, so that is not counted. */
function attachmentsOf({ lib, document, text }: Pdf): string[] {
  return Array.from({ length: lib.FPDFDoc_GetAttachmentCount(document) }, (_, index) =>
    text((buffer, size) => lib.FPDFAttachment_GetName(lib.FPDFDoc_GetAttachment(document, index), buffer, size)),
  ).filter((name) => !/\.xml$/i.test(name));
}
