import { writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { Result, Store } from '../../lambdas/context';
import type { Database } from '../../lambdas/table/database';
import { makePuzzle } from '../../shared/engine/puzzle';
import { KINDS } from '../../shared/kinds/list';
import { printable } from '../../shared/text/text';
import { CommandError, causeOf, printablePath, usageError } from '../command';
import { allEntries } from '../database/upkeep';
import { entriesOf, type Recount, recount, removeEntry, renameEntry, wholeLeaderboard } from './entries';
import { EXPORT_FORMATS } from './export-formats';

export interface ToolContext {
  readonly database: Database;
  readonly store: Store;
  readonly flags: { readonly format?: string; readonly output?: string };
}

export interface Tool {
  /** As in the help. One in brackets may be left out. */
  readonly operands: readonly string[];
  /** Gives what to print. */
  run(context: ToolContext, ...operands: string[]): Promise<string>;
}

export const TOOLS = new Map<string, Tool>([
  ['puzzles', { operands: [], run: listPuzzles }],
  ['export', { operands: ['PUZZLE'], run: exportLeaderboard }],
  ['rename', { operands: ['GAME', 'NAME'], run: rename }],
  ['remove', { operands: ['GAME'], run: remove }],
  ['recount', { operands: ['[PUZZLE]'], run: recountEntries }],
]);

async function listPuzzles({ database, store }: ToolContext): Promise<string> {
  const counts = new Map<string, number>();
  for await (const batch of allEntries(database)) {
    for (const { leaderboardId: puzzleId } of batch) counts.set(puzzleId, (counts.get(puzzleId) ?? 0) + 1);
  }
  let listing = `${'PUZZLE'.padEnd(24)}  ENTRIES  KIND    FIRST ROW\n`;
  for (const [id, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    const { kind = '', board = [], moveLimit = null } = (await store.puzzles.get(id)) ?? {};
    const limit = moveLimit === null ? '' : ` (limit ${moveLimit})`;
    listing += `${id}  ${String(count).padStart(7)}  ${kind.padEnd(6)}  ${printable(board[0] ?? '', 20)}${limit}\n`;
  }
  return listing;
}

async function exportLeaderboard({ store, flags }: ToolContext, puzzle: string): Promise<string> {
  const { output } = flags;
  const byExtension = extname(output ?? '')
    .slice(1)
    .toLowerCase();
  const format = EXPORT_FORMATS.get(flags.format ?? (byExtension || 'txt'));
  if (!format)
    throw usageError(`Give a --format, or a file's extension, from ${[...EXPORT_FORMATS.keys()].join(', ')}`);
  const entries = await wholeLeaderboard(store, await findPuzzle(store, puzzle));
  if (output === undefined) return format(entries);
  try {
    // Never over a file that is there: it may be a leaderboard.txt with scores of its own.
    writeFileSync(output, format(entries), { flag: 'wx' });
  } catch (error) {
    throw new CommandError(`Cannot write ${printablePath(output)}: ${causeOf(error)}`);
  }
  return `Wrote ${entryCount(entries.length)} to ${output}\n`;
}

async function rename({ store }: ToolContext, gameId: string, name: string): Promise<string> {
  return `Renamed to ${orFail(await renameEntry(store, gameId, name))}\n`;
}

async function remove({ store }: ToolContext, gameId: string): Promise<string> {
  const { name, score, leaderboardId: puzzleId } = orFail(await removeEntry(store, gameId));
  return `Removed ${name} (${score}) from puzzle ${puzzleId}\n`;
}

async function recountEntries({ database, store }: ToolContext, puzzle?: string): Promise<string> {
  const batches = puzzle === undefined ? allEntries(database) : entriesOf(store, await findPuzzle(store, puzzle));
  const onTerminal = process.stderr.isTTY;
  let shown = 0;
  const showProgress = ({ checked }: Recount): void => {
    if (checked - shown < (onTerminal ? 20 : 1000)) return;
    shown = checked;
    process.stderr.write(`${entryCount(checked)} checked…${onTerminal ? '\r' : '\n'}`);
  };
  const { checked, raised } = await recount(store, batches, showProgress);
  return `Checked ${entryCount(checked)}. Counts mended: ${raised}\n`;
}

/** A puzzle's id, or a kind's name for its classic puzzle. */
async function findPuzzle(store: Store, given: string): Promise<string> {
  const kind = KINDS.find(({ name }) => name === given);
  if (kind) return orFail(makePuzzle(kind, { kind: given }, new Date())).id;
  if (await store.puzzles.get(given)) return given;
  throw new CommandError(`There is no puzzle '${printable(given)}'. List them with: gridgames admin puzzles`);
}

function entryCount(count: number): string {
  return `${count} ${count === 1 ? 'entry' : 'entries'}`;
}

function orFail<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new CommandError(result.refusal.detail);
  return result.value;
}
