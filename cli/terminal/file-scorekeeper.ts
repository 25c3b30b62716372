/** Saves a game to leaderboard.txt and ranks it among the entries that were there. */

import { type NamedScore, placeOf, type ScoreCount, standingOf } from '../../shared/engine/ranking';
import { formatEntryLine, parseEntries } from '../../shared/text/leaderboard-text';
import { counted, type Encoding, printable, type TextLine } from '../../shared/text/text';
import { CommandError, causeOf, printablePath } from '../command';
import { appendLine } from './append-line';
import { restoreEscapes } from './encode-text';
import { describeEntry, type Scorekeeper } from './scorekeeper';

const MOST_REPORTED = 20;

export function fileScorekeeper(path: string, warn: (line: string) => void): Scorekeeper {
  const file = printablePath(path);
  return {
    async finish(entry) {
      const { text, encoding } = await appendLine(path, formatEntryLine(entry)).catch((error: unknown) => {
        throw new CommandError(`Cannot write ${file}: ${causeOf(error)}. Not saved: ${describeEntry(entry)}`);
      });
      let unreadable = 0;
      const report = (line: TextLine): void => {
        if (++unreadable > MOST_REPORTED) return;
        warn(`${file}, line ${line.number}: "${printable(line.text)}" is not a name and a score, so it is not ranked`);
      };
      const sentence = rankSentence(entry, parseEntries(text, report), encoding);
      const more = unreadable - MOST_REPORTED;
      if (more > 0) warn(`${file}: ${counted(more, 'more line')} cannot be read either`);
      return sentence;
    },
  };
}

/** Keeps a count and the earliest holder for each score, and none of the other entries. */
function rankSentence(entry: NamedScore, earlier: Iterable<NamedScore>, encoding: Encoding): string {
  const tally = new Map<number | null, ScoreCount & NamedScore>();
  const count = ({ name, score }: NamedScore): void => {
    const known = tally.get(score);
    if (known) known.count++;
    else tally.set(score, { name, score, count: 1 });
  };
  for (const other of earlier) count(other);
  count(entry);

  const holderOf = (score: number | null): NamedScore | null => {
    const holder = tally.get(score);
    return holder ? { name: printable(restoreEscapes(holder.name, encoding), 100), score: holder.score } : null;
  };
  const place = placeOf([...tally.values()], entry.score);
  return standingOf(entry, place, holderOf(place.higher), holderOf(place.lower)).message;
}
