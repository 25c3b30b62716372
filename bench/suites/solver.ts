/** The Jewels solver against the reference scores of boards.json, and the speed of the P*G solver. */
import type { Board, Cell } from '../../shared/engine/board';
import { BEST_BUDGET, HINT_BUDGET } from '../../shared/engine/budgets';
import type { Budget, Solution } from '../../shared/engine/kind';
import { pickSymbol, seededRandom } from '../../shared/engine/random';
import { JEWELS } from '../../shared/kinds/jewels/definitions';
import { Grid } from '../../shared/kinds/jewels/solver/grid';
import { JewelTable } from '../../shared/kinds/jewels/solver/jewel-table';
import boards from '../boards.json';
import { printTable, quantile, timeMs } from '../report';

// The built library is what users run. Unbundled, every constant of the inner loops would be read through a getter.
const { jewelsKind, pg }: typeof import('../../shared') = require('../../dist/index.js');
const jewels = jewelsKind();

export async function run(): Promise<void> {
  referenceBoards();
  otherSizes();
  await pgSpeed();
}

function referenceBoards(): void {
  const total = (scores: readonly number[]): number => scores.reduce((sum, score) => sum + score, 0);
  const bestKnown = total(boards.map((entry) => entry.bestKnown));
  const row = (name: string, scores: readonly number[], ms = ''): (string | number)[] => {
    const matched = boards.filter((entry, at) => (scores[at] ?? 0) >= entry.bestKnown).length;
    return [name, total(scores), `${((100 * total(scores)) / bestKnown).toFixed(1)}%`, matched, ms];
  };
  const reference = (name: string, field: 'greedy' | 'nativeBeam' | 'bestKnown'): (string | number)[] =>
    row(
      name,
      boards.map((entry) => entry[field]),
    );
  const rows = [reference('Greedy', 'greedy'), reference('Native beam', 'nativeBeam')];

  const budgets: [string, Budget][] = [
    ['0.1 s', { timeMs: 100 }],
    ['1 s', { timeMs: 1000 }],
    ['10 s', { timeMs: 10_000 }],
    ["a hint's work", { work: HINT_BUDGET.work }],
    ["/best's work", { work: BEST_BUDGET.work }],
  ];
  const records = new Map<number, Solution<Cell>>();
  for (const [name, budget] of budgets) {
    const scores: number[] = [];
    const times: number[] = [];
    for (const [at, entry] of boards.entries()) {
      const start = performance.now();
      const solution = jewels.solve(entry.board, null, budget);
      times.push(performance.now() - start);
      scores.push(solution.score);
      if (solution.score > (records.get(at)?.score ?? entry.bestKnown)) records.set(at, solution);
    }
    rows.push(row(`Solver, ${name}`, scores, quantile(times, 1).toFixed(0)));
  }
  rows.push(reference('Best known', 'bestKnown'));
  const head = ['Search', 'Total', 'Share of the best known', 'Boards at or above it', 'Longest, ms'];
  printTable('Jewels, twelve 10 × 10 boards', head, rows);
  for (const [at, { score, moves }] of records) {
    console.log(
      `Board ${at + 1} has a new best of ${score}: ${JSON.stringify(moves.map(({ row, col }) => [row, col]))}`,
    );
  }
}

function otherSizes(): void {
  const rows: (string | number)[][] = [];
  const table = new JewelTable(JEWELS);
  for (const side of [6, 20, 50, 100]) {
    const random = seededRandom(`bench ${side}`);
    const drawRow = (): string => Array.from({ length: side }, () => pickSymbol(random, 'DSTW/-+\\|')).join('');
    const board = Array.from({ length: side }, drawRow);
    const greedy = new Grid(table, table.columnsOf(board)).playGreedily().score;
    const start = performance.now();
    const { score, upperBound } = jewels.solve(board, null, { timeMs: 1000 });
    rows.push([`${side} × ${side}`, greedy, score, upperBound, (performance.now() - start).toFixed(0)]);
  }
  printTable('Jewels, one board of each size, 1 s', ['Size', 'Greedy', 'Solver', 'Upper bound', 'ms'], rows);
}

async function pgSpeed(): Promise<void> {
  const generated = Array.from({ length: 200 }, (_, seed) => pg.generate(seededRandom(`bench ${seed}`), {})).flatMap(
    (board) => (board.ok ? [board.value] : []),
  );
  const cases: [string, readonly Board[], number][] = [
    ['Generated', generated, 8],
    ['Generated', generated, 1000],
    ['Fifteen prizes', Array(20).fill(['*GPG', 'GPGP', 'PGPG', 'GPGP']), 1000],
  ];
  const rows: (string | number)[][] = [];
  for (const [name, sample, limit] of cases) {
    const times: number[] = [];
    for (const board of sample) times.push(await timeMs(() => pg.solve(board, limit, {})));
    rows.push([name, limit, quantile(times, 0.5).toFixed(3), quantile(times, 0.95).toFixed(3)]);
  }
  printTable('P*G', ['Boards', 'Move limit', 'Median, ms', '95th percentile, ms'], rows);
}
