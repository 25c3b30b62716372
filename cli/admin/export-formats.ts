import type { Entry } from '../../shared/api/types';
import { formatCsv } from '../../shared/text/csv';
import { formatEntryLine } from '../../shared/text/leaderboard-text';

/** Each takes entries in rank order. */
export const EXPORT_FORMATS = new Map<string, (entries: readonly Entry[]) => string>([
  ['txt', asLeaderboardFile],
  ['json', (entries) => `${JSON.stringify(entries, null, 2)}\n`],
  ['csv', asCsv],
]);

/** In the order played, which is how leaderboard.txt settles ties. */
function asLeaderboardFile(entries: readonly Entry[]): string {
  return entries
    .toSorted((a, b) => Date.parse(a.finishedAt) - Date.parse(b.finishedAt))
    .map((entry) => `${formatEntryLine(entry)}\n`)
    .join('');
}

function asCsv(entries: readonly Entry[]): string {
  const columns = ['rank', 'name', 'score', 'gameId', 'finishedAt'] as const;
  return formatCsv([columns, ...entries.map((entry) => columns.map((column) => entry[column]))]);
}
