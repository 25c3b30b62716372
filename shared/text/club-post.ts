/** A club's results as text for a chat. The timer's daily post and the page's "Share the table" both come from here. */
import { isWeekend } from '../engine/challenge';
import {
  type ClubRule,
  countResults,
  type DatedPoints,
  FORMER_MEMBER,
  rankRows,
  sumOfPoints,
} from '../engine/club-rule';
import { addDays, mondayOf } from '../engine/days';
import type { Translate } from '../languages/message';

const MEDALS = ['🥇', '🥈', '🥉'];

/** A whole class can tie on 200 points, and Discord takes only 2,000 characters. */
const MOST_NAMES = 5;
const MOST_RISERS = 2;

/** The club's language for a post, and the player's for a text that they share. */
export interface Wording {
  readonly t: Translate;
  readonly locale: string;
}

interface Named {
  readonly id: string;
  readonly name: string;
}

export interface TableLine {
  /** Null for a member who has not played. */
  readonly rank: number | null;
  /** With its tag, if it has one. */
  readonly name: string;
  readonly counted: number;
}

/** What a post is made from: the club's standings over `postPeriod(today)`. */
export interface PostFacts {
  readonly club: { readonly name: string; readonly counts: ClubRule };
  readonly rows: readonly { readonly player: Named; readonly results: readonly DatedPoints[] }[];
  readonly tags: Readonly<Record<string, string>>;
  /** The titles to announce, if any. */
  readonly lastWeek?: {
    readonly winners: readonly Named[];
    readonly counted: number;
    readonly risers: readonly Named[];
  };
  /** A date whose challenges are still open gets no podium. */
  readonly openDates?: readonly string[];
}

/** Today and the seven days before it, which always hold the day that a post reports and all of this week. */
export function postPeriod(today: string): { from: string; to: string } {
  return { from: addDays(today, -7), to: today };
}

/** Last week's titles, the last day's best three, this week's leaders and a link. A part with nobody in it is left out. */
export function dailyPost(wording: Wording, facts: PostFacts, today: string, link: string): string {
  const { t, locale } = wording;
  const { club, rows, tags, lastWeek, openDates } = facts;
  const nameOf = ({ id, name }: Named): string =>
    [name === FORMER_MEMBER ? t('Former member') : name, tags[id]].filter(Boolean).join(' ');
  const listOf = (players: readonly Named[], most: number): string => {
    const names = players.slice(0, most).map((player) => inertName(nameOf(player)));
    if (players.length > most) names.push(t('{count} more', { count: players.length - most }));
    return new Intl.ListFormat(locale).format(names);
  };
  const format = (date: string, parts: Intl.DateTimeFormatOptions): string =>
    new Date(date).toLocaleDateString(locale, { weekday: 'long', ...parts, timeZone: 'UTC' });

  const yesterday = addDays(today, -1);
  const day = club.counts === 'weekdays' && isWeekend(yesterday) ? addDays(mondayOf(yesterday), 4) : yesterday;
  const ofDay = rows.map(({ player, results }) => ({
    name: nameOf(player),
    counted: sumOfPoints(results.filter(({ date }) => date === day && !openDates?.includes(day))),
  }));
  const ofWeek = rows.map(({ player, results }) => {
    const thisWeek = results.filter(({ date }) => date >= mondayOf(today));
    return { name: nameOf(player), counted: countResults(thisWeek, club.counts).counted };
  });
  const { winners = [], risers = [], counted: points = 0 } = lastWeek ?? {};
  const won = { names: listOf(winners, MOST_NAMES), count: winners.length, points };
  const rose = { names: listOf(risers, MOST_RISERS), count: risers.length };
  const parts = [
    titleLine(club.name, format(today, { day: 'numeric', month: 'long' })),
    winners.length > 0 &&
      `🏆 ${t('{count, plural, one {{names} won} other {{names} won}} last week with {points, plural, one {# point} other {# points}}', won)}`,
    risers.length > 0 &&
      `🌟 ${t('{count, plural, one {{names} is the rising star} other {{names} are the rising stars}}', rose)}\n${explainRisingStar(t)}`,
    bestThree(t, day === yesterday ? t('Yesterday') : t('Friday'), ofDay),
    bestThree(t, t('This week'), ofWeek),
    t('Play today’s challenges: {link}', { link }),
  ];
  return parts.filter(Boolean).join('\n\n');
}

export function explainRisingStar(t: Translate): string {
  return t('Apart from the winner, the rising star improved most on their own last four weeks.');
}

/** The message that shows a club's owner that the chat is connected. */
export function greeting({ t, locale }: Wording, clubName: string, hour: number, timeZone: string): string {
  const values = { club: inertName(clubName), time: formatHour(locale, hour), zone: timeZone.replaceAll('_', ' ') };
  return `👋 ${t('{club} will post its results here each day at about {time} ({zone}).', values)}`;
}

export function formatHour(locale: string, hour: number): string {
  return new Date(Date.UTC(2000, 0, 1, hour)).toLocaleTimeString(locale, { timeStyle: 'short', timeZone: 'UTC' });
}

/** A whole table, with one line for each row that is given. */
export function tableText(t: Translate, clubName: string, period: string, rows: readonly TableLine[]): string {
  return [titleLine(clubName, period), ...rows.map((row) => tableLine(t, row))].join('\n');
}

/** The line starts with a symbol, because a name such as "1. FC" or "- a" would start a Markdown list. */
function titleLine(clubName: string, period: string): string {
  return `🧩 ${inertName(clubName)} · ${period}`;
}

function bestThree(t: Translate, heading: string, rows: readonly Omit<TableLine, 'rank'>[]): string {
  const best = rankRows(rows).filter(({ rank, counted }) => rank <= MEDALS.length && counted > 0);
  const lines = best.slice(0, MOST_NAMES).map((row) => tableLine(t, row));
  if (best.length > MOST_NAMES) lines.push(t('and {count} more', { count: best.length - MOST_NAMES }));
  return lines.length > 0 ? [heading, ...lines].join('\n') : '';
}

/** Some languages write a rank as "4.", and a chat that renders Markdown would renumber tied ranks as a list. */
function tableLine(t: Translate, { rank, name, counted }: TableLine): string {
  const place =
    rank && (MEDALS[rank - 1] ?? t('{rank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}', { rank }));
  return `${place ? place.replace('.', ONE_DOT_LEADER) : '–'} ${inertName(name)}: ${counted}`;
}

/** The characters with which some chat starts a mention, an emoji, a tag, an entity, a link or a change of style. */
const MARKUP = /[@#<>*_~`|[\]\\:${]|&(?=\S)/g;
const TO_FULL_WIDTH = 0xfee0;
/** A full stop inside a word, in any of the forms that a host name may have. Chats turn such a word into a link. */
const DOT_IN_WORD = /(?<=\S)[.。．｡](?=\S)/gu;
const ONE_DOT_LEADER = '\u2024';
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * A name that reads the same but does nothing in any chat. Each service has its own escapes, Google Chat has none, and
 * shared text can be pasted anywhere, so markup characters are swapped for look-alikes and not escaped.
 */
export function inertName(name: string): string {
  const inert = name
    .replace(MARKUP, (character) => String.fromCharCode(character.charCodeAt(0) + TO_FULL_WIDTH))
    .replace(DOT_IN_WORD, ONE_DOT_LEADER);
  // These marks do what <bdi> does in a page. Without them, such a name would swap the rank and the points of its line.
  return RIGHT_TO_LEFT.test(inert) ? `\u2068${inert}\u2069` : inert;
}
