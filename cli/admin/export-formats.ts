import type { Entry } from '../../shared/api/types';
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

/** With a byte order mark, without which Excel does not read it as UTF-8. */
function asCsv(entries: readonly Entry[]): string {
  const rows = entries.map(({ rank, name, score, gameId, finishedAt }) => [
    rank,
    asText(name),
    score,
    gameId,
    finishedAt,
  ]);
  return `\ufeff${[['rank', 'name', 'score', 'gameId', 'finishedAt'], ...rows].map((row) => `${row.join(',')}\r\n`).join('')}`;
}

/**
 * A spreadsheet runs a cell that starts like a formula, quoted or not, so such a name gets an apostrophe. One that splits
 * lines at semicolons starts a cell after each, so the same goes there.
 */
function asText(name: string): string {
  return `"${name.replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'").replaceAll('"', '""')}"`;
}
