/** Holds all that the coach says against brute force, in random games on training puzzles of every kind. */
import fc from 'fast-check';
import {
  advise,
  cellAt,
  explainMistake,
  findKeyMove,
  framesOf,
  hintArea,
  listAlternatives,
} from '../../shared/engine/coach';
import { legalMoves, movesLeft, playMoves, rewind, startGame } from '../../shared/engine/game';
import { drawPuzzle, KINDS } from '../../shared/kinds/list';
import { VIEWS } from '../../web/kinds/list';
import { bruteForce } from '../support/brute-force';

describe.each(KINDS.filter(({ challenge }) => challenge))('the coach of $name', (kind) => {
  const view = VIEWS.find(({ rules }) => rules.name === kind.name);
  const { best } = bruteForce(kind);
  const reachableIn = (state) => state.score + best(state.board, movesLeft(state) ?? Infinity);
  const after = (state, moves) => playMoves(kind, state, moves).value.state;
  let puzzles;
  beforeAll(() => {
    puzzles = [1, 1, 2, 2, 2, 2, 3].map((level, seed) => drawPuzzle(kind.name, level, seed));
  });

  /** Checks a law in games of up to eight moves, of which about half are best moves. */
  function inRandomGames(law) {
    const choices = fc.array(fc.option(fc.nat(), { freq: 2 }), { maxLength: 8 });
    const property = fc.property(fc.nat(puzzles.length - 1), choices, (index, picks) => {
      const puzzle = puzzles[index];
      let state = startGame(puzzle);
      for (const pick of picks) {
        const moves = legalMoves(kind, state);
        const fine = moves.find((move) => reachableIn(after(state, [move])) === reachableIn(state));
        if (moves.length > 0) state = after(state, [pick === null ? fine : moves[pick % moves.length]]);
      }
      law(puzzle, state, advise(kind, puzzle, state.moves));
    });
    fc.assert(property, { seed: 31, numRuns: 60 });
  }

  test('calls the target out of reach exactly when it is, from the move that put it there', () => {
    inRandomGames(({ target }, state, { reachable, mistake }) => {
      expect(reachable).toBe(reachableIn(state));
      const lost = state.moves.findIndex((_, index) => reachableIn(rewind(kind, state, index + 1).state) < target);
      expect(mistake).toBe(lost < 0 ? undefined : lost);
    });
  });

  test('gives hints that keep the target in reach and arrive there, each within its area', () => {
    inRandomGames((puzzle, game, { mistake }) => {
      let { state } = rewind(kind, game, mistake ?? game.moves.length);
      while (state.score < puzzle.target) {
        const { line } = advise(kind, puzzle, state.moves);
        const { from, to } = hintArea(view, state.board, line);
        expect([from.row < to.row, from.col < to.col]).toEqual([true, true]);
        expect(state.board[from.row][from.col] && state.board[to.row][to.col]).toBeDefined();
        for (const { row, col } of view.motion(state.board, line[0]).gone)
          expect(row >= from.row && row <= to.row && col >= from.col && col <= to.col).toBe(true);
        state = after(state, [line[0]]);
        expect(reachableIn(state)).toBe(puzzle.target);
      }
    });
  });

  test('explains a mistake by two true lines, and by the pieces that one takes and the other leaves', () => {
    let explained = 0;
    inRandomGames((puzzle, game, { mistake }) => {
      if (mistake === undefined) return;
      explained++;
      const { state } = rewind(kind, game, mistake);
      const move = game.moves[mistake];
      const why = explainMistake(view, state.board, listAlternatives(kind, puzzle, state.moves, move));
      const movesOf = (frames) => frames.slice(0, -1).map((frame) => frame.move);
      expect(after(state, movesOf(why.best)).score).toBe(puzzle.target);
      expect(why.own[0].move).toEqual(move);
      expect(after(state, movesOf(why.own)).score).toBe(reachableIn(after(state, [move])));
      expect(state.score + why.best.at(-1).earned).toBe(puzzle.target);

      expect(why.lost.length).toBeGreaterThan(0);
      const { pieces, cause } = findKeyMove(view, why);
      expect(why.best.map(({ takes }) => takes)).toContain(pieces);
      const [possibleBefore, ...possibleAfter] = why.own.map((frame) =>
        kind.legalMoves(frame.board).some((one) => {
          const left = framesOf(view, frame.board, [one])[1].pieces.map((index) => frame.pieces[index]);
          return pieces.every((piece) => frame.pieces.includes(piece) && !left.includes(piece));
        }),
      );
      expect(possibleAfter.includes(true)).toBe(cause === 'too-costly');
      expect(pieces.some((piece) => !why.own[1].pieces.includes(piece))).toBe(cause === 'used-up');
      if (cause === 'spoilt' || cause === 'never-forms') expect(possibleBefore).toBe(cause === 'spoilt');

      const end = why.own.at(-1);
      const symbolIn = (board, index) => board[cellAt(board, index).row][cellAt(board, index).col];
      for (const piece of why.lost) {
        expect(why.best.at(-1).pieces).not.toContain(piece);
        expect(symbolIn(end.board, end.pieces.indexOf(piece))).toBe(symbolIn(state.board, piece));
      }
    });
    expect(explained).toBeGreaterThan(10);
  });
});
