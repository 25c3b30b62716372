/** What every tool of `admin` shares: its shape, and its ways of printing. */
import type { Context } from '../../lambdas/context';
import type { Outcome, Refusal } from '../../shared/engine/outcome';
import { printable } from '../../shared/text/text';
import { CommandError } from '../command';

export interface ToolFlags {
  readonly format?: string;
  readonly output?: string;
  readonly 'dry-run'?: boolean;
}

export interface ToolContext extends Context {
  readonly flags: ToolFlags;
}

export interface Tool {
  /** As in the help. One in brackets may be left out. */
  readonly operands: readonly string[];
  readonly flags?: readonly (keyof ToolFlags)[];
  /** Gives what to print. */
  run(context: ToolContext, ...operands: string[]): Promise<string>;
}

export function orFail<Value>(outcome: Outcome<Value, Refusal<string>>): Value {
  if (!outcome.ok) throw new CommandError(outcome.refusal.detail);
  return outcome.value;
}

/** Whole, and with nothing in it that a terminal would obey. */
export function shown(text: string): string {
  return printable(text, 300);
}

export function entryCount(count: number): string {
  return `${count} ${count === 1 ? 'entry' : 'entries'}`;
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

/** On standard error: often and in place on a terminal, and seldom in a log. */
export function progress(describe: (done: number) => string): (done: number) => void {
  const onTerminal = process.stderr.isTTY;
  let last = 0;
  return (done) => {
    if (done - last < (onTerminal ? 20 : 1000)) return;
    last = done;
    process.stderr.write(`${describe(done)}…${onTerminal ? '\r' : '\n'}`);
  };
}
