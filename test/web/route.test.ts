import fc from 'fast-check';
import { untilNextDay } from '../../web/days';
import { describeAddress, linkTo, parseAddress, specOf } from '../../web/links';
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

test.each([
  ['00:00:00', '24 h 0 min'],
  ['20:47:30', '3 h 13 min'],
  ['23:59:59', '1 min'],
])('at %s the next puzzle is %s away', (time, words) => {
  expect(untilNextDay(Date.parse(`2026-12-25T${time}Z`))).toBe(words);
});
