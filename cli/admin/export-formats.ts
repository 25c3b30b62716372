import { ranked, rankedTry } from '../../lambdas/features/leaderboards/leaderboards';
import type { StoredEntry } from '../../lambdas/store/entries';
import type { ScoreCount } from '../../shared/engine/ranking';
import { formatCsv } from '../../shared/text/csv';
import { formatEntryLine } from '../../shared/text/leaderboard-text';

export interface Leaderboard {
  readonly isChallenge: boolean;
  /** The entries are in rank order, and a try has its player's name. */
  readonly entries: readonly StoredEntry[];
  readonly histogram: readonly ScoreCount[];
}

export const EXPORT_FORMATS = new Map<string, (leaderboard: Leaderboard) => string>([
  ['txt', asLeaderboardFile],
  ['json', (leaderboard) => `${JSON.stringify(rowsOf(leaderboard), null, 2)}\n`],
  ['csv', asCsv],
]);

/** The lines are in the order played, because leaderboard.txt settles ties by that. */
function asLeaderboardFile({ entries }: Leaderboard): string {
  return entries
    .toSorted((a, b) => Date.parse(a.finishedAt) - Date.parse(b.finishedAt))
    .map((entry) => `${formatEntryLine(entry)}\n`)
    .join('');
}

function asCsv(leaderboard: Leaderboard): string {
  const columns = leaderboard.isChallenge
    ? ['rank', 'name', 'points', 'score', 'takebacks', 'playerId', 'gameId']
    : ['rank', 'name', 'score', 'gameId', 'finishedAt'];
  return formatCsv([columns, ...rowsOf(leaderboard).map((row) => columns.map((column) => row[column] ?? null))]);
}

/** Returns the entries in the form in which the API gives them. */
function rowsOf({ isChallenge, entries, histogram }: Leaderboard): Record<string, string | number>[] {
  return entries.map((entry) => (isChallenge ? rankedTry : ranked)(histogram, entry));
}
