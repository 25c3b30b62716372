/** Enters the arena's games on a site, where the class can see the leaderboards and watch the replays. */
import { ApiError, Client } from '../../../shared/api/client';
import type { Setup } from '../../../shared/engine/kind';
import { puzzleId } from '../../../shared/engine/puzzle';
import { MAX_NAME_LENGTH } from '../../../shared/text/name';
import { CommandError, shown } from '../../command';
import { KEY_ADVICE } from '../../key';
import type { Bot } from './games';

export interface Site {
  readonly url: string;
  /** A private site needs a player's key. */
  readonly key?: string;
}

/** Finds a wrong URL or key before the bots have played, by creating the first board's puzzle. */
export async function checkSite({ url, key }: Site, kind: string, [setup]: readonly Setup[]): Promise<void> {
  const creating = new Client(url, { key, attempts: 3 }).createPuzzle({ kind, ...setup });
  await explainedByApi(creating, 'No bot was run');
}

/** Yields a line with a link for each board and for each game. One request goes at a time, to stay under the throttle. */
export async function* publish(
  { url, key }: Site,
  kind: string,
  boards: readonly Setup[],
  bots: readonly Bot[],
): AsyncGenerator<string> {
  const client = new Client(url, { key });
  for (const [index, { board, moveLimit }] of boards.entries()) {
    const address = `${kind}/puzzle/${puzzleId(kind, board, moveLimit)}`;
    yield `Board ${index + 1}: ${url}/#/scores/${address}`;
    for (const { name, games, error } of bots) {
      const played = games[index];
      if (error || !played) continue;
      const enter = async (): Promise<string> => {
        const { game, token } = await client.createGame({ kind, board, moveLimit });
        const access = { id: game.id, token };
        if (played.moves.length > 0) await client.move(access, game.version, played.moves);
        await client.finish(access, [...shown(name)].slice(0, MAX_NAME_LENGTH).join(''));
        return game.id;
      };
      const id = await explainedByApi(enter(), 'Only the games that are listed above were entered');
      yield `  ${shown(name)}, ${played.score}: ${url}/#/replay/${shown(id)}/${address}`;
    }
  }
}

async function explainedByApi<Reply>(request: Promise<Reply>, outcome: string): Promise<Reply> {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const advice = error.status === 401 ? `. ${KEY_ADVICE}` : '';
    throw new CommandError(`${shown(error.message)}. ${outcome}${advice}`);
  }
}
