import fc from 'fast-check';
import { ApiError } from '../../shared/api/client';
import { rankOf, totalOf } from '../../shared/engine/ranking';
import { arrangeEntries, readRanking, standingIn } from '../../web/parts/leaderboard/ranking';
import { barsOf, chatResult, describeOwnScore } from '../../web/parts/leaderboard/results';

test.each([
  [11, { score: 17, optimal: true }, '11 of a possible 17'],
  [11, { score: 17, optimal: false }, '11 of the best known 17'],
  [20, { score: 17, optimal: false }, '20 of the best known 20'],
  [1, undefined, '1'],
])('%i against %j', (score, best, words) => expect(describeOwnScore(score, best)).toBe(`You scored ${words}`));

test('the result for a chat is full only for the best score', () => {
  const best = { score: 100, optimal: true };
  expect(chatResult('P*G', 99, best, { rank: 2, total: 3 })).toBe(
    `P*G\nI scored 99 of a possible 100 · Rank 2 of 3\n${'🟩'.repeat(9)}⬜`,
  );
  expect(chatResult('P*G', 0, { ...best, score: 0 }, null)).toBe(
    `P*G\nI scored 0 of a possible 0 · With a hint\n${'🟩'.repeat(10)}`,
  );
});

test('the bars count every game once and reach the best score', () => {
  const score = fc.oneof(fc.nat(40), fc.nat(300_000));
  const histogram = fc.array(fc.record({ score, count: fc.integer({ min: 1, max: 99 }) }));
  fc.assert(
    fc.property(histogram, score, (counts, best) => {
      const bars = barsOf(counts, best);
      expect(bars.length).toBeLessThanOrEqual(30);
      expect(totalOf(bars)).toBe(totalOf(counts));
      expect(bars.filter(({ from, to }) => from <= best && best <= to)).toHaveLength(1);
    }),
  );
});

test.each([
  ['far below', [1, 2], [7, 8, 9], [1, 2], [7, 8, 9]],
  ['overlapping', [1, 2, 3], [3, 4, 5], [1, 2, 3, 4, 5], []],
  ['missing from a lagging index', [1, 3], [2], [1, 2, 3], []],
  ['on a leaderboard that looks empty', [], [1], [1], []],
])('neighbours %s', (_, pages, neighbours, top, below) => {
  const entries = (ranks) => ranks.map((rank) => ({ gameId: `g${rank}`, score: 5, finishedAt: `2026-12-0${rank}` }));
  expect(arrangeEntries(entries(pages), entries(neighbours))).toEqual({ top: entries(top), below: entries(below) });
});

test('a rank that is not known is left out of the result for a chat', () => {
  expect(chatResult('P*G', 3, undefined, undefined)).toBe('P*G\nI scored 3');
});

/** A leaderboard of these scores, in which `between` may add entries before each page is read. */
function leaderboardOf(scores: number[], between = (_add: (score: number) => void) => {}) {
  const rows = [];
  function add(score) {
    const id = rows.length;
    rows.push({ gameId: `g${id}`, name: `P${id}`, score, rank: 0, finishedAt: new Date(id).toISOString() });
    rows.sort((a, b) => b.score - a.score);
  }
  scores.forEach(add);
  async function readPage({ limit, cursor, around }) {
    between(add);
    const at = rows.findIndex(({ gameId }) => gameId === (around ?? cursor));
    if (around && at < 0) throw new ApiError('', 404, { code: 'not-found' });
    const from = around ? Math.max(0, at - Math.floor(limit / 2)) : at + 1;
    const entries = rows.slice(from, from + limit);
    const histogram = [...new Set(rows.map(({ score }) => score))].map((score) => ({
      score,
      count: rows.filter((row) => row.score === score).length,
    }));
    return {
      total: rows.length,
      entries,
      histogram,
      cursor: from + limit < rows.length ? entries.at(-1).gameId : null,
    };
  }
  return { rows, readPage };
}

test('ties share a rank though higher entries arrive between the pages', async () => {
  const { readPage } = leaderboardOf(Array(150).fill(5), (add) => add(9));
  const { top, hasMore } = await readRanking(readPage, 120, {});
  expect([top.length, hasMore]).toEqual([120, true]);
  expect(new Set(top.filter(({ score }) => score === 5).map(({ rank }) => rank))).toEqual(new Set([3]));
});

test('a removed entry has no row, and is no failure', async () => {
  const ranking = await readRanking(leaderboardOf([1, 2]).readPage, 10, { latest: 'removed' });
  expect([ranking.own, ranking.top.length]).toEqual([undefined, 2]);
});

test('a game without an entry is not given the rank of the player’s best', async () => {
  const ranking = await readRanking(leaderboardOf([1, 2]).readPage, 10, { best: 'g0' });
  expect(ranking.own).toBeUndefined();
});

test('the player’s games are listed once, and a whole standing names the earliest holders', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.nat(12), { minLength: 1, size: 'medium' }),
      fc.nat(),
      fc.nat(),
      async (scores, a, b) => {
        const { rows, readPage } = leaderboardOf(scores);
        const games = [a, b].map((index) => rows[index % rows.length]).sort((x, y) => x.score - y.score);
        const ids = games.map(({ gameId }) => gameId);
        const ranking = await readRanking(readPage, 10, { latest: ids[0], best: ids[1] });
        const listed = [...ranking.top, ...ranking.below].map(({ gameId }) => gameId);
        expect(listed).toEqual(rows.map(({ gameId }) => gameId).filter((id) => listed.includes(id)));
        expect(listed).toEqual(expect.arrayContaining(ids));
        expect(ranking.hasMore).toBe(listed.length < rows.length);

        const { higher, lower, whole } = standingIn(ranking, ranking.own);
        const place = rankOf(ranking.histogram, ranking.own.score);
        const earliest = [place.higher, place.lower].map((score) => rows.find((row) => row.score === score)?.name);
        expect(whole).toBe(`${[higher?.name, lower?.name]}` === `${earliest}`);
      },
    ),
  ));
