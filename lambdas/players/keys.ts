/** The secrets that callers hold: a game's token and a player's key. Only their hashes are stored. */
import { createHash } from 'node:crypto';
import { accept, refuse } from '../../shared/engine/outcome';
import type { Context, Result } from '../context';
import { derivedId, hasExpired } from '../table/keys';
import type { StoredPlayer } from './items';

export const UNKNOWN_KEY = refuse('wrong-token', 'No player has this key');

export function newToken({ randomBytes }: Context): string {
  return randomBytes(24).toString('base64url');
}

export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('base64url');
}

/** A player's id follows from the key, so one read finds them. */
export function playerIdOf(key: string): string {
  return derivedId('player', key);
}

/** Unlike signIn, it also finds a player who has been removed. */
export async function holderOfKey({ store, now }: Context, key: string): Promise<StoredPlayer | undefined> {
  const player = await store.players.get(playerIdOf(key));
  return player?.keyHash === hashToken(key) && !hasExpired(player, now()) ? player : undefined;
}

export async function signIn(context: Context, key: string): Promise<Result<StoredPlayer>> {
  const player = await holderOfKey(context, key);
  return player && !player.removed ? accept(player) : UNKNOWN_KEY;
}
