/** A club's standings as rows to show, and written out for a chat or a spreadsheet. */

import type { Replies } from '../../../shared/api/routes';
import type { ClubWeek, Player, StandingsRow, Tags } from '../../../shared/api/types';
import { FORMER_MEMBER, rankRows, sumOfPoints } from '../../../shared/engine/club-rule';
import { addDays, daysBetween } from '../../../shared/engine/days';
import { tableText } from '../../../shared/text/club-post';
import { currentLocale, t } from '../../language';

export type Standings = Replies['getStandings'];

export interface Member extends Player {
  /** Set where another member has the same name. */
  readonly tag?: string;
}

export interface TitledWeek extends ClubWeek {
  readonly winners: Member[];
  readonly risers: Member[];
}

/** The screen, the text and the spreadsheet are all made from these. */
export interface Row extends Omit<StandingsRow, 'rank' | 'player'> {
  /** Null for a member who has not played. */
  readonly rank: number | null;
  readonly player: Member;
}

/** The server's ranking. Members who tie are in the order of their names, and those who have not played come last. */
export function rowsOf({ rows, tags }: Pick<Standings, 'rows' | 'tags'>): Row[] {
  return rows
    .map((row) => ({ ...row, rank: hasResults(row) ? row.rank : null, player: withTag(row.player, tags) }))
    .sort(
      (a, b) => b.counted - a.counted || Number(hasResults(b)) - Number(hasResults(a)) || byName(a.player, b.player),
    );
}

/** Ranks one day by its own points, whether or not it counts towards the week. */
export function rowsOfDay({ rows, tags }: Standings, day: string): Row[] {
  const ofDay = rows.map(({ player, results: all }) => {
    const results = all.filter(({ date }) => date === day);
    const points = sumOfPoints(results);
    return { player, results, points, counted: points, countedDates: [day] };
  });
  return rowsOf({ rows: rankRows(ofDay), tags });
}

export function hasResults({ results }: Pick<Row, 'results'>): boolean {
  return results.length > 0;
}

/** Null for a day on which the member did not play. */
export function pointsOn({ results }: Row, day: string): number | null {
  const played = results.filter(({ date }) => date === day);
  return played.length > 0 ? sumOfPoints(played) : null;
}

/** "Pupil 2" comes before "Pupil 100". */
export function byName(a: Member, b: Member): number {
  return nameWithTag(a).localeCompare(nameWithTag(b), currentLocale(), { numeric: true });
}

/** A fixed locale, so that a search finds the same members in every language. */
const SAME_LETTERS = new Intl.Collator('en', { sensitivity: 'base' });

/** Ignores case and accents. Capitals are compared because the Turkish ı and i share one. */
export function matches(member: Member, sought: string): boolean {
  const [name, part] = [nameWithTag(member).toUpperCase(), sought.trim().normalize().toUpperCase()];
  return name.split('').some((_, at) => SAME_LETTERS.compare(name.slice(at, at + part.length), part) === 0);
}

/** A player as the page names them. */
export function withTag({ id, name }: Player, tags: Tags): Member {
  return { id, name: name === FORMER_MEMBER ? t('Former member') : name, tag: tags[id] };
}

export function withTags(week: ClubWeek, tags: Tags): TitledWeek {
  const named = (players: readonly Player[]): Member[] => players.map((player) => withTag(player, tags));
  return { ...week, winners: named(week.winners), risers: named(week.risers) };
}

export function nameWithTag({ name, tag }: Member): string {
  return tag ? `${name} ${tag}` : name;
}

export interface Period {
  readonly from: string;
  readonly to: string;
}

export function weekFrom(monday: string): Period {
  return { from: monday, to: addDays(monday, 6) };
}

export function datesOf({ from, to }: Period): string[] {
  return Array.from({ length: daysBetween(from, to) + 1 }, (_, days) => addDays(from, days));
}

/** "21 – 27 Dec". */
export function describePeriod({ from, to }: Period): string {
  const format = new Intl.DateTimeFormat(currentLocale(), { day: 'numeric', month: 'short', timeZone: 'UTC' });
  return format.formatRange(new Date(from), new Date(to));
}

export function chatText(standings: Standings): string {
  const lines = rowsOf(standings).map((row) => ({ ...row, name: nameWithTag(row.player) }));
  const period = describePeriod(standings);
  return tableText(t, standings.club.name, standings.final ? period : t('{period}, so far', { period }), lines);
}

/** Every member, with a column for each day. `points` is the sum of all days, and `counted` is what the rank follows. */
export function spreadsheetRows(standings: Standings): (string | number | null)[][] {
  const dates = datesOf(standings);
  const cellsOf = (row: Row): (string | number | null)[] => [
    row.rank,
    nameWithTag(row.player),
    ...dates.map((date) => pointsOn(row, date)),
    row.points,
    row.counted,
  ];
  return [['rank', 'name', ...dates, 'points', 'counted'], ...rowsOf(standings).map(cellsOf)];
}
