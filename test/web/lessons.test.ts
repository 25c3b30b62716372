import { legalMoves, playMoves, startGame } from '../../shared/engine/game';
import { VIEWS } from '../../web/kinds/list';

test.each(VIEWS.map((view) => [view.rules.title, view]))('the lesson of %s plays to the end of a game', (_, view) => {
  const { rules, lesson } = view;
  const moves = lesson.steps.map(({ move }) => move);
  const played = playMoves(rules, startGame(lesson), moves);
  expect(played.ok).toBe(true);
  expect(legalMoves(rules, played.value.state)).toEqual([]);
});
