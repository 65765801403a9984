// Makes small PDFs, Word files and mails for the tests. bench/documents uses the PDFs too.
import { strToU8, zipSync } from "fflate";

/** Draws text with its baseline at x and y, in points from the top left corner of a page of 600 by 800. */
export const at = (x, y, text, size = 10) =>
  `BT /F1 ${size} Tf ${x} ${800 - y} Td (${text.replace(/[()\\]/g, "\\$&")}) Tj ET`;

/** One line under the other. */
export const block = (x, y, lines) => lines.map((text, index) => at(x, y + 12 * index, text));

/** A page is a list of drawing commands, or `{ draw, entries, resources, content }`. `objects` are numbered from 4. */
export function pdf(pages, { catalog = "", objects = [] } = {}) {
  const first = 4 + objects.length;
  const all = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${first + 2 * index} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ...objects,
    ...pages.flatMap((page, index) => {
      const { draw = [], entries = "", resources = "", content } = Array.isArray(page) ? { draw: page } : page;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F1 3 0 R >> ${resources} >> /Contents ${first + 2 * index + 1} 0 R ${entries} >>`,
        content ?? stream(draw.join("\n")),
      ];
    }),
  ];
  let text = "%PDF-1.7\n";
  const rows = all.map((object, index) => {
    const row = `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return row;
  });
  const size = all.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${rows.join("")}`;
  return Buffer.from(
    `${text}${table}trailer << /Size ${size} /Root 1 0 R >>\nstartxref\n${text.length}\n%%EOF`,
    "latin1",
  );
}

export const stream = (data, entries = "") =>
  `<< /Length ${data.length} ${entries} >>\nstream\n${data.toString("latin1")}\nendstream`;

/** `parts` are by their kind, such as `header` or `numbering`. */
export function docx(body, parts = {}) {
  const relationships = (targets) =>
    `<Relationships>${targets.map(([kind, path], id) => `<Relationship Id="r${id}" Type="http://example.com/${kind}" Target="${path}"/>`).join("")}</Relationships>`;
  const files = {
    "_rels/.rels": relationships([["officeDocument", "word/document.xml"]]),
    "word/_rels/document.xml.rels": relationships(Object.keys(parts).map((kind) => [kind, `${kind}.xml`])),
    "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    ...Object.fromEntries(Object.entries(parts).map(([kind, xml]) => [`word/${kind}.xml`, `<w:part>${xml}</w:part>`])),
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])));
}

/** Each part is its headers and its content, which is sent as base64. */
export function mail(...parts) {
  const body = parts.map(
    ([headers, content]) =>
      `--edge\r\n${headers}\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(content).toString("base64")}\r\n`,
  );
  return Buffer.from(
    `Subject: Bill\r\nMIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=edge\r\n\r\n${body.join("")}--edge--\r\n`,
  );
}

export const attached = (name, content, type = "application/octet-stream") => [
  `Content-Type: ${type}\r\nContent-Disposition: attachment; filename="${name}"`,
  content,
];
