/** Every figure of docs/solver.md, in the order and the shape of its tables. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Board, Cell } from '../../shared/engine/board';
import { BEST_BUDGET, HINT_BUDGET } from '../../shared/engine/budgets';
import type { Budget, Solution } from '../../shared/engine/kind';
import { pickSymbol, seededRandom } from '../../shared/engine/random';
import { JEWELS } from '../../shared/kinds/jewels/definitions';
import { JewelCodes } from '../../shared/kinds/jewels/solver/codes';
import { Grid } from '../../shared/kinds/jewels/solver/grid';
import boards from '../boards.json';
import { printTable, quantile, timeMs } from '../report';

// The built library is what users run. Unbundled, every constant of the inner loops would be read through a getter.
const { jewelsKind, pg }: typeof import('../../shared') = require('../../dist/index.js');
const jewels = jewelsKind();

const COMMAND = join(__dirname, '../../dist/gridgames.js');
const REPORT_MEMORY = "process.on('exit', () => console.error(process.resourceUsage().maxRSS));";

const MIXES = [
  ['`DSTW`', 'DSTW'],
  ['All nine', 'DSTW/-+\\|'],
] as const;
const COLD_ROUNDS = 3;
const LARGE_BOARDS = 3;
const SMALL_BOARDS = 10;

type Row = (string | number)[];

interface ColdRun extends Solution<Cell> {
  readonly megabytes: number;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const whole = (value: number): string => Math.round(value).toLocaleString('en');
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export async function run(): Promise<void> {
  referenceBoards();
  largeBoards();
  smallBoards();
  await pgSpeed();
}

function referenceBoards(): void {
  const bestKnown = sum(boards.map((entry) => entry.bestKnown));
  const independent = sum(boards.map((entry) => entry.independent));
  const row = (name: string, total: number, time = ''): Row => [
    name,
    whole(total),
    percent(total / bestKnown),
    percent(total / independent),
    time,
  ];
  const records = new Map<number, Solution<Cell>>();
  const totalOf = (solve: (board: Board) => Solution<Cell>): number =>
    sum(
      boards.map((entry, at) => {
        const solution = solve(entry.board);
        if (solution.score > (records.get(at)?.score ?? entry.bestKnown)) records.set(at, solution);
        return solution.score;
      }),
    );
  const warm = (name: string, budget: Budget): Row => {
    let longest = 0;
    const total = totalOf((board) => {
      const start = performance.now();
      const solution = jewels.solve(board, null, budget);
      longest = Math.max(longest, performance.now() - start);
      return solution;
    });
    return row(name, total, `${(longest / 1000).toFixed(1)} s`);
  };

  const cold = Array.from({ length: COLD_ROUNDS }, () => totalOf((board) => solveCold(board, 1000)));
  printTable(
    'Jewels, twelve 10 × 10 boards',
    ['Search', 'Total', 'Of the best known', 'Of the independent best', 'Slowest board'],
    [
      row('1 s, cold', quantile(cold, 0.5)),
      warm('1 s, warm', { timeMs: 1000 }),
      warm('0.1 s, warm', { timeMs: 100 }),
      warm("A hint's work", { work: HINT_BUDGET.work }),
      warm("`/best`'s work", { work: BEST_BUDGET.work }),
      row('Greedy', sum(boards.map((entry) => greedyScore(entry.board)))),
      row('Independent best', independent),
      row('Best known', bestKnown),
    ],
  );
  console.log(`\nThe cold rounds: ${cold.map((total) => percent(total / bestKnown)).join(', ')}`);
  for (const [at, { score, moves }] of records) {
    const line = JSON.stringify(moves.map(({ row, col }) => [row, col]));
    console.log(`Board ${at + 1} has a new best of ${score}: ${line}`);
  }
}

function largeBoards(): void {
  const row = (side: number, [name, symbols]: (typeof MIXES)[number], seconds: number, count: number): Row => {
    const sample = drawBoards(side, symbols, count);
    const greedy = sum(sample.map(greedyScore));
    const runs = sample.map((board) => solveCold(board, 1000 * seconds));
    const gain = (scores: readonly number[]): string => percent(sum(scores) / greedy - 1);
    return [
      `${side} × ${side}`,
      name,
      `${seconds} s`,
      whole(greedy / count),
      gain(runs.map(({ score }) => score)),
      gain(runs.map(({ upperBound }) => upperBound)),
      `${whole(Math.max(...runs.map(({ megabytes }) => megabytes)))} MB`,
    ];
  };
  const rows = (side: number, seconds: number): Row[] => MIXES.map((mix) => row(side, mix, seconds, LARGE_BOARDS));
  printTable(
    'Jewels by size, cold',
    ['Size', 'Jewels', 'Time', 'Greedy', "Solver's gain", "Upper bound's gain", 'Peak memory'],
    // The last row shows the memory of a very wide beam.
    [...rows(20, 1), ...rows(50, 1), ...rows(100, 1), ...rows(100, 4), row(10, MIXES[1], 30, 1)],
  );
}

function smallBoards(): void {
  const rows = [6, 7].map((side) => [
    `${side} × ${side}`,
    ...MIXES.map(([, symbols]) => {
      const sample = drawBoards(side, symbols, SMALL_BOARDS);
      return `${sample.filter((board) => jewels.solve(board, null, { timeMs: 1000 }).optimal).length} of ${SMALL_BOARDS}`;
    }),
  ]);
  printTable('Jewels boards proven in 1 s, warm', ['Size', ...MIXES.map(([name]) => name)], rows);
}

/** Runs `gridgames solve` in a new process. */
function solveCold(board: Board, ms: number): ColdRun {
  const folder = mkdtempSync(join(tmpdir(), 'gridgames-'));
  const file = join(folder, 'board.txt');
  const hook = join(folder, 'memory.cjs');
  writeFileSync(file, board.join('\n'));
  writeFileSync(hook, REPORT_MEMORY);
  const args = ['--require', hook, COMMAND, 'solve', 'jewels', file, '--json', '--time-ms', String(ms)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  rmSync(folder, { recursive: true });
  if (status !== 0) throw new Error(`gridgames solve failed: ${stderr}`);
  return { ...JSON.parse(stdout), megabytes: Number(stderr) / 1024 };
}

function drawBoards(side: number, symbols: string, count: number): Board[] {
  const random = seededRandom(`bench ${side}`);
  const drawRow = (): string => Array.from({ length: side }, () => pickSymbol(random, symbols)).join('');
  return Array.from({ length: count }, () => Array.from({ length: side }, drawRow));
}

function greedyScore(board: Board): number {
  const codes = new JewelCodes(JEWELS);
  return new Grid(codes, codes.columnsOf(board)).playGreedily().score;
}

async function pgSpeed(): Promise<void> {
  const generated = (side: number, count: number): Board[] =>
    Array.from({ length: count }, (_, seed) =>
      pg.generate(seededRandom(`bench ${seed}`), { rows: side, cols: side }),
    ).flatMap((board) => (board.ok ? [board.value] : []));
  const cases: [string, readonly Board[], number][] = [
    ['Generated, 4 × 4', generated(4, 200), 8],
    ['Generated, 4 × 4', generated(4, 200), 1000],
    ['Fifteen prizes, 4 × 4', Array(20).fill(['*GPG', 'GPGP', 'PGPG', 'GPGP']), 1000],
    ['Generated, 6 × 6', generated(6, 50), 16],
  ];
  const rows: Row[] = [];
  for (const [name, sample, limit] of cases) {
    const times: number[] = [];
    for (const board of sample) times.push(await timeMs(() => pg.solve(board, limit, {})));
    rows.push([name, whole(limit), `${quantile(times, 0.5).toFixed(2)} ms`]);
  }
  printTable('P*G', ['Boards', 'Move limit', 'Median time'], rows);
}
