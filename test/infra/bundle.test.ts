import { buildSync } from 'esbuild';
import { LAMBDA_BUNDLE_OPTIONS } from '../../infra/bundle';

function sourcesOf(handler) {
  const entryPoints = [`lambdas/handlers/${handler}.ts`];
  const { metafile } = buildSync({ ...LAMBDA_BUNDLE_OPTIONS, entryPoints, write: false, metafile: true });
  const { inputs } = Object.values(metafile.outputs)[0];
  return Object.keys(inputs).filter((path) => !path.includes('node_modules') && inputs[path].bytesInOutput > 0);
}

test('only the solver function carries a solver', () => {
  const solvers = (handler) =>
    sourcesOf(handler).filter((path) => /solver|grading|review/.test(path) && path.startsWith('shared'));
  expect(solvers('play')).toEqual([]);
  expect(solvers('leaderboard')).toEqual([]);
  expect(solvers('solver')).toContain('shared/kinds/pg/solver.ts');
});
