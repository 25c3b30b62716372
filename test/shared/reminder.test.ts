import { formatReminder } from '../../shared/text/reminder';

const SATURDAY = {
  id: 'k3f9',
  title: 'Play',
  timeZone: 'Europe/Berlin',
  time: '08:30',
  weekdaysOnly: false,
  link: 'https://games.example.org/',
};
const format = (changes = {}) => formatReminder({ ...SATURDAY, ...changes }, new Date('2026-12-26T07:00:00.123Z'));

test("a reminder repeats daily at the player's own time, with an alarm and the link", () => {
  expect(format().split('\r\n')).toEqual(
    expect.arrayContaining([
      'DTSTAMP:20261226T070000Z',
      'DTSTART;TZID=Europe/Berlin:20261226T083000',
      'UID:k3f9@games.example.org',
      'RRULE:FREQ=DAILY',
      'URL:https://games.example.org/',
      'BEGIN:VALARM',
    ]),
  );
});

test('a reminder for weekdays that is made at a weekend starts on Monday', () => {
  expect(format({ weekdaysOnly: true })).toContain(
    'DTSTART;TZID=Europe/Berlin:20261228T083000\r\nDURATION:PT10M\r\nRRULE:FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR\r\n',
  );
});

test('a long link is folded into lines of at most 75 bytes, and unfolds whole', () => {
  const link = `https://games.example.org/${'folder/'.repeat(30)}`;
  const file = format({ link });
  expect(Math.max(...file.split('\r\n').map((line) => Buffer.byteLength(line)))).toBe(75);
  expect(file.replaceAll('\r\n ', '')).toContain(`URL:${link}\r\n`);
});

test.each([
  ['Europe/Berlin', 'DAYLIGHT\r\nDTSTART:20270328T020000\r\nTZOFFSETFROM:+0100\r\nTZOFFSETTO:+0200'],
  ['America/St_Johns', 'STANDARD\r\nDTSTART:20271107T020000\r\nTZOFFSETFROM:-0230\r\nTZOFFSETTO:-0330'],
  ['UTC', 'STANDARD\r\nDTSTART:20261224T000000\r\nTZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000'],
])('the file spells out the clocks of %s', (timeZone, period) => {
  expect(format({ timeZone })).toContain(`BEGIN:${period}\r\n`);
});

test('a title in another language is escaped, and folded by its bytes', () => {
  const file = format({ title: `${'ğ'.repeat(60)}, oyna` });
  expect(Math.max(...file.split('\r\n').map((line) => Buffer.byteLength(line)))).toBeLessThanOrEqual(75);
  expect(file.replaceAll('\r\n ', '')).toContain(`SUMMARY:${'ğ'.repeat(60)}\\, oyna\r\n`);
});
