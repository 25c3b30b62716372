/** Jewels as a programming exercise, and its cases that are not about a particular jewel. */
import { join } from 'node:path';
import { type Board, type Cell, symbolAt } from '../../../../shared/engine/board';
import { pick, pickSymbol, type Random } from '../../../../shared/engine/random';
import { type JewelsRules, jewelsRules } from '../../../../shared/kinds/jewels/rules';
import { formatBoard } from '../../../../shared/text/board-text';
import { readBoardFile } from '../../../board-file';
import { GRID, LEADERBOARD, playJewels } from '../../../kinds/jewels/command';
import { fileLeaderboard } from '../../../terminal/file-leaderboard';
import type { Draft, Exercise } from '../../cases/exercise';
import { buildGame, type Game, padded, tiled, USUAL_SIDE } from './case-boards';
import { compareFacts } from './comparison';
import { EDITIONS } from './editions';
import { keyOf, readFacts } from './facts';
import { type GameCase, JewelCases } from './jewel-cases';
import { topicsOf, WEIGHTS } from './topics';

export function jewelsExercise(rules: JewelsRules = jewelsRules()): Exercise {
  return {
    name: rules.name,
    topics: topicsOf(rules.jewels),
    weights: WEIGHTS,
    editions: EDITIONS,
    draftCases(random) {
      const jewels = rules.jewels.map((jewel) => new JewelCases(rules, random, jewel));
      const middle: GameCase = {
        name: 'middle of a line is refused',
        rule: 'The selected jewel must be an end of its line, not the middle.',
        ...buildGame(rules, random, () => tiled(jewels.map((cases) => cases.inTheMiddle()))),
      };
      const games = [...FALLS, ...REFUSALS, middle, ...jewels.flatMap((cases) => cases.all())];
      const played = [...games, ...wholeGames(rules, random), ...SHORT_GAMES].map(draftOf);
      return [...played, ...ranks(random), ...SAVING, ...oddInput()];
    },
    play(dialogue, folder) {
      const save = fileLeaderboard(join(folder, LEADERBOARD), () => {});
      return playJewels(dialogue, rules, readBoardFile(rules, join(folder, GRID)), save);
    },
    compare: (expected, run, aspects) => compareFacts(rules, expected, run, aspects),
    isFinished: (_, { stdout }) => readFacts(rules, stdout).rank !== undefined,
    showsMove(expected, output) {
      const known = readFacts(rules, expected).grids.map(({ rows }) => rows);
      return readFacts(rules, output, known).grids.some(({ rows }) => keyOf(rows) !== keyOf(known[0]));
    },
    diagnose: findFixedSize,
  };
}

const findFixedSize: Exercise['diagnose'] = (cases) => {
  const usualGrid = new RegExp(`^(\\S( ?\\S){${USUAL_SIDE - 1}}\\s*\\n){${USUAL_SIDE}}$`);
  const [usual = 0, others = 0] = [true, false].map((isUsual) => {
    const alike = cases.filter(({ files }) => usualGrid.test(String(files.get(GRID))) === isUsual);
    return alike.length > 0 ? alike.filter(({ passed }) => passed).length / alike.length : Number.NaN;
  });
  if (!(usual > 0.5 && others < 0.25)) return undefined;
  return `The program passes on ${USUAL_SIDE} × ${USUAL_SIDE} grids, and hardly on any other size. Take the size from ${GRID}, and keep within its edges.`;
};

function draftOf({ board, moves, ...draft }: GameCase): Draft {
  // No game scores 2, so the earlier entry is never a tie.
  return { ...draft, input: [...moves, 'E', 'Ann'], files: { [GRID]: formatBoard(board), [LEADERBOARD]: 'Bo 2\n' } };
}

/** A game on a board of the usual size, of which `board` is the top left corner. */
function game(name: string, rule: string, board: string, moves: string): GameCase {
  return { name, rule, board: padded(board.split(' ')), moves: moves.split(', ').filter(Boolean) };
}

/** A game whose point needs the board to be as small as it is. */
function smallGame(name: string, rule: string, board: string, moves: string): GameCase {
  return { ...game(name, rule, board, moves), board: board.split(' ') };
}

