// The library's other builds need Node's Buffer. This build includes its own copy, which makes it large, so the page
// should load this file only on demand.
import { stringify } from 'csv-stringify/browser/esm/sync';

/**
 * A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes first. Some
 * spreadsheets also start a new cell after each semicolon, which the library's `escape_formulas` does not allow for.
 */
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

export function withoutFormulas(cell: string): string {
  return cell.replace(FORMULA_START, "$1'");
}

/**
 * A CSV file for a spreadsheet, in which no text can run as a formula. The first row holds the headings. A column
 * headed `name` is always quoted, other text only where it must be, and null is an empty cell.
 */
export function formatCsv(rows: readonly (readonly (string | number | null)[])[]): string {
  const nameColumn = rows[0]?.indexOf('name');
  const csv = stringify([...rows], {
    record_delimiter: 'windows',
    quoted_match: /[;\t\r\n]/,
    cast: {
      string: (text, { index, records }) => ({
        value: withoutFormulas(text),
        quoted: records > 0 && index === nameColumn,
      }),
    },
  });
  // Without a byte order mark, Excel does not read the file as UTF-8.
  return `\ufeff${csv}`;
}
