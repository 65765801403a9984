// Reads the text that a web page shows. It is only parsed: no script runs, and nothing that it links to is fetched.
import sniffEncoding from "html-encoding-sniffer";
import { Parser } from "htmlparser2";
import { wholeTextOf } from "../tables/source.ts";
import { createFlow, STRUCK } from "./flow.ts";
import { type DocumentFile, LIMITS, overLimit } from "./parts.ts";
import { encodingInXmlHeader } from "./plain.ts";

const names = (list: string) => new Set(list.split(" "));

const UNSEEN = names("script style template title iframe object datalist noframes");
const STRUCK_OUT = names("s del strike");
const PARAGRAPHS = names("p h1 h2 h3 h4 h5 h6 table blockquote pre hr");
const BLOCKS = names(
  "address article aside caption dd details div dl dt fieldset figcaption figure footer form header legend li main nav ol section summary ul center textarea",
);

type Attributes = Record<string, string | undefined>;

export async function readHtml({ name, bytes, encoding }: DocumentFile): Promise<string> {
  const declared = sniffEncoding(bytes, { defaultEncoding: encodingInXmlHeader(bytes) ?? encoding ?? "UTF-8" });
  const named = declared === "UTF-8" ? undefined : declared;
  return textOfHtml(name, await wholeTextOf({ name, bytes: () => [bytes] }, named));
}

export function textOfHtml(name: string, html: string): string {
  const flow = createFlow();
  /** The elements that are open. Each takes over what holds for its parent. */
  const open: { tag: string; attributes: Attributes; isUnseen: boolean; keepsSpaces: boolean; items: number }[] = [];

  function endLineAt(tag: string): void {
    if (PARAGRAPHS.has(tag) || BLOCKS.has(tag)) flow.endLine(PARAGRAPHS.has(tag) ? 2 : 1);
  }

  /** For each table that is open, the columns that its open cell spans, or 0. A page may leave out a cell's end tag. */
  const spans = [0];
  function endCellAt(tag: string): void {
    if (!/^(td|th|tr|table)$/.test(tag)) return;
    const span = spans.splice(-1, 1, 0)[0];
    if (span) flow.endCell(span);
    if (tag === "tr" || tag === "table") flow.endRow();
  }

  const parser = new Parser({
    onopentag(tag, attributes: Attributes) {
      if (open.length >= LIMITS.htmlNesting) throw overLimit(name, LIMITS.htmlNesting, "elements within each other");
      const parent = open.at(-1);
      const isUnseen = Boolean(parent?.isUnseen) || isHidden(tag, attributes);
      const keepsSpaces = Boolean(parent?.keepsSpaces) || tag === "pre" || tag === "textarea";
      open.push({ tag, attributes, isUnseen, keepsSpaces, items: 0 });
      if (isUnseen) return;
      if (tag === "table") spans.push(0);
      else endCellAt(tag);
      endLineAt(tag);
      if (tag === "td" || tag === "th") {
        spans[spans.length - 1] = Number(attributes.colspan) || 1;
        flow.startCell();
      } else if (tag === "br") flow.write("\n");
      else if (STRUCK_OUT.has(tag)) flow.write(STRUCK);
      else if (tag === "input") flow.write(textOfInput(attributes));
      // Raised cents, or the number of a footnote, are not more digits of the number before them.
      else if (tag === "sup" && !flow.isAtSpace()) flow.write(" ");
      else if (tag === "li" && parent?.tag === "ol")
        flow.write(`${(Number(parent.attributes.start) || 1) + parent.items++}. `);
    },
    ontext(text) {
      const element = open.at(-1);
      if (element?.isUnseen) return;
      if (element?.keepsSpaces) return flow.write(text.replace(/\r\n?|\f/g, "\n"));
      const collapsed = text.replace(/[ \t\r\n\f]+/g, " ");
      flow.write(flow.isAtSpace() ? collapsed.replace(/^ /, "") : collapsed);
    },
    onclosetag(tag) {
      if (open.pop()?.isUnseen) return;
      if (STRUCK_OUT.has(tag)) flow.write(STRUCK);
      endCellAt(tag);
      if (tag === "table") spans.pop();
      endLineAt(tag);
    },
  });
  parser.end(html);
  const lines = flow.text().replaceAll("\u00ad", "").replaceAll("\u00a0", " ").split("\n");
  return lines
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n");
}

function isHidden(tag: string, { hidden, style = "", selected }: Attributes): boolean {
  if (tag === "option") return selected === undefined;
  return UNSEEN.has(tag) || hidden !== undefined || /(^|;)\s*display\s*:\s*none/i.test(style);
}

function textOfInput({ type = "", value = "", checked }: Attributes): string {
  if (/^(checkbox|radio)$/i.test(type)) return checked === undefined ? "[ ] " : "[x] ";
  return /^(hidden|password)$/i.test(type) || value === "" ? "" : `${value} `;
}