const FALL = 'The jewels above a triple fall straight down in their order, and nothing refills the top.';
const FALLS = [
  game('fall after a row', FALL, 'DT+W T-DS /DTD SSST', '3 0'),
  game('fall after a column', FALL, 'DS+WDS S-DSW/ WDSD|D TS/W+S TDWS-D TWSDS/', '5 0'),
  game('fall after a diagonal', FALL, 'ST+W TDST /SDS STWD', '3 3'),
  game('fall twice in one column', FALL, 'DT+W SSST /DTD SSST', '1 0, 3 2'),
  game(
    'fall takes no triple',
    'A triple that a fall lines up stays until it is selected.',
    'DTSD SSST WTDS DTDT',
    '1 0',
  ),
  game(
    'fallen jewels can be taken',
    'A move is made on the grid that the last one left.',
    'DTSD SSST WTDS DTDT',
    '1 0, 1 1',
  ),
  smallGame('empty column stays', 'Columns never shift sideways, not even into an empty one.', 'STD DTS STS', '0 1'),
  smallGame(
    'empty grid',
    'The last triple leaves an empty grid, and the game goes on until E.',
    'SSS SSS SSS',
    '2 0, 2 2, 2 0',
  ),
];

const REFUSED = 'is refused with a message, changes nothing, and the game goes on.';
const TWO_ROWS = 'SSSD DTWT TDDS SSST';
const REFUSALS = [
  game('no match is refused', `A jewel with no triple ${REFUSED}`, TWO_ROWS, '0 0, 1 1, 3 0'),
  game('empty cell is refused', `An empty cell ${REFUSED}`, TWO_ROWS, '0 0, 0 0, 0 1, 0 2, 3 0'),
  game('off the grid is refused', `A place off the grid ${REFUSED}`, TWO_ROWS, '0 0, 10 0, 3 10, 30 30, 3 0'),
  game('negative place is refused', `A negative row or column ${REFUSED}`, TWO_ROWS, '0 0, -1 0, 3 -2, 3 0'),
  game('empty cells are no pair', 'A wildcard does not take two empty cells.', 'SSSW DTST TDDS SSST', '0 0, 0 3, 3 0'),
  game(
    'empty cell is no partner',
    'Two wildcards do not take an empty cell.',
    'SSSWW DTSTD TDSDS DSTST SSSTD',
    '0 0, 0 4, 4 0',
  ),
  smallGame(
    'no triple left',
    'The game asks for moves until E, also when no triple is left.',
    'SSS DTD TDS',
    '0 2, 1 1, 2 2',
  ),
];

const SHORT_GAMES = [
  game('starting grid', 'The game starts by printing the grid of the file.', 'DSTW/ -+\\|D TDSWS', ''),
  game('game ends', 'After E the game prints the total, asks for a name, gives the rank and ends.', TWO_ROWS, '0 0'),
  game('refusal costs no points', 'A refused move leaves the total as it is.', TWO_ROWS, '1 1, 0 0, 0 0, 12 12'),
];

function wholeGames(rules: JewelsRules, random: Random): GameCase[] {
  const anySize = 'A grid can have any number of rows and columns, and a move names the row first.';
  const sum = 'Each triple gets its own score, and the total is their sum.';
  const afterFalls = 'Each move is made on the grid that the last one left.';
  return [
    { name: 'classic game', rule: sum, board: rules.classic, moves: ['7 3', '7 7'] },
    { name: 'tall grid', rule: anySize, ...playOut(rules, random, 12, 4) },
    { name: 'wide grid', rule: anySize, ...playOut(rules, random, 4, 12) },
    { name: 'long game', rule: afterFalls, ...playOut(rules, random, USUAL_SIDE, USUAL_SIDE) },
    game('line of four', 'A move takes three jewels, also from a longer line.', 'DTDTD SSSST TTDDS', '1 0'),
  ];
}

/**
 * Plays a random board with the simplest moves only, so that a mistake in some jewel does not fail the case. The first
 * move is in the corner furthest from 0 0, to try the bounds.
 */
function playOut(rules: JewelsRules, random: Random, rows: number, cols: number): Game {
  const mirrored = jewelsRules(rules.jewels.map((jewel) => ({ ...jewel, directions: jewel.directions.toReversed() })));
  /** A square or a triangle that has a line in just one of its directions. */
  const isSimple = (board: Board, cell: Cell): boolean => {
    const [first, last] = [rules.select(board, cell), mirrored.select(board, cell)];
    const onlyLine = first.ok && last.ok && first.value.direction === last.value.direction;
    return onlyLine && symbolAt(board, cell.row, cell.col) !== 'D';
  };
  for (;;) {
    const drawRow = (): string => Array.from({ length: cols }, () => pickSymbol(random, 'SSTTD')).join('');
    const start = Array.from({ length: rows }, drawRow);
    const moves: string[] = [];
    let board: Board = start;
    for (let cell = { row: rows - 1, col: cols - 1 }; isSimple(board, cell); ) {
      const step = rules.apply(board, cell);
      if (step.ok) board = step.value.board;
      moves.push(rules.formatMove(cell));
      const simple = rules.legalMoves(board).filter((move) => isSimple(board, move));
      if (simple.length === 0) break;
      cell = pick(random, simple);
    }
    if (moves.length >= 5) return { board: start, moves };
  }
}

