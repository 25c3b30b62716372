/**
 * The secrets that callers hold: a free game's token and a player's key. Only their hashes are stored. Comparing hashes
 * with `===` is safe: the timing reveals only how much of a hash matches, which does not help to find a secret.
 */
import { hash } from 'node:crypto';
import { accept, refuse } from '../../../shared/engine/outcome';
import { derivedId, hasExpired } from '../../store/keys';
import type { StoredPlayer } from '../../store/players';
import type { Context, Result } from '../context';

export const UNKNOWN_KEY = refuse('wrong-token', 'No player has this key');

const REVOKED_KEY: Result<never> = {
  ok: false,
  refusal: { code: 'wrong-token', detail: 'This key has been revoked. Sign in again', revoked: true },
};

/** A key is its player's id followed by a secret, so that one read finds the player whichever key is sent. */
const KEY = /^([0-9a-f]{20})[\w-]{32}$/;

/** A player's first key may also be a secret alone, from which their id was derived. */
const BARE_KEY = /^(?!game-)[\w-]{32}$/;

/** The prefix tells a free game's token from a bare key, so that a move in a free game does not look for a player. */
export function newToken({ randomBytes }: Context): string {
  return `game-${randomBytes(20).toString('base64url')}`;
}

/** The same seed gives the same key, so it has to be random and secret. */
export function keyFrom(playerId: string, seed: string): string {
  return playerId + hashToken(seed).slice(0, 32);
}

export function hashToken(token: string): string {
  return hash('sha256', token, 'base64url');
}

/** The player whom a key claims to belong to, or undefined if the text does not have the form of a key. */
export function playerIdOf(key: string): string | undefined {
  return BARE_KEY.test(key) ? derivedId('player', key) : KEY.exec(key)?.[1];
}

export async function signIn(context: Context, key: string): Promise<Result<StoredPlayer>> {
  return checkKey(await claimedPlayer(context, key), key, context.now());
}

/** Signs in a player who has been read already. */
export function checkKey(player: StoredPlayer | undefined, key: string, now: Date): Result<StoredPlayer> {
  if (!player || !isActive(player, now)) return UNKNOWN_KEY;
  return hasKey(player, key) ? accept(player) : REVOKED_KEY;
}

/** Like signIn, but it also lets in a player who has been deleted. */
export async function signInEvenIfDeleted(context: Context, key: string): Promise<Result<StoredPlayer>> {
  const player = await claimedPlayer(context, key);
  const isDeleted = player?.removed && hasKey(player, key) && !hasExpired(player, context.now());
  return isDeleted ? accept(player) : checkKey(player, key, context.now());
}

export function isActive(player: StoredPlayer, now: Date): boolean {
  return !player.removed && !hasExpired(player, now);
}

function claimedPlayer({ store }: Context, key: string): Promise<StoredPlayer | undefined> {
  return store.players.get(playerIdOf(key) ?? '');
}

/** The oldest first. */
export function keyHashesOf({ keyHash, laterKeyHashes = [] }: StoredPlayer): string[] {
  return keyHash ? [keyHash, ...laterKeyHashes] : [];
}

function hasKey(player: StoredPlayer, key: string): boolean {
  return keyHashesOf(player).includes(hashToken(key));
}
