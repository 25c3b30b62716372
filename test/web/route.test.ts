import fc from 'fast-check';
import { pageLinkFor } from '../../shared/site';
import { formatWait } from '../../web/language';
import { describeAddress, parseAddress, specOf } from '../../web/links/address';
import { findAddressFlaw } from '../../web/links/flaws';
import { linkTo, playLink } from '../../web/links/links';
import { newSeed, seemsCutShort } from '../../web/links/seeds';
import { findScreen } from '../../web/screens/list';

const formatRoute = ({ link, ...parameters }) => linkTo(link, parameters);

function parseRoute(hash) {
  const found = findScreen(hash);
  return found && { link: found.screen.link, ...found.parameters };
}

test('every route comes back from its link, as a browser hands it over', () => {
  const kind = fc.constantFrom('pg', 'jewels');
  const text = fc.string({ unit: 'grapheme', minLength: 1 });
  const options = fc.record({ jewels: text, rows: text, moveLimit: fc.constant('0') }, { requiredKeys: [] });
  const address = fc.oneof(
    fc.record({ kind, options, source: fc.constant('classic') }),
    fc.record({ kind, options, source: fc.constantFrom('daily', 'seed'), value: text }),
    fc.record({ kind, options: fc.constant({}), source: fc.constant('puzzle'), value: text }),
  );
  const route = fc.oneof(
    fc.constant({ link: '' }),
    fc.record({ kind, link: fc.constantFrom(':kind/random', ':kind/own', ':kind/past') }),
    fc.record({ address, link: fc.constantFrom(':address', 'scores/:address') }),
    fc.record({ address, link: fc.constant('replay/:game/:address'), game: fc.constantFrom('best', 'a-B_9') }),
  );
  fc.assert(
    fc.property(route, (given) => {
      expect(parseRoute(new URL(formatRoute(given), 'http://localhost').hash)).toEqual(given);
    }),
  );
});

test.each([
  '#/pg',
  '#/pg/seed',
  '#/pg/classic/x',
  '#/pg/seed/%E0%A4%A',
  '#/scores/',
  '#/scores/pg/own',
  '#/replay/best/',
])('%s leads nowhere', (hash) => expect(parseRoute(hash)).toBeUndefined());

test.each([
  ['pg/classic?moveLimit=0&utm_source=chat', { kind: 'pg', moveLimit: 0 }, 'Classic board, limit 0'],
  ['pg/daily/2026-12-25', { kind: 'pg', daily: '2026-12-25' }, '25 Dec 2026'],
  ['pg/puzzle/ab12?moveLimit=3', { kind: 'pg', puzzle: 'ab12' }, 'Custom board'],
  ['pg/daily/2026-02-30', { kind: 'pg', daily: '2026-02-30' }, 'Daily puzzle'],
  ['pg/daily/0024-12-01', { kind: 'pg', daily: '0024-12-01' }, '0024-12-01'],
  [
    'pg/seed/a?rows=5.0&cols=6&moveLimit=12',
    { kind: 'pg', seed: 'a', rows: 5, cols: 6, moveLimit: 12 },
    'Random board, 5 × 6, limit 12',
  ],
  ['pg/daily/soon', { kind: 'pg', daily: 'soon' }, 'Daily puzzle'],
  [
    'jewels/seed/7?jewels=D%2B&rows=5&cols=6',
    { kind: 'jewels', seed: '7', jewels: 'D+', rows: 5, cols: 6 },
    'Random board, 5 × 6',
  ],
])('%s asks for %j', (text, spec, words) => {
  expect(specOf(parseAddress(text))).toEqual(spec);
  expect(describeAddress(parseAddress(text))).toBe(words);
});