/** A game of one move, which earns 45 points in the top right corner. */
const SHORT_GAME = { input: ['0 7', 'E', 'Ann'], files: { [GRID]: formatBoard(padded(['DTSDTSDSSS'])) } };

const NO_MOVE = ['E', 'Ann'];

function withEntries(name: string, rule: string, leaderboard: string, input = SHORT_GAME.input): Draft {
  return { name, rule, input, files: { ...SHORT_GAME.files, [LEADERBOARD]: leaderboard } };
}

/** The lists are not sorted, and the scores 9 and 100 catch a program that compares them with 45 as text. */
function ranks(random: Random): Draft[] {
  const [below, above] = [40 - 5 * random(5), 50 + 5 * random(5)];
  const rank = (name: string, rule: string, entries: string, input?: string[]): Draft =>
    withEntries(`rank ${name}`, rule, `${entries.replaceAll(', ', '\n')}\n`, input);
  const nearest = 'The rank names the nearest lower and the nearest higher score.';
  const tie = 'The rank is 1 + the number of higher scores, and an equal score is no neighbour.';
  const settled = [
    rank('first', 'The best score names only the nearest lower one.', `Cy 9, Bo ${below}, Di 15`),
    rank('last', 'The worst score names only the nearest higher one.', `Cy 100, Bo ${above}, Di 80`),
    rank('between others', nearest, `Cy 100, Ed 9, Bo ${above}, Fay ${below}, Di 80, Gus 15`),
    rank(
      'under a known name',
      'Every game is an entry of its own, whatever its name.',
      `Ann ${above}, Bo 9, Ann ${below}`,
    ),
    rank('without a move', 'A game with 0 points is ranked too.', `Bo ${below}, Cy 5`, NO_MOVE),
  ];
  const open = [
    withEntries('rank on an empty leaderboard', 'The first entry is ranked 1/1, with nobody to name.', ''),
    rank('tied', tie, `Cy 45, Bo ${above}, Di 45, Ed ${below}`),
    rank('tied for first', tie, `Bo ${below}, Cy 45`),
    rank('tied for last', tie, `Cy 45, Bo ${above}`),
    rank('tied with everyone', tie, 'Cy 45, Bo 45'),
    rank(
      'between ties',
      'Every higher entry counts for the rank, and a neighbouring score is named by its earliest holder.',
      `Di ${above}, Fay ${below}, Gus ${above}, Ed ${below}, Bo ${above}, Hal ${below}`,
    ),
  ];
  return [...settled, ...open.map((draft): Draft => ({ ...draft, extra: 'open-rules' }))];
}

const SAVING = [
  withEntries('saving keeps the order', 'The entries stay in the order played.', 'Cy 9\nBo 100\nDi 15\n'),
  withEntries('saving under a known name', 'An earlier entry of the same name stays.', 'Ann 60\nBo 50\n'),
  withEntries('saving without a move', 'A game with 0 points is saved too.', 'Bo 20\n', NO_MOVE),
  withEntries('saving to an empty leaderboard', 'The first entry goes into an empty file.', ''),
  withEntries('leaderboard without a final newline', 'The new entry is saved on a line of its own.', 'Bo 60'),
];

function oddInput(): Draft[] {
  const typed = (name: string, rule: string, input: string[]): Draft => withEntries(name, rule, 'Bo 2\n', input);
  const drafts = [
    typed('unreadable move', `A move that is not two numbers ${REFUSED}`, ['seven', '0', '0 7', 'E', 'Ann']),
    typed('small e', 'A small e ends the game too.', ['0 7', 'e', 'Ann']),
    typed('blank lines and spaces', 'Blank lines and extra spaces do not count.', ['', ' 0  7 ', '', 'E ', 'Ann']),
    withEntries('names with spaces', 'The last word of an entry is its score.', 'Bo Li 90\n', ['0 7', 'E', 'Ann Lee']),
    { ...SHORT_GAME, name: 'no leaderboard file', rule: `A missing ${LEADERBOARD} is created.` },
    {
      name: 'windows line ends',
      rule: 'Files and input may end their lines with CR LF.',
      input: SHORT_GAME.input.map((line) => `${line}\r`),
      files: { [GRID]: SHORT_GAME.files[GRID].replaceAll('\n', '\r\n'), [LEADERBOARD]: 'Bo 2\r\n' },
    },
  ];
  return drafts.map((draft) => ({ ...draft, extra: 'odd-input' }));
}
