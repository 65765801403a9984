// Reads the text that a web page shows. It is only parsed: no script runs, and nothing that it links to is fetched.
import sniffEncoding from "html-encoding-sniffer";
import { Parser } from "htmlparser2";
import { wholeTextOf } from "../tables/source.ts";
import { createFlow, STRUCK } from "./flow.ts";
import { createTables, TABLE_PARTS } from "./html-tables.ts";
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
  const tables = createTables(flow);

  /** What an element puts both before and after its text. */
  function markEdge(tag: string, attributes: Attributes): void {
    const display = styleOf(attributes, "display");
    if (PARAGRAPHS.has(tag)) flow.endLine(2);
    else if (BLOCKS.has(tag) || (/^(block|flex|grid)/.test(display) && !TABLE_PARTS.has(tag))) flow.endLine();
    else if (/^(inline-|table-cell)/.test(display) && !flow.isAtSpace()) flow.write(" ");
  }

  const parser = new Parser({
    onopentag(tag, attributes: Attributes) {
      if (open.length >= LIMITS.htmlNesting) throw overLimit(name, LIMITS.htmlNesting, "elements within each other");
      const parent = open.at(-1);
      const isUnseen = Boolean(parent?.isUnseen) || isHidden(tag, attributes);
      const keepsSpaces = Boolean(parent?.keepsSpaces) || tag === "pre" || tag === "textarea";
      open.push({ tag, attributes, isUnseen, keepsSpaces, items: 0 });
      if (isUnseen) return;
      tables.open(tag, attributes);
      markEdge(tag, attributes);
      if (isStruck(tag, attributes)) flow.write(STRUCK);
      if (tag === "br") flow.write("\n");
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
      const { isUnseen, attributes = {} } = open.pop() ?? {};
      if (isUnseen) return;
      if (isStruck(tag, attributes)) flow.write(STRUCK);
      tables.close(tag);
      markEdge(tag, attributes);
    },
  });
  parser.end(html);
  const lines = flow.text().replaceAll("\u00ad", "").replaceAll("\u00a0", " ").split("\n");
  return lines
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n");
}

/** A property of the element's own `style`. */
const styleOf = ({ style }: Attributes, property: string) =>
  (style && new RegExp(`(?:^|;)\\s*${property}\\s*:\\s*([^;]*)`).exec(style.toLowerCase())?.[1]) ?? "";

const isStruck = (tag: string, attributes: Attributes) =>
  STRUCK_OUT.has(tag) || styleOf(attributes, "text-decoration(?:-line)?").includes("line-through");

function isHidden(tag: string, attributes: Attributes): boolean {
  if (tag === "option") return attributes.selected === undefined;
  if (UNSEEN.has(tag) || attributes.hidden !== undefined) return true;
  return styleOf(attributes, "display").startsWith("none") || styleOf(attributes, "visibility").startsWith("hidden");
}

function textOfInput({ type = "", value = "", checked }: Attributes): string {
  if (/^(checkbox|radio)$/i.test(type)) return checked === undefined ? "[ ] " : "[x] ";
  return /^(hidden|password)$/i.test(type) || value === "" ? "" : `${value} `;
}
