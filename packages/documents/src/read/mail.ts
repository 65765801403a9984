// Reads a mail: its main headers, its body, and then each attachment as a document of its own.
import { quote } from "@loopwright/base";
import PostalMime, { type Address, type Attachment, type Email } from "postal-mime";
import { cannotRead, explain } from "../tables/source.ts";
import { textOfHtml } from "./html.ts";
import { type DocumentFile, LIMITS, overLimit, type Part, type Reading } from "./parts.ts";

/** A picture in the body that is smaller than this, in bytes, is a logo or an icon. */
const SMALL_PICTURE = 20_000;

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
  const mail = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  if (!mail.headers.some(({ key }) => /^(from|to|subject|date|content-type)$/.test(key)))
    throw cannotRead(name, "it has none of the headers of a mail");
  if (mail.attachments.some(isEncrypted))
    throw cannotRead(name, "it is encrypted. Save it from a program that can open it");

  // A mail that has both often says no more in its plain text than where to find the other.
  const body = mail.html ? textOfHtml(name, mail.html) : (mail.text ?? "").trimEnd();
  const text = `${headersOf(mail)}\n\n${body}`.trim();
  reading.count(text.length);
  const parts: Part[][] = [[{ text }]];
  for (const attachment of mail.attachments) {
    parts.push(await partsOf(attachment, file, nesting));
    reading.signal?.throwIfAborted();
    reading.count(0);
  }
  return parts.flat();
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

async function partsOf(attachment: Attachment, mail: DocumentFile, { readAttachment }: Nesting): Promise<Part[]> {
  const { filename, mimeType, related } = attachment;
  const bytes = new Uint8Array(attachment.content as ArrayBuffer);
  if (related && mimeType.startsWith("image/") && bytes.length < SMALL_PICTURE) return [];
  const shown = filename ? quote(filename) : `of type ${quote(mimeType)}`;
  if (mimeType.endsWith("-signature"))
    return [{ text: "", unread: `The attachment ${shown} was not read: it is a signature.` }];

  const name = (filename ?? "attachment") + (ENDINGS[mimeType] ?? "");
  try {
    const parts = await readAttachment({ name, bytes, encoding: mail.encoding });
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
