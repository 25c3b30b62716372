import { meReceived } from '../../web/state/player';
import { NEW_PROFILE } from '../../web/state/state';
import { streakOf } from '../../web/state/streak';

const newcomer = { player: { id: 'p' }, profile: NEW_PROFILE };
const tried = (dates, lenientStreak = dates.length) =>
  meReceived({ player: { id: 'p' }, lenientStreak, results: dates.map((date) => ({ date })) });

test.each([
  ['over a gap of two days', '2026-12-26T12:00Z', 90],
  ['while the third day missed is open', '2026-12-27T00:30Z', 90],
  ['but not once it has closed', '2026-12-27T01:00Z', 0],
])('without a connection the server’s streak carries on %s', (_, at, length) => {
  expect(streakOf(tried(['2026-12-23', '2026-12-22'], 90)(newcomer), Date.parse(at))).toBe(length);
});

test.each([[['2026-12-23']], [[]]])('a result that the site’s owner has removed leaves the streak: %j', (left) => {
  const state = tried(left)(tried(['2026-12-23', '2026-12-24'])(newcomer));
  expect(streakOf(state, Date.parse('2026-12-24T12:00Z'))).toBe(left.length);
});
