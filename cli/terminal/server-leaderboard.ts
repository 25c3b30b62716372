/**
 * Ranks a game on a deployment. The game itself is played by the local engine, so its output is that of a local game.
 * Its moves are sent in one request at the end, since a class's command files would hit the throttle with one each.
 */
import { ApiError, Client, type ClientOptions, hasCode } from '../../shared/api/client';
import type { Game } from '../../shared/api/types';
import type { PuzzleSpec } from '../../shared/engine/puzzle';
import { printable } from '../../shared/text/text';
import { CommandError, shown } from '../command';
import { KEY_ADVICE } from '../key';
import { describeEntry, type SaveGame } from './dialogue';

export async function serverLeaderboard(
  url: string,
  spec: PuzzleSpec,
  warn: (line: string) => void,
  options: ClientOptions = {},
): Promise<SaveGame> {
  let warned = false;
  const client = new Client(url, {
    timeoutMs: 10_000,
    onRetry(error) {
      if (!warned) warn(`${shown(error.message)}. Trying again…`);
      warned = true;
    },
    ...options,
  });

  /** The URL may lead to some other server, so the parts of a reply that are used are checked. */
  async function send<Reply extends { game?: Partial<Game> }>(
    request: Promise<Reply>,
    consequence: string,
  ): Promise<Reply> {
    try {
      const reply = await request;
      if (typeof reply.game?.id === 'string' && typeof reply.game.version === 'number') return reply;
      throw new ApiError(`${url} answered, and not as gridgames does`, 200);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const advice = hasCode(error, 'invite-only') ? `\n${KEY_ADVICE}` : '';
      throw new CommandError(`${shown(error.message)}. ${consequence}${advice}`);
    } finally {
      warned = false;
    }
  }

  const { game, token } = await send(client.createGame(spec), 'The game was not started');
  const access = { id: game.id, token };
  return async (entry, moves) => {
    const notSaved = `No entry was made for ${describeEntry(entry)}`;
    const played = moves.length > 0 ? (await send(client.move(access, game.version, [...moves]), notSaved)).game : game;
    if (played.score !== entry.score) {
      throw new CommandError(`The server scores this game differently, so it has other rules. ${notSaved}`);
    }
    const unconfirmed = `The server did not confirm the entry for ${describeEntry(entry)}`;
    const { standing } = await send(client.finish(access, entry.name), unconfirmed);
    if (typeof standing?.message !== 'string') throw new CommandError(unconfirmed);
    return printable(standing.message, 500);
  };
}
