import { createHash } from 'node:crypto';
import { Gradient } from '../../../bench/tuning/learner';
import { train } from '../../../bench/tuning/training';
import { JEWELS } from '../../../shared/kinds/jewels/definitions';
import { JewelCodes } from '../../../shared/kinds/jewels/solver/codes';
import { Features, OUTPUT_AT, PATTERNS_AT, WEIGHT_COUNT } from '../../../shared/kinds/jewels/solver/features';
import { formatWeights, OUTPUT_POINTS, PARTS, parseWeights } from '../../../shared/kinds/jewels/solver/network';
import { Position } from '../../../shared/kinds/jewels/solver/position';
import stored from '../../../shared/kinds/jewels/solver/weights.json';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test('in a short training the loss falls, and the games leave fewer points behind', () => {
  const games = [];
  train('test', [{ games: 200, cols: 5, width: 3, rate: 0.004 }], (game) => games.push(game));
  const [first, last] = [games.slice(0, 40), games.slice(-80)];
  expect(mean(last.map(({ loss }) => loss))).toBeLessThan(0.25 * mean(first.map(({ loss }) => loss)));
  expect(mean(last.map(({ waste }) => waste))).toBeLessThan(mean(first.map(({ waste }) => waste)));
});

function digestOf(seed) {
  const weights = train(seed, [{ games: 24, cols: 6, width: 6, rate: 0.004 }], () => {});
  return createHash('sha256').update(formatWeights(weights)).digest('hex').slice(0, 16);
}

// If this fails, `npm run train` no longer makes weights.json. Run it, and put the new digest here.
test('a seed gives the weights that it gave when weights.json was made, and another seed gives others', () => {
  expect(digestOf('gridgames')).toBe('90e5a6b487892c3d');
  expect(digestOf('another')).not.toBe(digestOf('gridgames'));
});

test.each([
  ['hidden', 0, OUTPUT_AT],
  ['output', OUTPUT_AT, PATTERNS_AT],
  ['direct', PATTERNS_AT, WEIGHT_COUNT],
])("the gradient of the %s weights is the slope of the solver's own rating", (_, from, to) => {
  const weights = parseWeights(stored);
  const codes = new JewelCodes(JEWELS);
  const features = new Features(codes);
  const position = new Position(codes, features, weights, 6, 5);
  const ids = position.idsOf(codes.columnsOf(['T.+..', 'TW/.D', 'T-WD|', 'SSDW\\', 'WDS+T', '|/-TW']));
  const wasteNow = () => {
    position.network.clear();
    position.load(ids, 0);
    return position.waste / PARTS;
  };
  const before = wasteNow();
  const gradient = new Gradient(weights, features);
  // Two errors that cancel, so that no part of them is shared.
  const empty = position.idsOf(codes.columnsOf(['.....']));
  const emptyWaste = () => {
    position.load(empty, 0);
    return position.waste / PARTS;
  };
  const gapBefore = before - emptyWaste();
  gradient.add(position, [
    [
      { ids, worth: 0, predicted: 1, target: 0 },
      { ids: empty, worth: 0, predicted: 0, target: 1 },
    ],
  ]);
  const slopes = gradient.values.subarray(from, to);
  const squares = slopes.reduce((sum, slope) => sum + slope * slope, 0);
  slopes.forEach((slope, at) => {
    weights[from + at] += (0.1 * slope) / squares;
  });
  expect((wasteNow() - emptyWaste() - gapBefore) / (0.1 * OUTPUT_POINTS)).toBeCloseTo(1, 1);
});
