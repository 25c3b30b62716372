/** Which topic each Jewels case belongs to, and what it is judged on. */
import type { Jewel } from '../../../../shared/kinds/jewels/definitions';
import { hyphenated } from '../../cases/cases';
import type { Topic } from '../../cases/exercise';
import { isWild } from './jewel-cases';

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
        [/^fall|^empty-(column-stays|grid)$|^long-game$/, ['moves', 'falls']],
        [/-stops-at-the-|^(tall|wide)-grid$|^line-of-four$/, ['moves']],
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
      [new RegExp(`^${name}-${aboutPoints}$`), ['moves', 'points']],
      [new RegExp(`^${name}-(up|down|left|right|takes|refuses)`), ['moves']],
    ],
  };
}
