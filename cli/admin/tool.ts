/** What every tool of `admin` shares: its type, and its ways of printing. */
import type { Context } from '../../lambdas/features/context';
import type { Outcome, Refusal } from '../../shared/engine/outcome';
import { CommandError } from '../command';

export interface ToolFlags {
  readonly format?: string;
  readonly output?: string;
  readonly 'dry-run'?: boolean;
  readonly remove?: boolean;
  readonly 'site-owner'?: boolean;
}

export interface ToolContext extends Context {
  readonly flags: ToolFlags;
}

/** Returns what to print. */
export type RunTool = (context: ToolContext, ...operands: string[]) => Promise<string>;

export type Tool = {
  /** Written as in the help, where an operand in brackets may be left out. */
  readonly operands: readonly string[];
  readonly flags?: readonly (keyof ToolFlags)[];
  readonly purpose?: 'restore';
  /** Replaces the tool where the data is a folder, which is then not opened for it. */
  onFolder?(folder: string, ...operands: string[]): Promise<string>;
} & (
  | { readonly run: RunTool }
  /** For a tool that has something to check before the data is opened. */
  | { prepare(...operands: string[]): Promise<RunTool> }
);

export function orFail<Value>(outcome: Outcome<Value, Refusal<string>>): Value {
  if (!outcome.ok) throw new CommandError(outcome.refusal.detail);
  return outcome.value;
}

export function entryCount(count: number): string {
  return `${count} ${count === 1 ? 'entry' : 'entries'}`;
}

/** Reports progress on standard error: often and on one line for a terminal, and seldom for a log. */
export function progress(describe: (done: number) => string): (done: number) => void {
  const onTerminal = process.stderr.isTTY;
  let last = 0;
  return (done) => {
    if (done - last < (onTerminal ? 20 : 1000)) return;
    last = done;
    process.stderr.write(`${describe(done)}…${onTerminal ? '\r' : '\n'}`);
  };
}