describe('a link that has been through a chat', () => {
  const random = '#/jewels/seed/k3f9a1bc?jewels=DSTW%2F-%2B%5C%7C&rows=10&cols=10';
  const links = [
    '#/',
    '#/pg/classic',
    '#/pg/own',
    '#/jewels/daily/2026-12-20',
    '#/challenge/pg/2026-12-20',
    '#/scores/pg/puzzle/ab12',
    '#/replay/best/pg/seed/k3f9a1bc?moveLimit=12',
    random,
  ];
  test.each(['/', '.', '/.', ').', ',', '!', ' ', '…', '”', '?utm_source=x', '&fbclid=a.b', '/?utm_source=x.', '#x'])(
    'leads to the same place with %j at its end',
    (end) => {
      for (const link of links) {
        expect(parseRoute(link)).toBeDefined();
        expect(parseRoute(new URL(`${link}${end}#`, 'http://localhost').hash.slice(0, -1))).toEqual(parseRoute(link));
      }
    },
  );

  test.each(['。', '）。', '」', '，', '！', '»', '\u200b', '؟', '।', '`'])(
    'leads to the same place before %j',
    (end) => {
      for (const link of [...links, '#/join/a-1/B_2']) {
        expect(parseRoute(new URL(link + end, 'http://localhost').hash)).toEqual(parseRoute(link));
      }
    },
  );

  test('is still an invite when the next words follow without a space', () => {
    const { hash } = new URL('#/join/a-1/B_2。请加入', 'http://localhost');
    expect(parseRoute(hash)).toEqual({ link: 'join/:id/:invite', id: 'a-1', invite: 'B_2' });
  });

  test('leads to the same place when all of it was encoded', () => {
    for (const link of [...links, '#/join/a-1/B_2']) {
      const redirected = pageLinkFor(`/${encodeURIComponent(link)}`, '').slice(1);
      expect(parseRoute(redirected)).toEqual(parseRoute(link));
      expect(parseRoute(`#${encodeURIComponent(link.slice(1))}`)).toEqual(parseRoute(link));
    }
  });

  test('gives the same board once decoded, or escaped as HTML', () => {
    expect(parseRoute(decodeURIComponent(random))).toEqual(parseRoute(random));
    expect(parseRoute(random.replaceAll('&', '&amp;'))).toEqual(parseRoute(random));
  });

  test('keeps the marks that are part of a seed or a choice of jewels', () => {
    expect(parseRoute('#/pg/seed/hello!').address.value).toBe('hello!');
    expect(parseRoute('#/pg/seed/hello/').address.value).toBe('hello');
    expect(parseRoute('#/pg/seed/R&D#1').address.value).toBe('R&D#1');
    expect(parseRoute('#/jewels/seed/a?jewels=D/').address.options).toEqual({ jewels: 'D/' });
  });

  test('is known to be cut short, wherever the cut is', () => {
    const { address: released } = parseRoute(random);
    expect(seemsCutShort(released)).toBe(false);
    expect(seemsCutShort(parseRoute(random.slice(0, -10)).address)).toBe(false);
    expect(seemsCutShort(parseRoute('#/pg/seed/birthday').address)).toBe(false);

    jest.spyOn(Math, 'random').mockReturnValueOnce(0.123456789);
    const link = playLink({ ...released, value: newSeed(released) });
    expect(seemsCutShort(parseRoute(link).address)).toBe(false);
    for (let end = '#/jewels/seed/r-'.length; end < link.length; end++) {
      expect(seemsCutShort(parseRoute(link.slice(0, end)).address)).toBe(true);
    }
  });
});

test.each([
  ['pg/daily/2026-02-30', 'There is no such day as “2026-02-30”.'],
  ['pg/daily/2026-12-2', 'There is no such day as “2026-12-2”.'],
  ['pg/daily/2026-12-20?moveLimit=3', 'This board cannot be changed.'],
  ['pg/classic?rows=5', 'This board cannot be changed.'],
  ['pg/classic?moveLimit=1001', 'On a board of this size the move limit is from 0 to 1000.'],
  ['pg/seed/a?rows=5&moveLimit=17', 'On a board of this size the move limit is from 0 to 16.'],
  ['pg/seed/a?rows=7', 'A P*G board has 4 to 6 rows.'],
  ['pg/seed/a?jewels=D', '“D” is not a choice in P*G.'],
  ['jewels/seed/a?rows=10&cols=', 'A Jewels board has 1 to 100 columns.'],
  ['jewels/seed/a?rows=2.5', 'A Jewels board has 1 to 100 rows.'],
  ['jewels/seed/a?jewels=DS%2', '“DS%2” is not a choice in Jewels.'],
  ['jewels/classic?moveLimit=3', 'Jewels has no move limit.'],
  ['jewels/seed/a?rows=10.0&cols=100&jewels=ds', undefined],
  ['pg/seed/a?rows=6&cols=6&moveLimit=16', undefined],
  ['pg/daily/0024-12-01', undefined],
])('what is wrong with %s: %s', (text, words) => expect(findAddressFlaw(parseAddress(text))).toBe(words));

test.each([
  ['00:00:00', '24 h 0 min'],
  ['20:47:30', '3 h 13 min'],
  ['23:59:59', '1 min'],
])('at %s the next puzzle is %s away', (time, words) => {
  expect(formatWait(86_400_000 - (Date.parse(`2026-12-25T${time}Z`) % 86_400_000))).toBe(
    words.replaceAll(' ', '\u00a0'),
  );
});
