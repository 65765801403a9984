// Reads a mail: its main headers, its body, and then each attachment as a document of its own.
import { isAscii, isUtf8 } from "node:buffer";
import { quote } from "@loopwright/base";
import { imageSize } from "image-size";
import PostalMime, { type Address, type Attachment, type Email } from "postal-mime";
import { cannotRead, explain } from "../tables/source.ts";
import { readHtml, textOfHtml } from "./html.ts";
import { type DocumentFile, LIMITS, overLimit, type Part, type Reading, toNotes } from "./parts.ts";
import { readPlainText } from "./plain.ts";

/** A picture in the body is a logo or an icon if it has fewer pixels than this. */
const LOGO_PIXELS = 60_000;

/** Old Mac programs end their lines in a return alone. */
const [LINE_FEED, RETURN] = [10, 13];

/** An attachment may have no name, or one with no ending. */
const ENDINGS: Record<string, string> = { "message/rfc822": ".eml", "text/html": ".html" };

export interface Nesting {
  /** How many mails this one is inside. */
  readonly depth: number;
  readAttachment(file: DocumentFile): Promise<Part[]>;
}

export async function readMail(file: DocumentFile, reading: Reading, nesting: Nesting): Promise<Part[]> {
  const { name, bytes } = file;
  if (nesting.depth >= LIMITS.nesting) throw overLimit(name, LIMITS.nesting, "mails within each other");
  const parser = new PostalMime({ forceRfc822Attachments: true });
  const mail = await parser.parse(
    bytes.includes(LINE_FEED) ? bytes : bytes.map((byte) => (byte === RETURN ? LINE_FEED : byte)),
  );
  if (!mail.headers.some(({ key }) => /^(from|to|subject|date|content-type)$/.test(key)))
    throw cannotRead(name, "it has none of the headers of a mail");
  if (mail.attachments.some(isEncrypted))
    throw cannotRead(name, "it is encrypted. Save it from a program that can open it");
  const nodes = nodesUnder((parser as unknown as { root?: MimeNode }).root);

  const body = await bodyOf(mail, nodes, file);
  const text = mendWindows1252(`${headersOf(mail)}\n\n${body}`.trim());
  reading.count(text.length);
  const parts: Part[][] = [[{ text }]];
  for (const attachment of mail.attachments) {
    const node = nodes.find(({ content }) => content === attachment.content);
    parts.push(await partsOf(attachment, node && encodingOf(node, file), nesting));
    // An abort, or the limit on the whole text, is not the fault of one attachment.
    reading.signal?.throwIfAborted();
    reading.count(0);
  }
  return [
    ...parts.flat(),
    ...toNotes([isCutShort(bytes, nodes[0]) && "The mail is cut short, so its end is missing."]),
  ];
}

/** A mail in several parts ends with its boundary between two pairs of hyphens. */
function isCutShort(bytes: Uint8Array, root: MimeNode | undefined): boolean {
  const boundary = root?.contentType.parsed.params.boundary;
  return boundary !== undefined && !Buffer.from(bytes).includes(`--${boundary}--`);
}

/** A part of a mail as the library holds it. Its result leaves out the encoding that each part declares. */
interface MimeNode {
  readonly childNodes: readonly MimeNode[];
  readonly content: ArrayBuffer | null;
  readonly contentType: { parsed: { value: string; params: { charset?: string; boundary?: string } } };
}

const nodesUnder = (node: MimeNode | undefined): MimeNode[] =>
  node ? [node, ...node.childNodes.flatMap(nodesUnder)] : [];

/** Programs write "us-ascii" or "utf-8" on a part without looking, so these count as no declaration. */
function encodingOf({ content, contentType }: MimeNode, file: DocumentFile): string | undefined {
  const { charset } = contentType.parsed.params;
  if (charset && !/^((us-)?ascii|utf-?8|(x-)?unknown.*)$/i.test(charset)) return charset;
  return content && isUtf8(content) ? undefined : file.encoding;
}

