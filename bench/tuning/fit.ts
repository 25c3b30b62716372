/** Fits the Jewels solver's weights by self-play on boards of its own. docs/solver.md has the commands. */
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type Random, seededRandom } from '../../shared/engine/random';
import { JEWELS } from '../../shared/kinds/jewels/definitions';
import { Features, OUTPUT_AT, PATTERNS_AT, WEIGHT_COUNT } from '../../shared/kinds/jewels/solver/features';
import { JewelTable } from '../../shared/kinds/jewels/solver/jewel-table';
import { Position } from '../../shared/kinds/jewels/solver/position';
import { formatWeights, parseWeights } from '../../shared/kinds/jewels/solver/weights';
import { Learner } from './learner';
import { SelfPlay } from './self-play';

const { values: flags } = parseArgs({
  options: {
    from: { type: 'string' },
    to: { type: 'string', default: 'shared/kinds/jewels/solver/fitted.json' },
    games: { type: 'string', default: '20000' },
    width: { type: 'string', default: '8' },
    rate: { type: 'string', default: '0.002' },
    seed: { type: 'string', default: 'fit' },
  },
});

const COLS = 10;
const MOST_ROWS = 20;
const GAMES_A_STEP = 4;
const GAMES_A_REPORT = 2000;

function firstWeights(random: Random): Float32Array {
  const spread = (at: number): number => (at < OUTPUT_AT ? 0.05 : at < PATTERNS_AT ? 0.2 : 0);
  return Float32Array.from({ length: WEIGHT_COUNT }, (_, at) => (spread(at) * (random(2001) - 1000)) / 1000);
}

/** Half of the boards have the first four jewels and half have all nine. One in sixteen is taller than 10. */
function drawColumns(random: Random, game: number): Uint8Array[] {
  const rows = random(16) === 0 ? 11 + random(MOST_ROWS - 10) : 10;
  const jewels = game % 2 === 0 ? 4 : 9;
  return Array.from({ length: COLS }, () => Uint8Array.from({ length: rows }, () => 1 + random(jewels)));
}

function fit(games: number, width: number, rate: number): void {
  const random = seededRandom(flags.seed);
  const weights = flags.from ? parseWeights(JSON.parse(readFileSync(flags.from, 'utf8'))) : firstWeights(random);
  const table = new JewelTable(JEWELS);
  const features = new Features(table);
  const position = new Position(table, features, weights, MOST_ROWS, COLS);
  const selfPlay = new SelfPlay(position, width);
  const learner = new Learner(weights, features);
  let wasted = 0;
  for (let game = 1; game <= games; game++) {
    const columns = drawColumns(random, game);
    const worth = columns.flatMap((jewels) => [...jewels]).reduce((sum, jewel) => sum + (table.points[jewel] ?? 0), 0);
    position.forgetAllBut(new Int32Array());
    const depths = selfPlay.play(position.idsOf(columns), worth);
    learner.study(position, depths);
    if (game % GAMES_A_STEP === 0) learner.step(rate * Math.min(1, 0.01 + 1.2 * (1 - game / games)));
    wasted += Math.min(...depths.flat().map((lesson) => lesson.worth));
    if (game % GAMES_A_REPORT === 0 || game === games) {
      const played = game % GAMES_A_REPORT || GAMES_A_REPORT;
      const seconds = (process.cpuUsage().user / 1e6).toFixed(0);
      console.log(`${game} games, ${seconds} s: ${(wasted / played).toFixed(1)} points left on a board`);
      writeFileSync(flags.to, `${JSON.stringify(formatWeights(weights))}\n`);
      wasted = 0;
    }
  }
}

fit(Number(flags.games), Number(flags.width), Number(flags.rate));
