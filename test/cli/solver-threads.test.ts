import { join } from 'node:path';
import { solveInThreads } from '../../cli/server/solver-threads';
import { BEST_BUDGET } from '../../shared/engine/budgets';
import { pg } from '../../shared/kinds/pg/kind';
import { folderWith } from '../support/run';

const budget = BEST_BUDGET;

test('twelve searches are taken at once, and the next is told to come back', async () => {
  const { solve } = solveInThreads(join(__dirname, '../../dist/solver-worker.js'));
  await solve(pg, pg.classic, 8, budget);
  const results = await Promise.allSettled(Array.from({ length: 13 }, () => solve(pg, pg.classic, 8, budget)));
  expect(results.map(({ value, reason }) => value?.score ?? reason.message)).toEqual([
    ...Array(12).fill(12),
    'The solver is busy',
  ]);
});

test('a thread that dies fails only its own search', async () => {
  const folder = folderWith({
    'worker.js': 'exports.run = ({ args: [, movesLeft] }) => movesLeft || process.exit(1);',
  });
  const { solve } = solveInThreads(join(folder, 'worker.js'));
  const results = await Promise.allSettled([0, 5].map((movesLeft) => solve(pg, pg.classic, movesLeft, budget)));
  expect(results).toMatchObject([{ status: 'rejected' }, { value: 5 }]);
});
