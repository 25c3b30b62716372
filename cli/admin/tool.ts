/** What every tool of `admin` shares: its shape, and its ways of printing. */
import type { Context } from '../../lambdas/context';
import type { Outcome, Refusal } from '../../shared/engine/outcome';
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

export function entryCount(count: number): string {
  return `${count} ${count === 1 ? 'entry' : 'entries'}`;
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
