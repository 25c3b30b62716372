import fc from 'fast-check';
import { playMoves, startGame } from '../../shared/engine/game';
import { KEYS, PG_MOVES, pgRules } from '../../shared/kinds/pg/rules';
import { Positions } from '../../web/state/positions';

const puzzle = { id: 'p', kind: 'pg', board: pgRules.classic, moveLimit: 1000 };

test('any series of undos and moves gives what a replay from the start gives', () => {
  const edit = fc.tuple(fc.nat(70), fc.array(fc.constantFrom(...PG_MOVES), { maxLength: 90, size: 'max' }));
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 8 }), (edits) => {
      const positions = new Positions(pgRules, puzzle);
      let moves = [];
      for (const [undone, added] of edits) {
        moves = [...moves.slice(0, Math.max(0, moves.length - undone)), ...added];
        const replayed = playMoves(pgRules, startGame(puzzle), moves).value.state;
        expect(positions.after(moves.map((move) => KEYS[move]))).toEqual(replayed);
      }
    }),
    { numRuns: 40 },
  );
});

test('an undo late in a long game replays only a few moves', () => {
  const apply = jest.fn(pgRules.apply);
  const positions = new Positions({ ...pgRules, apply }, puzzle);
  positions.after(Array(1000).fill('W'));
  apply.mockClear();
  expect(positions.after(Array(999).fill('W')).moves).toHaveLength(999);
  expect(apply.mock.calls.length).toBeLessThan(32);
});

test('a damaged line gives the state before the damage', () => {
  expect(new Positions(pgRules, puzzle).after(['W', 'W', '?', 'W'])).toMatchObject({ score: 1, moves: ['up', 'up'] });
});
