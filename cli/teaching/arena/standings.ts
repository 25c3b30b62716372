/** The arena's results as a table, as a CSV and as JSON. */

import { formatCsv } from '../../../shared/text/csv';
import { printable } from '../../../shared/text/text';
import { shown } from '../../command';
import { formatColumns } from '../../terminal/columns';
import { errorInOneLine } from '../marking/report';
import type { ArenaBoard } from './boards';
import type { Bot } from './games';
import { canTellApart, estimate } from './statistics';

interface Standing {
  readonly name: string;
  readonly percents: readonly number[];
  readonly mean: number;
  /** The 95% interval. A single board gives none. */
  readonly interval?: readonly [number, number];
  /** Missing for the two yardsticks, par and greedy. */
  readonly bot?: Bot;
}

function standingOf(boards: readonly ArenaBoard[], player: Bot | 'par' | 'greedy'): Standing {
  const percents = boards.map((board, index) => {
    const score = typeof player === 'string' ? board[player] : (player.games[index]?.score ?? 0);
    // On a board where nothing can be scored, everyone has reached par.
    return board.par === 0 ? 100 : (100 * score) / board.par;
  });
  const { mean, margin } = estimate(percents);
  const interval = margin === Infinity ? undefined : ([Math.max(0, mean - margin), mean + margin] as const);
  const who = typeof player === 'string' ? { name: player } : { name: player.name, bot: player };
  return { ...who, percents, mean, interval };
}

function bestFirst(boards: readonly ArenaBoard[], players: readonly (Bot | 'par' | 'greedy')[]): Standing[] {
  return players.map((player) => standingOf(boards, player)).sort((a, b) => b.mean - a.mean);
}

/** The name of the next in the order, if these boards cannot tell the two apart. */
function tiedWithNext(standings: readonly Standing[], index: number): string | undefined {
  const [standing, next] = standings.slice(index);
  return standing && next && !canTellApart(standing.percents, next.percents) ? next.name : undefined;
}

export function formatTable(boards: readonly ArenaBoard[], bots: readonly Bot[]): string {
  const standings = bestFirst(boards, [...bots, 'par', 'greedy']);
  const figure = (percent: number): string => percent.toFixed(1).padStart(5);
  const rows = standings.map(({ name, mean, interval, bot }) => [
    `  ${figure(mean)}`,
    interval?.map(figure).join(' to ') ?? '',
    (bot ? String(countFaults(bot)) : '').padStart(6),
    name,
  ]);
  const ties = standings.flatMap(({ name }, index) => {
    const next = tiedWithNext(standings, index);
    return next === undefined ? [] : `${shown(name)} and ${shown(next)} cannot be told apart on these boards.\n`;
  });
  const faults = standings.flatMap(({ name, bot }) =>
    bot && countFaults(bot) > 0 ? `${shown(name)}: ${firstFault(bot)}\n` : [],
  );
  const table = formatColumns(['Percent', '95% interval', 'Faults', 'Bot'], rows);
  return [table, ties.join(''), faults.join('')].filter(Boolean).join('\n');
}

export function formatStandingsCsv(boards: readonly ArenaBoard[], bots: readonly Bot[]): string {
  const standings = bestFirst(boards, bots);
  const figure = (percent: number): number => Number(percent.toFixed(1));
  const rows = standings.map(({ name, mean, interval, bot }, index) => [
    printable(name, name.length),
    figure(mean),
    ...(interval?.map(figure) ?? [null, null]),
    1 + standings.filter((other) => other.mean > mean).length,
    shown(tiedWithNext(standings, index) ?? ''),
    bot ? countFaults(bot) : 0,
    bot ? firstFault(bot) : '',
  ]);
  return formatCsv([
    ['student', 'percent', 'low', 'high', 'rank', 'not told apart from', 'faults', 'first fault'],
    ...rows,
  ]);
}

export function formatJson(boards: readonly ArenaBoard[], bots: readonly Bot[]): string {
  const results = {
    boards: boards.map(({ board, moveLimit, par }) => ({ board, moveLimit, par })),
    bots: bots.map((bot) => ({ name: bot.name, percent: standingOf(boards, bot).mean, games: bot.games })),
  };
  return `${JSON.stringify(results)}\n`;
}

function countFaults({ games }: Bot): number {
  return games.filter(({ fault }) => fault).length;
}

function firstFault({ games, error }: Bot): string {
  if (error) return errorInOneLine(error);
  const index = games.findIndex(({ fault }) => fault);
  return index < 0 ? '' : `Board ${index + 1}: ${games[index]?.fault}`;
}
