import type { Cell } from '../../engine/board';
import type { Weekday } from '../../engine/challenge';
import type { ChallengeSource, Setup } from '../../engine/kind';
import { deal, pick, pickSymbol, type Random } from '../../engine/random';
import type { Jewel } from './definitions';
import { quickJewels } from './quick-rules';

interface Recipe {
  readonly cols: number;
  /** How many there are of each jewel. STRAIGHT and SLANTED stand for a maths symbol that is chosen for the board. */
  readonly counts: Readonly<Record<string, number>>;
}

/** A board has at most one symbol from each of these sets, so that no two of its jewels look alike. */
const STRAIGHT = '+-|';
const SLANTED = '/\\';

/** Each day of a grade has its own shape or mix, so that no board looks like yesterday's. */
const RECIPES: Readonly<Record<Weekday, Recipe>> = {
  1: { cols: 6, counts: { D: 9, S: 8, T: 7, W: 6 } },
  2: { cols: 5, counts: { D: 8, S: 7, T: 8, W: 7 } },
  3: { cols: 6, counts: { D: 10, S: 7, T: 7, W: 5, [STRAIGHT]: 7 } },
  4: { cols: 5, counts: { D: 9, T: 7, W: 5, [STRAIGHT]: 9 } },
  5: { cols: 6, counts: { D: 7, S: 7, T: 7, W: 6, [SLANTED]: 9 } },
  6: { cols: 6, counts: { D: 9, S: 6, T: 6, W: 6, [STRAIGHT]: 5, [SLANTED]: 4 } },
  7: { cols: 6, counts: { D: 10, S: 8, W: 5, [STRAIGHT]: 7, [SLANTED]: 6 } },
};

/** Training brings in one idea at a time: level 1 has only the three shapes, and level 2 adds the wildcard. */
const STARTERS: Readonly<Record<1 | 2, readonly Recipe[]>> = {
  1: [
    { cols: 4, counts: { S: 8, T: 8 } },
    { cols: 4, counts: { D: 9, S: 7 } },
    { cols: 4, counts: { D: 9, T: 7 } },
    { cols: 4, counts: { D: 6, S: 5, T: 5 } },
  ],
  2: [
    { cols: 4, counts: { D: 6, S: 5, T: 3, W: 2 } },
    { cols: 4, counts: { D: 5, S: 3, T: 5, W: 3 } },
    { cols: 5, counts: { D: 7, S: 5, T: 5, W: 3 } },
  ],
};

function dealTo({ cols, counts }: Recipe, random: Random): Setup {
  const bag = Object.entries(counts).flatMap(([symbols, count]) => [...pickSymbol(random, symbols).repeat(count)]);
  return { board: deal(random, bag, cols), moveLimit: null };
}

/** Returns undefined if the list lacks a jewel that the recipes use: such a game has no daily challenge. */
export function jewelsChallenge(jewels: readonly Jewel[]): ChallengeSource<Cell> | undefined {
  const needed = Object.values(RECIPES).flatMap(({ counts }) => [...Object.keys(counts).join('')]);
  if (!needed.every((symbol) => jewels.some((jewel) => jewel.symbol === symbol))) return undefined;
  return {
    candidate: (random, { weekday }) => dealTo(RECIPES[weekday], random),
    starter: (random, level) => dealTo(pick(random, STARTERS[level]), random),
    // People foresee falling jewels little better than the simulated hasty player does, so its chances are set high.
    solveChance: { easy: 0.08, medium: 0.025, hard: 0.008 },
    quickRules: ({ board }) => quickJewels(jewels, board),
  };
}
