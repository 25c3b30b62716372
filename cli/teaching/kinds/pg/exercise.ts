/** P*G as a programming exercise. No case has more than 8 moves, so that the bonus can be found by trying every line. */
import { type Board, type Cell, setSymbol } from '../../../../shared/engine/board';
import { pick, pickSymbol, type Random } from '../../../../shared/engine/random';
import {
  KEYS,
  OFFSETS,
  PG_MOVES,
  type PgMove,
  PRIZES,
  pgRules,
  SIDE,
  STAR,
  TAKEN,
} from '../../../../shared/kinds/pg/rules';
import { counted } from '../../../../shared/text/text';
import { playPg } from '../../../kinds/pg/command';
import type { Draft, Exercise } from '../../cases/exercise';
import { compareBonus, compareFacts, isFinished, readFacts } from './facts';

export const pgExercise: Exercise = {
  name: pgRules.name,
  topics: [
    {
      name: 'dialogue',
      cases: [
        [/^(no-moves|stops-at-the-limit)$/, ['start', 'moves', 'ending']],
        [/^(small|unknown|neither|unreadable|short|board-without)-/, ['moves']],
      ],
    },
    { name: 'moves', cases: [[/^(up|down|left|right)$/, ['moves']]] },
    { name: 'edges', cases: [[/-into-the-edge$/, ['moves']]] },
    { name: 'prizes', cases: [[/-takes-.$|-met-twice$/, ['moves', 'total']]] },
    { name: 'whole games', cases: [[/^(classic-board|own-board|bonus)/, ['moves', 'total'], 'games']] },
  ],
  weights: { moves: 30, edges: 15, prizes: 30, games: 15, dialogue: 10 },
  editions: [],
  draftCases: (random) => [
    ...CLASSIC,
    ...PG_MOVES.flatMap((move) => directionCases(random, move)),
    ...Object.keys(PRIZES).map((prize) => prizeMetTwice(random, prize)),
    ...[4, 6, 8].map((moves) => ownBoard(random, moves)),
    ...BONUS,
    ...ODD_INPUT.map((draft): Draft => ({ ...draft, extra: 'odd-input' })),
  ],
  play: (dialogue) => playPg(dialogue),
  compare: compareFacts,
  isFinished,
  showsMove: (_, output) => new Set(readFacts(output).boards).size > 1,
  compareBonus,
};

const PLAIN_LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
  .filter((letter) => !PRIZES[letter] && letter !== TAKEN)
  .join('');

/** Without `board`, the game is played on the classic board. */
function game(name: string, rule: string, keys: string, board?: Board): Draft {
  return { name, rule, input: [...(board ? ['No', ...board] : ['Yes']), String(keys.length), ...keys] };
}

const CLASSIC: Draft[] = [
  game('classic board', 'Yes chooses the classic board, and the total adds up over the moves.', 'WWWAZAAZ'),
  game('no moves', 'With a limit of 0 the game shows the board and ends.', ''),
  { name: 'stops at the limit', rule: 'The game ends when its moves are used up.', input: ['Yes', '2', 'W', 'W', 'W'] },
];

/** Places the symbols, and fills the other cells with different plain letters, so that every swap shows. */
function boardWith(random: Random, symbols: readonly (readonly [Cell, string])[]): string[] {
  const letters = [...PLAIN_LETTERS];
  const drawRow = (): string => Array.from({ length: SIDE }, () => letters.splice(random(letters.length), 1)).join('');
  const board = Array.from({ length: SIDE }, drawRow);
  for (const [{ row, col }, symbol] of symbols) setSymbol(board, row, col, symbol);
  return board;
}

/** The cells of one inner row or column, in the order in which the move meets them. */
function lane(random: Random, move: PgMove): (steps: number) => Cell {
  const inner = 1 + random(SIDE - 2);
  const along = (offset: number, steps: number): number =>
    offset === 0 ? inner : offset > 0 ? steps : SIDE - 1 - steps;
  return (steps) => ({ row: along(OFFSETS[move].row, steps), col: along(OFFSETS[move].col, steps) });
}

function keyBack(move: PgMove): string {
  const { row, col } = OFFSETS[move];
  return PG_MOVES.filter((other) => OFFSETS[other].row === -row && OFFSETS[other].col === -col)
    .map((other) => KEYS[other])
    .join('');
}