/** Node 20 decodes windows-1252 as Latin-1, unless it is streamed. That makes control codes of € and of curly quotes. */
const mendWindows1252 = (text: string) =>
  text.replace(/[\x80-\x9f]+/g, (codes) =>
    new TextDecoder("windows-1252").decode(Buffer.from(codes, "latin1"), { stream: true }),
  );

/** A mail that has HTML often says no more in its plain text than where to find that. */
async function bodyOf(mail: Email, nodes: readonly MimeNode[], file: DocumentFile): Promise<string> {
  const { name } = file;
  const type = mail.html ? "text/html" : "text/plain";
  const pieces = nodes.flatMap((node) => {
    const { content, contentType } = node;
    const { value, params } = contentType.parsed;
    if (!content || value !== type || mail.attachments.some((other) => other.content === content)) return [];
    return { name, bytes: new Uint8Array(content), encoding: encodingOf(node, file), label: params.charset ?? "utf-8" };
  });
  const isAsLabelled = ({ bytes, encoding, label }: (typeof pieces)[number]) =>
    encoding === label || (/^utf-?8$/i.test(label) ? isUtf8(bytes) : isAscii(bytes));
  if (pieces.every(isAsLabelled)) return (mail.html && textOfHtml(name, mail.html)) || (mail.text ?? "");
  // The library would guess the encoding, or drop the letters that it cannot decode.
  const read = mail.html ? readHtml : readPlainText;
  return (await Promise.all(pieces.map(read))).join("\n");
}

const isEncrypted = ({ mimeType }: Attachment) => /^application\/(pgp-encrypted|(x-)?pkcs7-mime)$/.test(mimeType);

function showAddress({ name, address, group }: Address & { address?: string | undefined }): string {
  if (group) return `${name}: ${group.map(showAddress).join(", ")}`;
  return name && address ? `${name} <${address}>` : name || (address ?? "");
}

/** The date is given as it was written, since in another time zone it may be another day. */
function headersOf({ from, to, cc, subject, headers }: Email): string {
  const shown = {
    From: from && showAddress(from),
    To: to?.map(showAddress).join(", "),
    Cc: cc?.map(showAddress).join(", "),
    Date: headers.find(({ key }) => key === "date")?.value,
    Subject: subject,
  };
  return Object.entries(shown)
    .flatMap(([header, value]) => (value ? `${header}: ${value}` : []))
    .join("\n");
}

function isLogo(picture: Uint8Array): boolean {
  try {
    const { width, height } = imageSize(picture);
    return width * height < LOGO_PIXELS;
  } catch {
    // Reading it will say what is wrong with it.
    return false;
  }
}

async function partsOf(
  attachment: Attachment,
  encoding: string | undefined,
  { readAttachment }: Nesting,
): Promise<Part[]> {
  const { filename, mimeType, related } = attachment;
  const bytes = new Uint8Array(attachment.content as ArrayBuffer);
  if (related && mimeType.startsWith("image/") && isLogo(bytes)) return [];
  const shown = filename ? quote(filename) : `of type ${quote(mimeType)}`;
  if (mimeType.endsWith("-signature"))
    return [{ text: "", unread: `The attachment ${shown} was not read: it is a signature.` }];

  const name = (filename ?? "attachment") + (ENDINGS[mimeType] ?? "");
  try {
    const parts = await readAttachment({ name, bytes, encoding });
    const named = parts.map((part) => ({
      ...part,
      unread: part.unread && `In the attachment ${shown}: ${part.unread}`,
    }));
    return [{ text: `Attachment ${shown}:` }, ...named];
  } catch (cause) {
    const reason = explain(name, cause).message.replace(`Cannot read ${name}: `, "");
    return [{ text: "", unread: `The attachment ${shown} was not read: ${reason}` }];
  }
}
