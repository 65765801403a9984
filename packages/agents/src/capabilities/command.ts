// Reads a command line as one program and its arguments, with a POSIX shell's quoting. No shell ever sees it, so syntax
// that only a shell could honour is refused: passed on as text, it would not do what the model and the approver read.

const PIECE = /(?<blank>[ \t]+)|\\(?<escaped>[\s\S])|'(?<single>[^']*)'|"(?<double>(?:\\[\s\S]|[^"\\])*)"|[\s\S]/g;

export function splitCommand(line: string): string[] {
  if (line.includes("\0")) throw new Error("The command has a NUL character.");
  const words: string[] = [];
  let word: string | undefined;
  for (const { 0: piece, groups = {} } of line.replace(/^\s+|\r?\n$/g, "").matchAll(PIECE)) {
    const { blank, escaped, single, double } = groups;
    if (escaped === "\n") continue;
    if (blank) {
      if (word !== undefined) words.push(word);
      word = undefined;
      continue;
    }
    const text = escaped ?? single ?? (double === undefined ? bare(piece, word === undefined) : inDoubleQuotes(double));
    word = (word ?? "") + text;
  }
  return word === undefined ? words : [...words, word];
}

function bare(char: string, startsWord: boolean): string {
  if (/['"]/.test(char)) throw new Error("The command has a quote that is never closed.");
  if (/[;&|<>()$`*?\\\r\n]/.test(char) || (startsWord && /[~#]/.test(char))) throw needsShell(char);
  return char;
}

function inDoubleQuotes(text: string): string {
  return text.replace(/\\([$`"\\\n])|[$`]/g, (found, escaped: string | undefined) => {
    if (escaped === undefined) throw needsShell(found);
    return escaped === "\n" ? "" : escaped;
  });
}

function needsShell(syntax: string): Error {
  return new Error(
    `The command has ${JSON.stringify(syntax)}, which needs a shell, and there is none. Run one program at a time, with no pipes, redirection, variables or wildcards. To pass that character as text, put it in single quotes.`,
  );
}
