import type { Board } from '../../shared/engine/board';
import { pgRules } from '../../shared/kinds/pg/rules';
import { parseFlags, readUrl } from '../command';
import { Dialogue } from '../terminal/dialogue';
import { playPg } from '../terminal/pg-dialogue';
import type { Scorekeeper } from '../terminal/scorekeeper';
import { serverScorekeeper } from '../terminal/server-scorekeeper';
import { standardStreams } from '../terminal/streams';

export const help = `Usage: gridgames pg [--server URL]

Play P*G: move the * with A (left), S (right), W (up) and Z (down). A G earns
5 points and a P earns 1. The answers may come from a file: gridgames pg < FILE

  --server URL  Play on that deployment, and ask for a name to rank the game there`;

export async function run(args: string[]): Promise<void> {
  const { values } = parseFlags(args, { server: { type: 'string' } });
  const streams = standardStreams();
  if (values.server === undefined) return Dialogue.hold(streams, playPg);
  const url = readUrl('--server', values.server);
  const startRanked = (board: Board, moveLimit: number): Promise<Scorekeeper> =>
    serverScorekeeper(url, { kind: pgRules.name, board, moveLimit }, streams.warn);
  return Dialogue.hold(streams, (dialogue) => playPg(dialogue, startRanked));
}
