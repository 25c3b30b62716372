/** The tools for leaderboards and their entries. */
import { writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import type { Context } from '../../lambdas/features/context';
import { withNames } from '../../lambdas/features/leaderboards/counting';
import { isClosed } from '../../lambdas/features/seal';
import { allEntries, entriesOf } from '../../lambdas/store/bulk/upkeep';
import type { StoredChallenge } from '../../lambdas/store/challenges';
import type { StoredEntry } from '../../lambdas/store/entries';
import { challengeLeaderboardId, challengeOf, rankKey } from '../../lambdas/store/keys';
import { addDays, utcDateOf } from '../../shared/engine/days';
import { counted, printable } from '../../shared/text/text';
import { CommandError, explained, shown, usageError } from '../command';
import { formatColumns } from '../terminal/columns';
import { repairClubs } from './clubs';
import { allEntriesOf, forEach, recount, removeEntry, renameEntry } from './entries';
import { EXPORT_FORMATS } from './export-formats';
import { findLeaderboard, puzzleNames, readDate } from './leaderboard-names';
import { deletePuzzle, gamesOf, MOST_PRUNED_ENTRIES, planPruning, prune } from './pruning';
import { entryCount, orFail, progress, type ToolContext } from './tool';

interface Summary {
  readonly count: number;
  /** The earliest entry with the top score, and how many have that score. */
  readonly leader: StoredEntry;
  readonly leading: number;
  /** When the leaderboard's earliest entry was made, in ms since 1970. */
  readonly since: number;
}

export async function listPuzzles(context: Context): Promise<string> {
  const summaries = await summarise(context);
  const puzzles = [...summaries].filter(([id]) => !challengeOf(id)).sort((a, b) => b[1].count - a[1].count);
  const earliest = puzzles.reduce((least, [, { since }]) => Math.min(least, since), context.now().getTime());
  const names = puzzleNames(context, utcDateOf(earliest), await challengesIn(context, summaries));
  const rows: (string | number)[][] = [];
  for (const [id, { count, since }] of puzzles) {
    const { kind = '', board = [], moveLimit = null } = (await context.store.puzzles.get(id)) ?? {};
    const firstRow = printable(board[0] ?? '', 20) + (moveLimit === null ? '' : ` (limit ${moveLimit})`);
    rows.push([id, count, kind, firstRow, names.get(id) ?? `first played ${utcDateOf(since)}`]);
  }
  return formatColumns(['PUZZLE', 'ENTRIES', 'KIND', 'FIRST ROW', 'KNOWN AS'], rows);
}

export async function listChallenges(context: Context): Promise<string> {
  const summaries = await summarise(context);
  const leaders = [...summaries.values()].map(({ leader }) => leader);
  const names = await context.store.players.namesOf(
    leaders.flatMap((entry) => (entry.mode === 'try' ? entry.playerId : [])),
  );
  const rows = (await challengesIn(context, summaries)).map((challenge) => {
    const { date, kind, grade, target } = challenge;
    const { count = 0, leader, leading = 0 } = summaries.get(challengeLeaderboardId(kind, date)) ?? {};
    const state = isClosed(challenge, context.now()) ? 'closed' : 'open';
    const tied = leading > 1 ? `, tied with ${leading - 1} more` : '';
    const first = leader?.mode === 'try' ? `${names.get(leader.playerId) ?? ''} (${leader.score})${tied}` : '-';
    return [date, kind, grade, target, state, count, first];
  });
  return formatColumns(['DATE', 'KIND', 'GRADE', 'TARGET', 'STATE', 'ENTRIES', 'LEADER'], rows);
}

export async function exportLeaderboard(context: ToolContext, ...words: string[]): Promise<string> {
  const { store, flags } = context;
  const { output } = flags;
  const byExtension = extname(output ?? '')
    .slice(1)
    .toLowerCase();
  const format = EXPORT_FORMATS.get(flags.format ?? (byExtension || 'txt'));
  if (!format)
    throw usageError(`Give a --format, or a file's extension, from ${[...EXPORT_FORMATS.keys()].join(', ')}`);
  const id = await findLeaderboard(context, words);
  const entries = await withNames(store, await allEntriesOf(store, id), 'namesOf');
  const histogram = await store.tally.histogram(id);
  const text = format({ isChallenge: challengeOf(id) !== undefined, entries, histogram });
  if (output === undefined) return text;
  // An existing file is never overwritten, since it may be a leaderboard.txt with scores of its own.
  explained(`write ${shown(output)}`, () => writeFileSync(output, text, { flag: 'wx' }));
  return `Wrote ${entryCount(entries.length)} to ${output}\n`;
}

export async function rename(context: Context, gameId: string, name: string): Promise<string> {
  await refusePlayerId(context, 'rename', gameId);
  return `Renamed to ${shown(orFail(await renameEntry(context.store, gameId, name)))}\n`;
}

export async function remove(context: Context, gameId: string): Promise<string> {
  await refusePlayerId(context, 'remove', gameId);
  const entry = orFail(await removeEntry(context.store, gameId));
  const [{ name, score, leaderboardId } = entry] = await withNames(context.store, [entry], 'namesOf');
  const challenge = challengeOf(leaderboardId);
  const from = challenge ? `the ${challenge.kind} challenge of ${challenge.date}` : `puzzle ${leaderboardId}`;
  return `Removed ${shown(name)} (${score}) from ${from}\n`;
}

export async function recountEntries(context: Context, ...words: string[]): Promise<string> {
  const { database, store } = context;
  const id = words.length === 0 ? undefined : await findLeaderboard(context, words);
  const batches = id ? entriesOf(store, id) : allEntries(database);
  const onProgress = progress((checked) => `${entryCount(checked)} checked`);
  const { checked, raised } = await recount(store, batches, onProgress);
  if (!id || challengeOf(id)) await repairClubs(context);
  return `Checked ${entryCount(checked)}. Counts mended: ${raised}\n`;
}

export async function deletePuzzleNamed(context: ToolContext, ...words: string[]): Promise<string> {
  const id = await findLeaderboard(context, words);
  if (challengeOf(id)) throw new CommandError('A challenge cannot be deleted. To take a try off it, use remove');
  const games = await gamesOf(context, id);
  const what = `puzzle ${id} with ${describe(games)}`;
  if (context.flags['dry-run']) return `Would delete ${what}\n`;
  orFail(await deletePuzzle(context, id, games, gamesDeleted()));
  return `Deleted ${what}\n`;
}

export async function pruneBefore(context: ToolContext, typed: string): Promise<string> {
  const before = readDate(typed);
  // Tomorrow in UTC is today somewhere. A later date is more likely a slip than a wish to delete everything.
  if (before > addDays(utcDateOf(context.now()), 1)) throw usageError(`${before} is in the future`);
  const plan = await planPruning(context, before);
  const isDry = context.flags['dry-run'];
  if (!isDry) await prune(context, plan, gamesDeleted());
  const kept = plan.crowdedIds.map(
    (id) =>
      `The entries of puzzle ${id} stay: at most ${MOST_PRUNED_ENTRIES} can be taken off one leaderboard. delete-puzzle deletes it whole\n`,
  );
  const puzzles = `${counted(plan.puzzleIds.length, 'puzzle')} with no other game`;
  return `${isDry ? 'Would delete' : 'Deleted'} ${describe(plan.games)} from before ${before}, and ${puzzles}\n${kept.join('')}`;
}

function describe(games: readonly { entry?: StoredEntry }[]): string {
  return `${counted(games.length, 'game')} (${entryCount(games.filter(({ entry }) => entry).length)})`;
}

function gamesDeleted(): (done: number) => void {
  return progress((done) => `${counted(done, 'game')} deleted`);
}

/** A player's id looks like a game's, so an owner can easily give the wrong one. */
async function refusePlayerId({ store }: Context, tool: string, id: string): Promise<void> {
  if (await store.players.get(id)) throw new CommandError(`That is a player's id. Use ${tool}-player`);
}

/** Returns a summary of each leaderboard, by its id. */
async function summarise({ database }: Context): Promise<Map<string, Summary>> {
  const summaries = new Map<string, Summary>();
  for await (const batch of allEntries(database)) {
    for (const entry of batch) {
      const { count = 0, leader = entry, leading = 0, since = Infinity } = summaries.get(entry.leaderboardId) ?? {};
      summaries.set(entry.leaderboardId, {
        count: count + 1,
        leader: rankKey(entry) < rankKey(leader) ? entry : leader,
        leading: entry.score > leader.score ? 1 : leading + Number(entry.score === leader.score),
        since: Math.min(since, Date.parse(entry.finishedAt)),
      });
    }
  }
  return summaries;
}

/** Returns the challenges of every day on which a try was counted, the latest first. */
async function challengesIn({ store }: Context, summaries: Map<string, Summary>): Promise<StoredChallenge[]> {
  const dates = new Set([...summaries.keys()].flatMap((id) => challengeOf(id)?.date ?? []));
  const challenges: StoredChallenge[] = [];
  await forEach([...dates], async (date) => challenges.push(...(await store.challenges.ofDay(date))));
  return challenges.sort((a, b) => b.date.localeCompare(a.date) || a.kind.localeCompare(b.kind));
}
