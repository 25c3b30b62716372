import { playMoves, startGame } from '../../shared/engine/game';
import { loadLazyComponents } from '../../web/kinds/lazy';
import { VIEWS } from '../../web/kinds/list';

beforeAll(loadLazyComponents);

test.each(VIEWS.map((view) => [view.rules.title, view]))(
  'each lesson of %s can be played, and has its words',
  (_, view) => {
    const lessons = view.lessons?.() ?? [];
    expect(new Set(lessons.map(({ id }) => id)).size).toBe(lessons.length);
    for (const { board, moveLimit = null, moves, words } of lessons) {
      expect(view.rules.format.findFlaw?.(board)).toBeUndefined();
      expect(playMoves(view.rules, startGame({ board, moveLimit }), moves).value.state.score).toBeGreaterThan(0);
      expect(words()).not.toBe('');
    }
  },
);
