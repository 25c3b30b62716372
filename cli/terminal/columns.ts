/** Tables for a terminal. */
import { printable } from '../../shared/text/text';

/** Whole, and with nothing in it that a terminal would obey. */
export function shown(text: string): string {
  return printable(text, 300);
}

/** Numbers line up on the right. Names belong in the last columns, since their width on the screen is not known. */
export function formatColumns(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const lines = [headings, ...rows].map((row) => row.map((cell) => shown(String(cell))));
  const widths = headings.map((_, column) =>
    lines.reduce((most, line) => Math.max(most, line[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    typeof rows[0]?.[column] === 'number' ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return lines.map((line) => `${line.map(pad).join('  ').trimEnd()}\n`).join('');
}
