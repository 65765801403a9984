// Builds the text of a document that has paragraphs and tables but no pages: a Word file or a web page.

/** A tab stands between two cells of a row, so an empty cell keeps its place. */
export const toRow = (cells: readonly string[]) =>
  cells
    .map((cell) => cell.trim().replace(/\s+/g, " "))
    .join("\t")
    .trimEnd();

/** Stands on both sides of text that is struck out, such as an old price. Models know it from Markdown. */
export const STRUCK = "~~";

/** A cell with more lines than this lays out a part of the page. It is not one value in a row. */
const MOST_LINES_IN_A_CELL = 6;

/** Pages write colspan=100 for "all the rest". */
export const MOST_SPANNED = 50;

interface Frame {
  readonly pieces: string[];
  /** Of the row that is open. */
  cells: string[];
  /** Line breaks that are due before the next text. */
  breaks: number;
}

export function createFlow() {
  const newFrame = (): Frame => ({ pieces: [], cells: [], breaks: 0 });
  const outer: Frame[] = [];
  let frame = newFrame();

  function write(text: string): void {
    if (text === "") return;
    if (frame.breaks > 0 && frame.pieces.length > 0) frame.pieces.push("\n".repeat(frame.breaks));
    frame.pieces.push(text);
    frame.breaks = 0;
  }

  /** With 2, an empty line follows. */
  function endLine(breaks: 1 | 2 = 1): void {
    frame.breaks = Math.max(frame.breaks, breaks);
  }

  function endRow(): void {
    const { cells } = frame;
    if (cells.length === 0) return;
    frame.cells = [];
    const filled = cells.filter((cell) => cell !== "");
    const isLayout = filled.some((cell) => cell.includes("\t") || cell.split(/\n+/).length > MOST_LINES_IN_A_CELL);
    endLine();
    write(isLayout || cells.length === 1 ? filled.join("\n") : toRow(cells));
    endLine();
  }

  function text(): string {
    endRow();
    return frame.pieces.join("").replace(/^\n+/, "").trimEnd();
  }

  return {
    write,
    endLine,
    endRow,
    text,
    /** Whether a space would be the first thing on its line, or follow another. */
    isAtSpace: () => frame.breaks > 0 || /\s/.test(frame.pieces.at(-1)?.at(-1) ?? " "),
    startCell(): void {
      outer.push(frame);
      frame = newFrame();
    },
    /** A cell that spans several columns is followed by empty ones. */
    endCell(columns = 1): void {
      const cell = text();
      frame = outer.pop() ?? newFrame();
      frame.cells.push(cell);
      for (let more = Math.min(columns, MOST_SPANNED) - 1; more > 0; more--) frame.cells.push("");
    },
  };
}
