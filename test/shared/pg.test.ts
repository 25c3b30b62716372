import { playMoves, startGame } from '../../shared/engine/game';
import { pg } from '../../shared/kinds/pg/kind';

const SECOND = ['PPGG', '*XXO', 'GOPP', 'KJHG'];
const play = (board, ...moves) => playMoves(pg, startGame({ board, moveLimit: 9 }), moves).value;

test.each([
  ['up', ['A*CD', 'EBFH', 'JKLM', 'NOQR']],
  ['down', ['ABCD', 'EKFH', 'J*LM', 'NOQR']],
  ['left', ['ABCD', '*EFH', 'JKLM', 'NOQR']],
  ['right', ['ABCD', 'EF*H', 'JKLM', 'NOQR']],
])('%s swaps the star with its neighbour', (move, after) => {
  expect(play(['ABCD', 'E*FH', 'JKLM', 'NOQR'], move).state.board).toEqual(after);
});

test('a P earns 1 and a G 5, once, and each turns into I', () => {
  const { state, points } = play(SECOND, 'up', 'right', 'right', 'left');
  expect(points).toEqual([1, 1, 5, 0]);
  expect(state.board).toEqual(['I*IG', 'IXXO', 'GOPP', 'KJHG']);
});

test('a move into the edge changes nothing and is used up', () => {
  expect(play(pg.classic, 'down', 'right').state).toMatchObject({
    board: pg.classic,
    score: 0,
    moves: ['down', 'right'],
  });
});

test.each([
  [pg.classic, [0, 1, 6, 11, 11, 11, 11, 12, 17]],
  [SECOND, [5, 5, 7, 12, 12, 17, 18, 18]],
])('the highest scores on %j are %j', (board, highest) => {
  expect(highest.map((_, n) => pg.solve(board, n + 1, {}).score)).toEqual(highest);
});
