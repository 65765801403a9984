// Picks the reader for a file. Its first bytes decide, since names are often wrong. Only text files go by their name.
import { cannotRead } from "../tables/source.ts";
import type { DocumentFile, Part, Reading } from "./parts.ts";
import { readPlainText } from "./plain.ts";

const IMAGE = /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4})/s;
const ZIP = /^PK\p{Cc}{2}/u;
const HTML = /^(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html)[\s>]/is;
const MAIL_HEADER = /^(mime-version|message-id|received|return-path|delivered-to):/im;

/** Kinds that people bring and we do not read, each with what to do about it. */
const REFUSED: [RegExp, string][] = [
  [
    /^\xd0\xcf.\xe0\xa1\xb1/,
    "it is an Office file that has a password or an old format (doc, xls, msg). Save it as docx, xlsx or eml, with no password",
  ],
  [/^\{\\rtf/, "it is an RTF file. Save it as docx or PDF"],
  [/^.{4}ftyp(hei|mif1|avif)/s, "it is a HEIC or AVIF photo. Save it as JPEG"],
];

/** `depth` counts the mails that the file is inside. */
export async function readParts(file: DocumentFile, reading: Reading, depth = 0): Promise<Part[]> {
  const { name, bytes } = file;
  const head = Buffer.from(bytes.subarray(0, 1024)).toString("latin1");
  const isNamed = (ending: RegExp) => ending.test(name);
  const mustBeBinary = isNamed(/\.(pdf|docx|xlsx|png|jpe?g|tiff?|webp)$/i);

  // Some servers put a few bytes before a PDF's header, which viewers allow.
  if (head.startsWith("%PDF-") || (isNamed(/\.pdf$/i) && head.includes("%PDF-")))
    return (await import("./pdf/read.ts")).readPdf(file, reading);
  if (IMAGE.test(head)) return (await import("./image.ts")).readImage(file, reading);
  if (ZIP.test(head)) return (await import("./office.ts")).readOffice(file, reading);
  for (const [signature, reason] of REFUSED) if (signature.test(head)) throw cannotRead(name, reason);
  if (mustBeBinary)
    throw cannotRead(name, bytes.length === 0 ? "it is empty" : "it is damaged, or is not what its name says");

  // Many programs export a web page under the name of an old Word or Excel file.
  const goesByContent = !isNamed(/\.\w+$/) || isNamed(/\.(doc|xls)$/i);
  if (isNamed(/\.(eml|mht|mhtml)$/i) || (goesByContent && /^[\w-]+:/.test(head) && MAIL_HEADER.test(head))) {
    const readAttachment = (attachment: DocumentFile) => readParts(attachment, reading, depth + 1);
    return (await import("./mail.ts")).readMail(file, reading, { depth, readAttachment });
  }
  const isHtml = isNamed(/\.x?html?$/i) || (goesByContent && HTML.test(head));
  const isUtf16 = /^(\xff\xfe|\xfe\xff)/.test(head) || /^utf-?16/i.test(file.encoding ?? "");
  if (head.includes("\0") && !isUtf16) {
    const known = "PDF, docx, xlsx, eml, html, text, and pictures";
    throw cannotRead(name, `it is of an unknown kind. These are read: ${known}. If it is text, name its --encoding`);
  }
  const text = isHtml ? await (await import("./html.ts")).readHtml(file) : await readPlainText(file);
  if (isHtml && text === "")
    throw cannotRead(name, "it shows no text without its scripts or pictures. Print it to PDF from a browser");
  reading.count(text.length);
  return [{ text }];
}