function directionCases(random: Random, move: PgMove): Draft[] {
  const key = KEYS[move];
  const cell = lane(random, move);
  const across = boardWith(random, [[cell(0), STAR]]);
  // The prize lies where a program that wraps round would find it.
  const atTheEdge = boardWith(random, [
    [cell(SIDE - 1), STAR],
    [cell(0), pick(random, Object.keys(PRIZES))],
  ]);
  const prizes = Object.entries(PRIZES).map(([prize, points]) => {
    const rule = `A ${prize} that the star swaps with earns ${counted(points, 'point')} and turns into ${TAKEN}.`;
    return game(
      `${move} takes ${prize}`,
      rule,
      key,
      boardWith(random, [
        [cell(1), STAR],
        [cell(2), prize],
      ]),
    );
  });
  const edgeRule = `A move ${move} into the edge changes nothing, and still uses up a move.`;
  return [
    game(move, `${key} moves ${move}: the star swaps places with its neighbour.`, key.repeat(SIDE - 1), across),
    game(`${move} into the edge`, edgeRule, key + keyBack(move), atTheEdge),
    ...prizes,
  ];
}

function prizeMetTwice(random: Random, prize: string): Draft {
  const move = pick(random, PG_MOVES);
  const cell = lane(random, move);
  const rule = `A ${prize} earns its points once. After that it is an ${TAKEN}, which earns nothing.`;
  const board = boardWith(random, [
    [cell(1), STAR],
    [cell(2), prize],
  ]);
  return game(`${prize} met twice`, rule, (KEYS[move] + keyBack(move)).repeat(2), board);
}

function ownBoard(random: Random, moves: number): Draft {
  const cell = (): Cell => ({ row: random(SIDE), col: random(SIDE) });
  const prizes = Array.from({ length: 10 }, () => [cell(), pick(random, Object.keys(PRIZES))] as const);
  const keys = Array.from({ length: moves }, () => pickSymbol(random, Object.values(KEYS).join(''))).join('');
  const rule = 'No asks for a board, row by row, and the star may start anywhere on it.';
  return game(`own board with ${moves} moves`, rule, keys, boardWith(random, [...prizes, [cell(), STAR]]));
}

const bonus = (name: string, rule: string, keys: string, board: string): Draft =>
  game(`bonus ${name}`, rule, keys, board.split(' '));

const BONUS = [
  bonus(
    'tries every line',
    'The maximum is that of the best line from the starting board.',
    'ZAS',
    'PPGG *XXO GOPP KJHG',
  ),
  bonus(
    'looks past the nearest prize',
    'The best line may start with moves that earn nothing.',
    'ZZS',
    '*AGG PBCD EFHJ KLMN',
  ),
  bonus('turns back', 'The best line may cross a cell twice.', 'SZA', 'G*GA BCDE FHJK LMNO'),
  bonus('uses every move', 'The best line may use every move, and no more.', 'ZSWA', '*ABC DEFP HJKG LMNO'),
  bonus('with nothing to take', 'A board without a prize has a maximum of 0.', 'SZ', 'ABCD E*FH IJKL MNOQ'),
];

const ASKED_AGAIN = 'is refused and asked for again, and costs no move.';
const ROWS = ['PPGG', '*XXO', 'GOPP', 'KJHG'];
const ODD_INPUT: Draft[] = [
  { name: 'small letters', rule: 'Answers may be in small letters.', input: ['yes', '2', 'w', 'w'] },
  { name: 'unknown key', rule: `An unknown key ${ASKED_AGAIN}`, input: ['Yes', '2', 'W', 'Q', 'W'] },
  {
    name: 'neither yes nor no',
    rule: `An answer other than Yes or No ${ASKED_AGAIN}`,
    input: ['Maybe', 'Yes', '1', 'W'],
  },
  { name: 'unreadable limit', rule: `A limit that is no whole number ${ASKED_AGAIN}`, input: ['Yes', 'two', '1', 'W'] },
  { name: 'short row', rule: `A row without four cells ${ASKED_AGAIN}`, input: ['No', 'PPG', ...ROWS, '1', 'W'] },
  {
    name: 'board without a star',
    rule: `A board without exactly one star ${ASKED_AGAIN}`,
    input: ['No', ...ROWS.with(1, 'AXXO'), ...ROWS, '1', 'W'],
  },
];
