import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { openDocument, readDocument } from "loopwright/documents";
import { describe, expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { at, attached, docx, mail, pdf } from "./files.ts";

const read = (name, content, options) => readDocument(Buffer.from(content), { name, ...options });
const latin1 = (text) => Buffer.from(text, "latin1");

describe("text", () => {
  test.each([
    ["Windows line ends", "Grüße\r\n12 €"],
    ["old Mac line ends", "Grüße\r12 €"],
    ["a byte order mark", "\ufeffGrüße\n12 €"],
    ["UTF-16", Buffer.from("\ufeffGrüße\r\n12 €", "utf16le")],
    ["UTF-16, big end first", Buffer.from("\ufeffGrüße\n12 €", "utf16le").swap16()],
  ])("with %s reads like a clean file", async (_, content) => {
    expect(await read("NOTE.TXT", content)).toBe("Grüße\n12 €");
  });

  test("in an undeclared encoding is refused until that is named", async () => {
    await expect(read("a.txt", latin1("12 \x80"))).rejects.toThrow("--encoding");
    expect(await read("a.txt", latin1("12 \x80"), { encoding: "windows-1252" })).toBe("12 €");
  });

  test("that starts like a picture or a PDF's header is still text", async () => {
    expect(await read("a.txt", "BMW 320i, see the %PDF- header")).toBe("BMW 320i, see the %PDF- header");
  });
});

describe("html", () => {
  test("gives what the page shows, with a row on each line", async () => {
    const page = `<title>No</title><style>p{}</style><script>document.write("no")</script>
      <h1>Bill&nbsp;17</h1><p>One   <b>two</b><br>three <span hidden>no</span><span style="color:red; DISPLAY: none">no</span>
      <ol start=3><li>c<li>d</ol><table><tr><th>Item<th>Qty<th>Price<tr><td><p>Rope<td><td>12<sup>99</sup>
      <tr><td colspan=2>Total<td>12.99</table><input type=checkbox checked>Paid <input type=hidden value=no>`;
    expect(await read("A.HTM", page)).toBe(
      "Bill 17\n\nOne two\nthree\n\n3. c\n4. d\n\nItem\tQty\tPrice\nRope\t\t12 99\nTotal\t\t12.99\n\n[x] Paid",
    );
  });

  test("follows an element's own style, and keeps a cell under its heading below one that spans rows", async () => {
    const page = `<span style="text-decoration:line-through">900</span><span>750</span><i style="visibility: hidden">no</i>
      <p>12<span style="display:block">50.00</span>1<b style="display:inline-block">2</b></p>
      <table><tr><th>Day<th>Qty<th>Price<tr><td rowspan=2>Mon<td>1<td>5<tr><td>2<td>7<tr><td>Tue<td>3<td>9</table>`;
    expect(await read("a.html", page)).toBe(
      "~~900~~750\n\n12\n50.00\n1 2\n\nDay\tQty\tPrice\nMon\t1\t5\n\t2\t7\nTue\t3\t9",
    );
  });

  test("a table that only lays out the page keeps the rows of the table in it", async () => {
    const inner = "<table><tr><td>Rope<td>4.50<tr><td>Bell<td>9.00</table>";
    expect(await read("a.html", `<table><tr><td>Menu<td>${inner}</table>`)).toBe("Menu\nRope\t4.50\nBell\t9.00");
  });

  test("is read in the encoding that it declares, and refused in one that it does not", async () => {
    for (const head of ["<meta charset=windows-1252>", '<?xml version="1.0" encoding="ISO-8859-1"?>'])
      expect(await read("a.html", latin1(`${head}<p>Gr\xfc\xdfe \x80`))).toBe("Grüße €");
    await expect(read("a.html", latin1("<p>Gr\xfc\xdfe"))).rejects.toThrow("--encoding");
  });

  test("nested without end is refused", async () => {
    await expect(read("a.html", "<div>".repeat(100_000))).rejects.toThrow("over the limit of 5,000 elements");
  });
});

test("XML is read in the encoding that it declares, and a web page under an Excel name as a web page", async () => {
  expect(await read("a.xml", latin1('<?xml version="1.0" encoding="ISO-8859-1"?><a>café</a>'))).toContain("café");
  expect(await read("export.xls", "<html><table><tr><td>Rope<td>4.50</table>")).toBe("Rope\t4.50");
});

test("a page or a Word file that shows no text is an error, not an empty text", async () => {
  await expect(read("app.html", "<div id=app></div><script>render()</script>")).rejects.toThrow("shows no text");
  await expect(readDocument(docx("<w:p/>"))).rejects.toThrow("it has no text");
});

describe("docx", () => {
  const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
  const p = (content, settings = "") => `<w:p><w:pPr>${settings}</w:pPr>${content}</w:p>`;
  const row = (...cells) => `<w:tr>${cells.map((text) => `<w:tc>${p(run(text))}</w:tc>`).join("")}</w:tr>`;

  test("has its header, tables, text boxes, footnotes and footer", async () => {
    const box = `<w:txbxContent>${p(run("In a box"))}</w:txbxContent>`;
    const body = [
      p(`${run("Rope &amp; ")}${run("bell")}<w:r><w:tab/><w:t>2</w:t></w:r>`, '<w:tabs><w:tab w:pos="9"/></w:tabs>'),
      p(`<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>`),
      p(`<w:r><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></w:r>`),
      `<w:tbl>${row("Item", "Qty", "Price")}${row("Rope", "", "4.50")}</w:tbl>`,
    ];
    const file = docx(body.join(""), { header: p(run("Bill 17")), footer: p(run("Bank")), footnotes: p(run("Note")) });
    expect(await openDocument(file)).toEqual({
      text: "Bill 17\n\nRope & bell\t2\nIn a box\n\nItem\tQty\tPrice\nRope\t\t4.50\n\nNote\n\nBank",
      paged: false,
      unsure: [],
      unread: [],
    });
  });

  test("keeps tracked insertions, leaves out deletions, and says so", async () => {
    const changes = `<w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:moveFrom>${run("net")}</w:moveFrom><w:ins>${run("14")}</w:ins>`;
    const { text, unread } = await openDocument(docx(p(`${run("Pay in ")}${changes}${run(" days")}`)));
    expect([text.split("\n")[0], unread]).toEqual(["Pay in 14 days", [expect.stringContaining("tracked changes")]]);
  });

  test("keeps raised digits apart, and marks what is struck out, as a web page does", async () => {
    const styled = (style, text) => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;
    const [raised, lifted] = ['<w:vertAlign w:val="superscript"/>', '<w:position w:val="8"/>'];
    const was = styled("<w:strike/>", "9") + styled("<w:strike/>", "9") + styled('<w:strike w:val="0"/>', " 12");
    const file = docx(p(was + styled(raised, "5") + styled(raised, "0")) + p(run("100") + styled(lifted, "1")));
    expect(await readDocument(file)).toBe("~~99~~ 12 50\n100 1");
    expect(await read("a.html", "<s>99</s> 12<sup>50</sup><br>100<sup>1</sup>")).toBe("~~99~~ 12 50\n100 1");
  });

  test("follows named styles, and reads symbols, old form fields and fractions", async () => {
    const styles = `<w:style w:styleId="Gone"><w:vanish/></w:style><w:style w:styleId="Old"><w:strike/></w:style>
      <w:style w:styleId="Older"><w:basedOn w:val="Old"/></w:style>`;
    const styled = (id, text) => `<w:r><w:rPr><w:rStyle w:val="${id}"/></w:rPr><w:t>${text}</w:t></w:r>`;
    const symbol = (font, code) => `<w:r><w:sym w:font="${font}" w:char="${code}"/></w:r>`;
    const field = (data) => `<w:r><w:fldChar><w:ffData>${data}</w:ffData></w:fldChar></w:r>`;
    const list = '<w:result w:val="1"/><w:listEntry w:val="EUR"/><w:listEntry w:val="USD"/>';
    const body = [
      p(styled("Older", "900") + run("750") + styled("Gone", "our cost")),
      p(run("a note"), '<w:pStyle w:val="Gone"/>'),
      p(symbol("Symbol", "F02D") + run("50 ") + symbol("Wingdings", "F0FE")),
      p(field("<w:checkBox><w:checked/></w:checkBox>") + field(`<w:ddList>${list}</w:ddList>`)),
      p(`${run("3")}<m:f><m:num>${run("1")}</m:num><m:den>${run("2")}</m:den></m:f>`),
    ];
    expect(await readDocument(docx(body.join(""), { styles }))).toBe("~~900~~750\n−50 [x]\n[x]USD\n3 1/2");
  });

  test("reports a picture that is larger than a logo", async () => {
    const withPicture = (cm) =>
      docx(p(`${run("Words. ".repeat(50))}<wp:extent cx="${cm * 360_000}" cy="${cm * 360_000}"/><a:blip/>`));
    expect((await openDocument(withPicture(3))).unread).toEqual([]);
    expect((await openDocument(withPicture(10))).unread).toEqual([expect.stringContaining("pictures that may hold")]);
  });

  test("numbers its clauses as Word does", async () => {
    const level = (format, pattern) =>
      `<w:lvl><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${pattern}"/></w:lvl>`;
    const numbering = `<w:abstractNum w:abstractNumId="0">${level("upperRoman", "%1.")}${level("lowerLetter", "%1(%2)")}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
      <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>`;
    const item = ([list, depth]) =>
      p(run("x"), `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${list}"/></w:numPr>`);
    const body = ["10", "11", "11", "10", "11", "20", "20"].map(item).join("");
    expect(await readDocument(docx(body, { numbering }))).toBe("I. x\nI(a) x\nI(b) x\nII. x\nII(a) x\nIX. x\nX. x");
  });

  test("that is cut short, or is only a pasted picture, is refused", async () => {
    await expect(read("a.docx", docx(p(run("x"))).subarray(0, 300))).rejects.toThrow("damaged");
    await expect(read("a.docx", docx(p(""), { image: "" }))).rejects.toThrow("it has only pictures");
  });
});

test("a sheet has a row on each line, with numbers as they are shown", async () => {
  const rows = [
    [{ value: "Item" }, { value: "Qty" }, { value: "Price" }],
    [{ value: "Rope" }, null, { value: 1234.5, format: "#,##0.00" }],
  ];
  expect(await read("A.XLSX", await writeXlsxFile(rows).toBuffer())).toBe("Item\tQty\tPrice\nRope\t\t1,234.50");
});

test("a sheet's text box is reported", async () => {
  const file = zipSync({
    ...unzipSync(await writeXlsxFile([[{ value: "Rope" }]]).toBuffer()),
    "xl/worksheets/_rels/sheet1.xml.rels": strToU8('<Relationship Id="d" Type="a/drawing" Target="../box.xml"/>'),
    "xl/box.xml": strToU8("<xdr:sp><a:t>Pay to our new account</a:t></xdr:sp>"),
  });
  expect((await openDocument(file)).unread).toEqual([expect.stringContaining("Text boxes")]);
});

test("a sheet's hidden column is left out, and reported", async () => {
  const parts = unzipSync(
    await writeXlsxFile([["Rope", "Our cost: 3", "4.50"].map((value) => ({ value }))]).toBuffer(),
  );
  const path = "xl/worksheets/sheet1.xml";
  const hidden = '<cols><col min="1" max="1"/><col min="2" max="2" hidden="true"/></cols><sheetData';
  const file = zipSync({ ...parts, [path]: strToU8(strFromU8(parts[path]).replace("<sheetData", hidden)) });
  expect(await readDocument(file)).toBe("Rope\t4.50\n\n[Hidden columns were not read.]");
});

test("a sheet is read as it looks: with struck-out cells, a month without a day, a footer, and no blanked cells", async () => {
  const march = new Date("2026-03-01");
  const rows = [
    [
      { value: "Cost", format: "@" },
      { value: 3, format: ";;;" },
      { value: 0, format: "0;-0;" },
      { value: 5, format: "0;-0;" },
    ],
    [{ value: "Price" }, { value: 900, format: "0.00", textDecoration: { strikethrough: true } }, { value: "PIECES" }],
    ["mmm yyyy", "d mmm", "dd/mm/yyyy"].map((format) => ({ value: march, format })),
  ];
  const parts = unzipSync(await writeXlsxFile(rows).toBuffer());
  const edit = (path, from, to) => ({ [path]: strToU8(strFromU8(parts[path]).replace(from, to)) });
  const footer =
    '<oddFooter>&amp;L&amp;"Arial,Bold"&amp;8Rope &amp;&amp; Co&amp;RIBAN DE02</oddFooter><firstFooter>Unused</firstFooter>';
  const file = zipSync({
    ...parts,
    ...edit("xl/styles.xml", 'formatCode="@"', 'formatCode=";;;"'),
    ...edit("xl/sharedStrings.xml", "<t>PIECES</t>", "<r><rPr><strike/></rPr><t>net</t></r><r><t> gross</t></r>"),
    ...edit("xl/worksheets/sheet1.xml", "</worksheet>", `<headerFooter>${footer}</headerFooter></worksheet>`),
  });
  expect((await readDocument(file)).split("\n")).toEqual([
    "\t\t\t5",
    "Price\t~~900.00~~\t~~net~~ gross",
    "Mar 2026\t1 Mar\t2026-03-01",
    "Rope & Co",
    "IBAN DE02",
  ]);
});

describe("a mail", () => {
  const body = ["Content-Type: text/plain", "Hello"];

  test("is decoded part by part, by transfer encoding and charset", async () => {
    const file = mail(
      ["Content-Type: text/plain; charset=windows-1252", latin1("12 \x80 \x84danke\x93")],
      attached("a.csv", latin1("\xcf\xf0\xe8"), "text/csv; charset=windows-1251"),
    );
    expect(await read("A.EML", file)).toBe('Subject: Bill\n\n12 € „danke“\n\nAttachment "a.csv":\n\nПри');
  });

  test("has its date as written, and its HTML rather than its plain text", async () => {
    const file = `From: =?utf-8?Q?B=C3=BCro?= <office@example.com>\nDate: Mon, 4 May 2026 23:30:00 -0700\nContent-Type: multipart/alternative; boundary=b
\n--b\n\nOpen this in a browser\n--b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>Tot=\nal 40\n--b--\n`;
    const expected = "From: Büro <office@example.com>\nDate: Mon, 4 May 2026 23:30:00 -0700\n\nTotal 40";
    for (const end of ["\n", "\r\n", "\r"]) expect(await read("a.eml", file.replaceAll("\n", end))).toBe(expected);
  });

  test("in an undeclared encoding is refused until that is named", async () => {
    const file = latin1("Subject: Bill\n\n\xcf\xf0\xe8");
    await expect(read("a.eml", file)).rejects.toThrow("--encoding");
    expect(await read("a.eml", file, { encoding: "windows-1251" })).toBe("Subject: Bill\n\nПри");
  });

  test("reads the attachments that it can, keeps a PDF's page numbers, and names the rest", async () => {
    const { text, paged, unread } = await openDocument(
      mail(
        body,
        attached("bill", pdf([[at(50, 50, "One")], [at(50, 50, "Two")]])),
        attached("smime.p7s", "\0\x01", "application/pkcs7-signature"),
        attached("broken.pdf", "%PDF-1.7"),
      ),
    );
    expect(unread).toEqual([
      'The attachment "smime.p7s" was not read: it is a signature.',
      'The attachment "broken.pdf" was not read: it is a damaged PDF, or is cut short.',
    ]);
    const second = ["Two", ...unread.map((sentence) => `[${sentence}]`)].join("\n\n");
    expect([text.split("\f"), paged]).toEqual([['Subject: Bill\n\nHello\n\nAttachment "bill":\n\nOne', second], true]);
  });

  test("whose label of ASCII or UTF-8 is untrue counts as undeclared", async () => {
    const labelled = (charset, text) => mail([`Content-Type: text/plain; charset=${charset}`, text]);
    expect(await readDocument(labelled("us-ascii", "café"))).toMatch(/café$/);
    await expect(readDocument(labelled("utf-8", latin1("café")))).rejects.toThrow("--encoding");
    expect(await readDocument(labelled("utf-8", latin1("café")), { encoding: "latin1" })).toMatch(/café$/);
  });

  test("that is cut short says so", async () => {
    const { unread } = await openDocument(mail(body).subarray(0, -14));
    expect(unread).toEqual(["The mail is cut short, so its end is missing."]);
  });

  test("is followed into the mails that it holds, up to a limit", async () => {
    const nested = (depth) => (depth === 0 ? mail(body) : mail(attached("fwd", nested(depth - 1), "message/rfc822")));
    expect(await readDocument(nested(9))).toMatch(/Hello$/);
    expect((await openDocument(nested(10))).unread).toEqual([expect.stringContaining("limit of 10 mails")]);
  });

  test("that is encrypted is refused", async () => {
    await expect(readDocument(mail(attached("smime.p7m", "x", "application/pkcs7-mime")))).rejects.toThrow("encrypted");
  });
});

test.each([
  ["old.doc", latin1("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "has a password or an old format"],
  ["a.rtf", "{\\rtf1 x}", "Save it as docx or PDF"],
  ["a.heic", "\0\0\0\x18ftypheic", "Save it as JPEG"],
  ["a.zip", zipSync({ "a.txt": strToU8("x") }), "it is a zip file"],
  ["a.bin", "\x01\0\x02", "of an unknown kind"],
  ["long.txt", "x".repeat(20_000_001), "over the limit of 20,000,000 characters"],
])("%s is refused, with the reason", async (name, content, reason) => {
  await expect(read(name, content)).rejects.toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining(reason),
  });
});

test("a wrong argument is named", async () => {
  await expect(readDocument("nowhere.pdf")).rejects.toThrow("Cannot read nowhere.pdf: there is no such file.");
  await expect(readDocument(import.meta.dirname)).rejects.toThrow("it is a folder");
  await expect(readDocument(new URL("https://example.invalid/a.pdf"))).rejects.toThrow("Download it");
  await expect(readDocument(42)).rejects.toThrow("a path or a Uint8Array");
  await expect(readDocument("a.txt", { encodng: "x" })).rejects.toThrow('Did you mean "encoding"?');
  await expect(readDocument(new Uint8Array(100_000_001))).rejects.toThrow("over the limit of 100 MB");
});
