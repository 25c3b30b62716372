import { pgRules } from '../../shared/kinds/pg/rules';
import { jewelsView } from '../../web/kinds/jewels/view';
import { loadLazyComponents } from '../../web/kinds/lazy';
import { describeRecord } from '../../web/screens/challenge/words';
import { inGame, NEW_PROFILE } from '../../web/state/state';
import { countSolved, lessonsDue, markHelped, markLearnt, openTraining, trainingOf } from '../../web/state/training';

const after = (...changes) =>
  changes.reduce((state, change) => change(state, 1), { link: '', sessions: {}, profile: NEW_PROFILE });
const open = (level) => openTraining('jewels', level, { board: ['SSS'], moveLimit: null, target: 45 });
const solve = countSolved('jewels');

test('a puzzle counts once, and earns a star at its level only without help', () => {
  const state = after(open(1), solve, solve, open(1), inGame('train/jewels', markHelped), solve, open(3), solve);
  expect(trainingOf(state, 'jewels')).toEqual({ level: 3, learnt: [], solved: 3, stars: { 1: 1, 3: 1 } });
  expect(trainingOf(state, 'pg').solved).toBe(0);
});

test('a lesson is due before the first board that has its piece', async () => {
  await loadLazyComponents();
  const due = (state, board) => lessonsDue(state, jewelsView, board).map(({ id }) => id);
  expect(due(after(), ['SST'])).toEqual(['squares', 'triangles', 'falling']);
  const state = after(markLearnt('jewels', lessonsDue(after(), jewelsView, ['SST'])));
  expect([due(state, ['TS']), due(state, ['SW']), due(state, ['D/'])]).toEqual([
    [],
    ['wildcards', 'order'],
    ['diamonds', 'maths'],
  ]);
});

test.each([
  [91, 'Your best in P*G!'],
  [90, 'Above your average of 80'],
  [81, 'Above your average of 80'],
  [80, undefined],
])('%i points, after 71 and 90 in that game, are %j', (points, verdict) => {
  const results = [
    { kind: 'pg', date: '2026-12-01', points: 71 },
    { kind: 'jewels', date: '2026-12-01', points: 100 },
    { kind: 'pg', date: '2026-12-02', points: 90 },
    { kind: 'pg', date: '2026-12-03', points },
  ];
  expect(describeRecord(results, pgRules, '2026-12-03', points)).toEqual(verdict);
  expect(describeRecord(results, pgRules, '2026-12-01', 71)).toBeUndefined();
});
