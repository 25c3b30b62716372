/** `npm run train [-- --seed TEXT --to FILE]`. It is bundled first, which makes the inner loops much faster. */
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { formatWeights } from '../../shared/kinds/jewels/solver/network';
import { type Stage, train } from './training';

const STAGES: readonly Stage[] = [
  { games: 25_000, cols: 6, width: 6, rate: 0.004 },
  { games: 30_000, cols: 7, width: 10, rate: 0.002 },
  { games: 25_000, cols: 9, width: 14, rate: 0.0012 },
  { games: 20_000, cols: 10, width: 24, rate: 0.0008 },
];
const GAMES_A_REPORT = 5000;

const { values: flags } = parseArgs({
  options: {
    seed: { type: 'string', default: 'gridgames' },
    to: { type: 'string', default: 'shared/kinds/jewels/solver/weights.json' },
  },
});

let games = 0;
let loss = 0;
let waste = 0;
train(flags.seed, STAGES, (report) => {
  loss += report.loss / GAMES_A_REPORT;
  waste += report.waste / GAMES_A_REPORT;
  if (++games % GAMES_A_REPORT > 0) return;
  const seconds = (process.cpuUsage().user / 1e6).toFixed(0);
  console.log(`${games} games, ${seconds} s of CPU: loss ${loss.toFixed(0)}, ${waste.toFixed(1)} points left a board`);
  writeFileSync(flags.to, `${JSON.stringify(formatWeights(report.weights))}\n`);
  loss = 0;
  waste = 0;
});
