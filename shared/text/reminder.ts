/** A repeating reminder to play, as an iCalendar file (RFC 5545). */
import { isWeekend } from '../engine/challenge';
import { addDays, DAY_MS, dateIn, mondayOf } from '../engine/days';

export interface Reminder {
  /** Unique to this file. A calendar may refuse an event with the id of one that was deleted. */
  readonly id: string;
  readonly title: string;
  /** The player's own zone, such as Europe/Berlin. Some calendars take a time without a zone for UTC. */
  readonly timeZone: string;
  /** As HH:MM. */
  readonly time: string;
  readonly weekdaysOnly: boolean;
  readonly link: string;
}

export function formatReminder({ id, title, timeZone, time, weekdaysOnly, link }: Reminder, now: Date): string {
  const today = dateIn(timeZone, now);
  // A calendar counts the start as an occurrence even if the rule excludes it, so a weekend start moves to Monday.
  const start = weekdaysOnly && isWeekend(today) ? addDays(mondayOf(today), 7) : today;
  const lines = [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:-//gridgames//reminder//EN',
    ...describeZone(timeZone, now.getTime()),
    'BEGIN:VEVENT',
    `UID:${id}@${new URL(link).hostname}`,
    `DTSTAMP:${formatTime(now.getTime())}Z`,
    `DTSTART;TZID=${timeZone}:${compact(`${start}T${time}:00`)}`,
    'DURATION:PT10M',
    weekdaysOnly ? 'RRULE:FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR' : 'RRULE:FREQ=DAILY',
    `SUMMARY:${escapeText(title)}`,
    // Not every calendar shows the URL property, so the description has the link too.
    `DESCRIPTION:${escapeText(link)}`,
    `URL:${link}`,
    'TRANSP:TRANSPARENT',
    'BEGIN:VALARM',
    'ACTION:DISPLAY',
    `DESCRIPTION:${escapeText(title)}`,
    'TRIGGER:PT0M',
    'END:VALARM',
    'END:VEVENT',
    'END:VCALENDAR',
  ];
  return lines.map((line) => `${fold(line)}\r\n`).join('');
}

const QUARTER_HOUR_MS = 900_000;
const ZONE_YEARS = 5;

/** The format wants a zone's changes of the clocks spelt out. Most calendars know the zone by its name, and skip them. */
function describeZone(timeZone: string, now: number): string[] {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  const offsetAt = (time: number): string => /[+-]\d\d:\d\d/.exec(format.format(time))?.[0] ?? '+00:00';
  const inMs = (offset: string): number => -Date.parse(`1970-01-01T00:00${offset}`);
  function period(start: number, from: string, to: string): string[] {
    const name = inMs(to) > inMs(from) ? 'DAYLIGHT' : 'STANDARD';
    const offsets = [`TZOFFSETFROM:${from}`, `TZOFFSETTO:${to}`].map((line) => line.replace(/:(\d\d)$/, '$1'));
    return [`BEGIN:${name}`, `DTSTART:${formatTime(start + inMs(from))}`, ...offsets, `END:${name}`];
  }

  const first = now - (now % DAY_MS) - 2 * DAY_MS;
  const periods = period(first, offsetAt(first), offsetAt(first));
  for (let day = first; day < now + ZONE_YEARS * 365 * DAY_MS; day += DAY_MS) {
    const [from, to] = [offsetAt(day), offsetAt(day + DAY_MS)];
    if (from === to) continue;
    let change = day;
    while (offsetAt(change) === from) change += QUARTER_HOUR_MS;
    periods.push(...period(change, from, to));
  }
  return ['BEGIN:VTIMEZONE', `TZID:${timeZone}`, ...periods, 'END:VTIMEZONE'];
}

function formatTime(time: number): string {
  return compact(new Date(time).toISOString().slice(0, 19));
}

function compact(dateOrTime: string): string {
  return dateOrTime.replace(/[-:]/g, '');
}

function escapeText(text: string): string {
  return text.replace(/[\\;,]/g, '\\$&');
}

/** A line may have 75 bytes, and continues on a line that starts with a space. A character outside ASCII has up to 4. */
function fold(line: string): string {
  return line.replace(/^[ -~]*$/.test(line) ? /.{74}(?=.)/gu : /.{18}(?=.)/gu, '$&\r\n ');
}
