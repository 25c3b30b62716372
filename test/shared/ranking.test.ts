import { rankOf } from '../../shared/engine/ranking';
import { parseName } from '../../shared/text/name';
import { standingOf } from '../../shared/text/standing';

const named = (name, score) => ({ name, score });

test.each([
  [
    5,
    15,
    named('KILROY', 95),
    named('ELVIS', 65),
    'Your rank is 5/15, your score is 20 points higher than ELVIS and 10 points lower than KILROY',
  ],
  [1, 2, null, named('Ann', 84), 'Your rank is 1/2, your score is 1 point higher than Ann'],
  [2, 2, named('Ann', 170), null, 'Your rank is 2/2, your score is 85 points lower than Ann'],
  [1, 1, null, null, 'Your rank is 1/1'],
])('the sentence for rank %i of %i', (rank, total, higher, lower, message) => {
  expect(standingOf(named('Me', 85), { rank, total }, higher, lower).message).toBe(message);
});

test('a rank is 1 + the strictly higher scores, in any order', () => {
  const histogram = [10, 0, 40, 30, 20].map((score) => ({ score, count: 2 }));
  expect(rankOf(histogram, 20)).toEqual({ rank: 5, total: 10, higher: 30, lower: 10 });
  expect(rankOf(histogram, 40)).toMatchObject({ rank: 1, higher: null });
  expect(rankOf(histogram, 10).lower).toBe(0);
});

test.each([
  ['  Ann Lee\u00a0', 'Ann Lee'],
  ['Zoe\u0308', 'Zoë'],
  ['😀'.repeat(32), '😀'.repeat(32)],
  ['e\u0301'.repeat(32), 'é'.repeat(32)],
  ['علی\u200cرضا', 'علی\u200cرضا'],
  ['<b>=1+1', '<b>=1+1'],
])('the name %j is kept as %j', (typed, name) => expect(parseName(typed).value).toBe(name));

test.each([
  '',
  ' \t',
  'a'.repeat(33),
  'a\nb',
  'a\tb',
  'a\u0085b',
  'a\u2028b',
  '\u202eabc',
  '\u200b',
  '\u3164',
  'a\ud800',
])('the name %j is refused', (typed) => expect(parseName(typed).ok).toBe(false));
