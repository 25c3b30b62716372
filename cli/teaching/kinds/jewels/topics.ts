/** Which topic each Jewels case belongs to, and what it is judged on. */
import type { Jewel } from '../../../../shared/kinds/jewels/definitions';
import { hyphenated } from '../../cases/cases';
import type { Topic, Weights } from '../../cases/exercise';
import { isWild } from './jewel-cases';

export const WEIGHTS: Weights = { jewels: 50, falls: 15, edges: 5, refusals: 5, dialogue: 5, rank: 10, saving: 10 };

export function topicsOf(jewels: readonly Jewel[]): Topic[] {
  return [
    {
      name: 'dialogue',
      cases: [
        [/^starting-grid$/, ['start']],
        [/^classic-game$/, ['moves', 'scores', 'total']],
        [/^game-ends$/, ['total', 'ending']],
        [/^(small-e|blank-lines-and-spaces|windows-line-ends)$/, ['moves', 'total', 'ending']],
      ],
    },
    ...jewels.map(jewelTopic),
    {
      name: 'falls and edges',
      cases: [
        [/^fall|^long-game$/, ['moves', 'falls'], 'falls'],
        [/^empty-(column-stays|grid)$/, ['moves', 'falls'], 'edges'],
        [/-stops-at-the-|^(tall|wide)-grid$|^line-of-four$/, ['moves'], 'edges'],
      ],
    },
    {
      name: 'refusals',
      cases: [
        [/^refusal-costs-no-points$/, ['total']],
        [/-is-refused$|^empty-cells?-(is|are)-no-|^no-triple-left$|^unreadable-move$/, ['moves', 'refusals']],
      ],
    },
    { name: 'rank', cases: [[/^rank-|^names-with-spaces$/, ['rank']]] },
    {
      name: 'saving',
      cases: [
        [/^saving-to-an-empty-|^no-leaderboard-file$/, ['saved', 'ending']],
        [/^saving-|^leaderboard-without-/, ['saved']],
      ],
    },
  ];
}

/** A wildcard's triples hold other jewels, so only one of its cases counts the points, which depend on theirs. */
function jewelTopic(jewel: Jewel): Topic {
  const name = hyphenated(jewel.name);
  const aboutPoints = isWild(jewel) ? 'takes-every-partner.*' : '(up|down|left|right)(-left|-right)?';
  return {
    name: jewel.name,
    cases: [
      [new RegExp(`^${name}-${aboutPoints}$`), ['moves', 'points'], 'jewels'],
      [new RegExp(`^${name}-(up|down|left|right|takes|refuses)`), ['moves'], 'jewels'],
    ],
  };
}
