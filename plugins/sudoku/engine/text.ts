/** A puzzle as 81 digits, or what is wrong at that line. */
export type Parsed = { line: number; givens: string } | { line: number; fault: string };

const BLANKS = /[._*xX?·-]/g;
const WHOLE_PUZZLE = /^["']?([0-9._*xX-]{81})(?![0-9._])/;
const RULE = /^[\s+|*=!.'`:─━═│┃║┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬-]*$/;

/** The cells on one line of text, or undefined if it is a title, a heading or a rule. */
function cellsIn(text: string): string | undefined {
  const fields = text.split(/[,;\t]/).map((field) =>
    field
      .trim()
      .replace(/^(["'])(.*)\1$/, "$2")
      .trim()
      .replace(/^(\d)\.0+$/, "$1"),
  );
  if (fields.length >= 9 && fields.every((field) => /^[0-9._*xX-]?$/.test(field))) {
    // A spreadsheet may add empty columns at the end.
    while (fields.length !== 9 && fields.length !== 81 && !fields.at(-1)) fields.pop();
    return fields
      .map((field) => field || "0")
      .join("")
      .replace(BLANKS, "0");
  }
  const bare = text.replace(/[\s|!│┃║,;"'[\]]/g, "");
  const isRule = RULE.test(text) && /[-=─━═]{3}/.test(text) && bare !== "-".repeat(9);
  return !isRule && /^[0-9._*xX?·-]+$/.test(bare) ? bare.replace(BLANKS, "0") : undefined;
}

/** Takes lines one at a time: a puzzle on each, or grids of nine with or without rules (`.sdk`, `.ss`, CSV). */
export class PuzzleLines {
  #rows: string[] = [];
  /** How many of the first pending rows have nothing but separators. */
  #bareRows = 0;
  #line = 0;
  #firstLine = 0;
  #isPastPuzzle = false;

  add(raw: string): Parsed[] {
    const line = ++this.#line;
    const text = raw.trim();
    // In an .sdk file, the sections after [Puzzle] hold a player's progress.
    if (/^\[[A-Za-z]+\]$/.test(text)) this.#isPastPuzzle = text.toLowerCase() !== "[puzzle]";
    if (this.#isPastPuzzle || (!text && !raw.includes("\t".repeat(8))) || /^(#|\/\/)/.test(text)) return [];
    const cells = text.match(WHOLE_PUZZLE)?.[1].replace(BLANKS, "0") ?? cellsIn(raw.normalize("NFKC"));
    if (cells?.length === 81) return [...this.end(), { line, givens: cells }];
    if (cells?.length === 9) return this.#addRow(cells, line, !/[^\s,;"]/.test(raw));
    if (this.#rows.length === 9) return [...this.end(), ...this.#nonRow(text, cells, line)];
    return this.#nonRow(text, cells, line);
  }

  /** A spreadsheet's empty rows above a grid look like its first rows, until more than nine have come. */
  #addRow(cells: string, line: number, isBare: boolean): Parsed[] {
    const held = this.#rows.length === 9 && isBare ? this.end() : [];
    if (this.#rows.length === 9) {
      this.#rows.shift();
      this.#bareRows--;
    }
    if (isBare && this.#bareRows === this.#rows.length) this.#bareRows++;
    if (!this.#rows.length) this.#firstLine = line;
    this.#rows.push(cells);
    return this.#rows.length === 9 && !this.#bareRows ? [...held, ...this.end()] : held;
  }

  #nonRow(text: string, cells: string | undefined, line: number): Parsed[] {
    if (/^"?\d[.,]\d+E\+\d+/i.test(text))
      return [{ line, fault: "a spreadsheet has rounded the puzzle to a number; there, format its column as text" }];
    const looksLikeCells =
      (cells?.length ?? 0) > 4 ||
      text.replace(/[^0-9._]/g, "").length > Math.max(6, text.replace(/[\s|,]/g, "").length * 0.7);
    if (!looksLikeCells) return [];
    const fault = cells
      ? `it has ${cells.length} cells, where a row has 9 and a puzzle 81`
      : `"${text.match(/[^\s0-9._|,;]/)?.[0]}" is neither a digit nor a blank (. 0 _)`;
    // A bad row spoils its grid, but must not shift the grids after it.
    if (text.replace(/[\s|,;]/g, "").length < 20) this.#spoil(line);
    return [{ line, fault }];
  }

  /** Gives the pending grid, or reports that it was left unfinished. */
  end(): Parsed[] {
    const [rows, bareRows, line] = [this.#rows.splice(0), this.#bareRows, this.#firstLine];
    this.#bareRows = 0;
    if (rows.length === bareRows || rows.includes("")) return [];
    return [
      rows.length === 9
        ? { line, givens: rows.join("") }
        : { line, fault: `the grid that starts there has ${rows.length} rows, not 9` },
    ];
  }

  #spoil(line: number): void {
    if (!this.#rows.length) this.#firstLine = line;
    this.#rows.push("");
    if (this.#rows.length === 9) this.end();
  }
}
