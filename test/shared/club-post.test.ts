import fc from 'fast-check';
import { LANGUAGE_CODES } from '../../shared/languages/list';
import { translatorFor } from '../../shared/languages/translator';
import { dailyPost, greeting, inertName, tableText } from '../../shared/text/club-post';

let english;
beforeAll(async () => {
  english = { t: await translatorFor('en'), locale: 'en-GB' };
});

const LINK = 'https://games.example.org/';
const club = { name: 'Office', counts: 'best-5' };
const member = (name, pointsByDay) => ({
  player: { name },
  results: Object.entries(pointsByDay).map(([day, points]) => ({ date: `2026-12-${day}`, points })),
});

test("a post has yesterday's best three, this week's leaders and the link", () => {
  const rows = [
    member('Ann', { 20: 200, 21: 50, 22: 90 }),
    member('Bo', { 21: 100, 22: 90 }),
    member('Cy', { 22: 95 }),
    member('Di', { 22: 10, 23: 200 }),
  ];
  expect(dailyPost(english, { tags: {}, club, rows }, '2026-12-23', LINK)).toBe(
    [
      '🧩 Office · Wednesday 23 December',
      'Yesterday\n🥇 Cy: 95\n🥈 Ann: 90\n🥈 Bo: 90',
      'This week\n🥇 Di: 210\n🥈 Bo: 190\n🥉 Ann: 140',
      `Play today’s challenges: ${LINK}`,
    ].join('\n\n'),
  );
});

test("the week's leaders follow the club's rule", () => {
  const rows = [member('Ann', { 21: 50, 26: 200 })];
  expect(dailyPost(english, { tags: {}, club: { ...club, counts: 'weekdays' }, rows }, '2026-12-27', LINK)).toContain(
    'week\n🥇 Ann: 50',
  );
});

test("Monday's post names last week's winners and rising star, and has no empty week", () => {
  const lastWeek = { winners: [{ name: 'Ann' }, { name: 'Bo' }], counted: 900, risers: [{ name: 'Cy' }] };
  const post = dailyPost(english, { tags: {}, club, rows: [member('Ann', { 20: 200 })], lastWeek }, '2026-12-21', LINK);
  expect(post).toContain('🏆 Ann and Bo won last week with 900 points\n\n🌟 Cy is the rising star\n');
  expect(post).toContain('last four weeks.\n\nYesterday\n🥇 Ann: 200');
  expect(post).not.toContain('This week');
});

test('a day that is still open gets no podium', () => {
  const facts = { club, tags: {}, rows: [member('Ann', { 22: 200 })], openDates: ['2026-12-22', '2026-12-23'] };
  expect(dailyPost(english, facts, '2026-12-23', LINK)).not.toContain('Yesterday');
});

test.each(LANGUAGE_CODES)(
  'in %s, 200 long names that tie fit the 2,000 characters of Discord, and names stay inert',
  async (locale) => {
    const wording = { t: await translatorFor(locale), locale };
    const postWith = (name) => {
      const rows = Array.from({ length: 200 }, () => ({ ...member(name, { 21: 200 }), player: { id: 'a', name } }));
      const players = rows.map(({ player }) => player);
      const lastWeek = { winners: players, counted: 1400, risers: players };
      return dailyPost(wording, { club: { ...club, name }, rows, lastWeek, tags: { a: '#a3f9' } }, '2026-12-22', LINK);
    };
    expect(postWith('𞤀'.repeat(32))).toContain(locale === 'en' ? 'and 195 more won' : '195');
    expect(postWith('𞤀'.repeat(32)).length).toBeLessThan(2000);
    expect(postWith('@all <b>{link}')).not.toMatch(/[@<{#]/);
    expect(greeting(wording, '@all <b>{time}', 9, 'UTC')).toContain('＠all ＜b＞｛time}');
    expect(tableText(wording.t, 'A', 'B', [{ rank: 4, name: 'Ann', counted: 1 }])).not.toMatch(/^\d+[.)]/m);
  },
);

test('no line of a table starts a Markdown list, so ties stay ties', () => {
  const rows = [1, 1, 3, 4, 22].map((rank) => ({ rank, name: 'Ann', counted: 24 }));
  expect(tableText(english.t, '1. FC', 'Today', rows)).toBe(
    '🧩 1. FC · Today\n🥇 Ann: 24\n🥇 Ann: 24\n🥉 Ann: 24\n4th Ann: 24\n22nd Ann: 24',
  );
});

test.each(["Zoë O'Neil-Li", 'Ann & Bo', 'Dr. No', '李明', 'Sam (9B) 🎉'])(
  'the ordinary name %s is unchanged',
  (name) => {
    expect(inertName(name)).toBe(name);
  },
);

test.each([
  ['@everyone', '＠everyone'],
  ['<users/all>', '＜users/all＞'],
  ['[a](http://b.example)', '［a］(http：//b․example)'],
  ['&#64;all', '＆＃64;all'],
  ['a。example', 'a․example'],
  ['{{DATE(x)}}', '｛｛DATE(x)}}'],
  ['שרה', '\u2068שרה\u2069'],
])('%s is only text', (name, inert) => {
  expect(inertName(name)).toBe(inert);
});

test('no name keeps a markup character or a host name', () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 32 }), (name) => {
      expect(inertName(name)).not.toMatch(/[@#<>*_~`|[\]\\:]|\w\.\w|&\w/);
      expect(inertName(name).normalize('NFKC')).toBe(name);
    }),
    { seed: 1 },
  );
});
