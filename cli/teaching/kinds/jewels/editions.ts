/** The two editions of the course's exercise. `gridgames jewels` follows the first. */

import { GRID } from '../../../kinds/jewels/command';
import type { Edition } from '../../cases/exercise';

const COMMANDS = 'command.txt';

export const EDITIONS: readonly Edition[] = [
  { name: '2018' },
  {
    name: '2022',
    files: { arguments: [GRID, COMMANDS], input: COMMANDS, output: 'monitoring.txt' },
    leavesOut: /empty-leaderboard|no-leaderboard-file/,
    reword: rewordFor2022,
  },
];

/** That edition has no full stops and more blank lines, and answers a jewel without a triple with the grid and 0 points. */
function rewordFor2022(dialogue: string): string {
  const [opening = '', ...answers] = dialogue.split(/^(?=Select coordinate)/m);
  let grid = opening.replace('Game grid:\n\n', '');
  const reworded = answers.map((answer) => {
    grid = /\n\n(.*)^Score:/ms.exec(answer)?.[1] ?? grid;
    return answer
      .replace(/^No match.*/m, () => `\n${grid}Score: 0 points.`)
      .replace(/^Score: (.*)\.$/m, 'Score: $1\n')
      .replace(/^Please enter.*/m, '\n$&\n')
      .replace(/^(Total score: .*)\.$/m, '$1')
      .replace(/^Your rank/m, '\n$&')
      .replace(/(\d+ points? higher than .*) and (\d+ points? lower than .*)/, '$2 and $1');
  });
  return opening + reworded.join('');
}
