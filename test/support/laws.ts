import fc from 'fast-check';
import { formatLine, legalMoves, movesLeft, parseLine, playMoves, startGame, undoMove } from '../../shared/engine/game';
import { formatBoard, parseBoard } from '../../shared/text/board-text';
import { makePuzzle } from '../../shared/text/puzzle-spec';

/** What every kind must do, checked at each position of random games on generated boards. */
export function obeysTheLaws(kind, options = {}) {
  const games = fc
    .tuple(fc.string({ minLength: 1 }), fc.array(fc.nat(), { maxLength: 12, size: 'max' }))
    .map(([seed, choices]) => {
      const states = [startGame(makePuzzle(kind, { kind: kind.name, seed, ...options }, new Date()).value)];
      for (const choice of choices) {
        const moves = legalMoves(kind, states.at(-1));
        if (moves.length > 0) states.push(playMoves(kind, states.at(-1), [moves[choice % moves.length]]).value.state);
      }
      return states;
    });
  const law = (name, check) =>
    test(name, () =>
      fc.assert(
        fc.property(games, (states) => states.forEach((state, n) => void check(state, states[n - 1], states[0]))),
        { numRuns: 25 },
      ),
    );

  law('replaying its moves gives the same game', (state, _, start) => {
    expect(playMoves(kind, start, state.moves).value.state).toEqual(state);
  });

  law('undo inverts a move', (state, before) => {
    expect(undoMove(kind, state)).toMatchObject(before ? { value: before } : { refusal: { code: 'nothing-to-undo' } });
  });

  law('every listed move is accepted, and no other', (state, _, start) => {
    const listed = legalMoves(kind, state);
    const side = Math.max(state.board.length, state.board[0].length) + 2;
    const cells = Array.from({ length: side * side }, (_, n) => ({
      row: Math.floor(n / side) - 1,
      col: (n % side) - 1,
    }));
    const candidates = [...cells, ...kind.legalMoves(start.board), ...listed].filter(
      (move) => !kind.moveSchema['~standard'].validate(move).issues,
    );
    const accepted = candidates.filter((move) => playMoves(kind, state, [move]).ok);
    expect(new Set(accepted.map(kind.formatMove))).toEqual(new Set(listed.map(kind.formatMove)));
  });

  law('boards and moves round-trip through text', (state) => {
    expect(parseBoard(kind.format, formatBoard(state.board))).toEqual({ ok: true, value: state.board });
    expect(parseLine(kind, formatLine(kind, state.moves))).toEqual(state.moves);
  });

  law('a solution is legal, earns its score and keeps to its bound', (state) => {
    const { score, moves, upperBound } = kind.solve(state.board, movesLeft(state), { work: 200 });
    expect(playMoves(kind, state, moves).value.state.score).toBe(state.score + score);
    expect(upperBound).toBeGreaterThanOrEqual(score);
  });

  law('its quick rules, if it has any, list the same moves for the same points', (state, _, start) => {
    const quick = kind.challenge?.quickRules?.(start);
    if (!quick) return;
    const optionsAt = (position) => {
      const options = new Map();
      quick.forEachMove(position, (move, points, next) => options.set(kind.formatMove(move), { points, next }));
      return options;
    };
    const position = state.moves.reduce((at, move) => optionsAt(at).get(kind.formatMove(move)).next, quick.start);
    expect(new Map([...optionsAt(position)].map(([move, { points }]) => [move, points]))).toEqual(
      new Map(
        kind.legalMoves(state.board).map((move) => [kind.formatMove(move), kind.apply(state.board, move).value.points]),
      ),
    );
  });

  test('its classic board is a valid board', () => {
    expect(parseBoard(kind.format, kind.classic.join('\n')).value).toEqual(kind.classic);
  });
}
