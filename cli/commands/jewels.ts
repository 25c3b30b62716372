import { existsSync } from 'node:fs';
import { MAX_SIDE } from '../../shared/engine/board';
import { jewelsRules } from '../../shared/kinds/jewels/rules';
import { readBoardFile } from '../board-file';
import { parseFlags, readUrl, usageError } from '../command';
import { Dialogue } from '../terminal/dialogue';
import { fileScorekeeper } from '../terminal/file-scorekeeper';
import { playJewels } from '../terminal/jewels-dialogue';
import { serverScorekeeper } from '../terminal/server-scorekeeper';
import { standardStreams } from '../terminal/streams';

const GRID = 'gameGrid.txt';
const LEADERBOARD = 'leaderboard.txt';
const MAX_LOCAL_SIDE = 1000;

export const help = `Usage: gridgames jewels [--grid FILE] [--leaderboard FILE] [--server URL]

Play Jewels: select one end of a line of three by its row and column, counted
from 0, or enter E to end. The answers may come from a file: gridgames jewels < FILE

  --grid FILE         The board, up to ${MAX_LOCAL_SIDE} × ${MAX_LOCAL_SIDE} (default ${GRID}, else the classic board)
  --leaderboard FILE  Where the score is added and ranked (default ${LEADERBOARD})
  --server URL        Play and rank on that deployment instead, on a board up to ${MAX_SIDE} × ${MAX_SIDE}`;

export async function run(args: string[]): Promise<void> {
  const { values } = parseFlags(args, {
    grid: { type: 'string' },
    leaderboard: { type: 'string' },
    server: { type: 'string' },
  });
  const url = values.server === undefined ? undefined : readUrl('--server', values.server);
  if (url && values.leaderboard !== undefined) throw usageError('Give --leaderboard or --server, not both');
  if (values.grid === '' || values.leaderboard === '') throw usageError('A file name cannot be empty');

  const streams = standardStreams();
  const rules = jewelsRules();
  const grid = values.grid ?? (existsSync(GRID) ? GRID : undefined);
  if (!grid) streams.warn(`There is no ${GRID} in this folder, so this is the classic board`);
  const board = grid ? readBoardFile(rules, grid, url ? MAX_SIDE : MAX_LOCAL_SIDE) : rules.classic;
  const scorekeeper = url
    ? await serverScorekeeper(url, { kind: rules.name, board }, streams.warn)
    : fileScorekeeper(values.leaderboard ?? LEADERBOARD, streams.warn);
  return Dialogue.hold(streams, (dialogue) => playJewels(dialogue, rules, board, scorekeeper));
}
