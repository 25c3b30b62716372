/** Adding and revoking a player's credentials: the keys and passkeys with which they prove who they are. */
import { MAX_KEYS } from '../../../shared/api/routes/keys';
import { accept, mapOutcome } from '../../../shared/engine/outcome';
import { untilWon } from '../../aws';
import type { StoredPlayer } from '../../store/players';
import type { Context, Operation, Result } from '../context';
import { hashToken, keyFrom, keyHashesOf, signIn } from './keys';

export const createKey: Operation<'createKey'> = async (context, { player, token }) => {
  const added = await addKey(context, player.id, () => signIn(context, token));
  return mapOutcome(added, ({ key }) => ({ key }));
};

/** The key that asks becomes the player's first key, so no later key will push it out. */
export const revokeOtherKeys: Operation<'revokeOtherKeys'> = (context, { token }) =>
  changeOwnCredentials(context, token, (player) => accept({ ...withKeys(player, [hashToken(token)]), passkeys: [] }));

export const revokeKey: Operation<'revokeKey'> = (context, { token }) =>
  changeOwnCredentials(context, token, (player) => {
    const others = keyHashesOf(player).filter((hash) => hash !== hashToken(token));
    return accept(withKeys(player, others));
  });

function withKeys(player: StoredPlayer, [keyHash = '', ...later]: readonly string[]): StoredPlayer {
  return { ...player, keyHash, laterKeyHashes: later.slice(1 - MAX_KEYS) };
}

/**
 * Gives the player a new key. At the limit it replaces the oldest key but one: the oldest is the one in the link that
 * the player is most likely to have saved. `authorize` reads the player, and refuses if the caller may not have a key.
 */
export async function addKey(
  context: Context,
  playerId: string,
  authorize: () => Promise<Result<StoredPlayer>>,
): Promise<Result<{ player: StoredPlayer; key: string }>> {
  const key = keyFrom(playerId, context.randomBytes(24).toString('hex'));
  const hash = hashToken(key);
  const changed = await changeCredentials(context, async () =>
    mapOutcome(await authorize(), (player) => withKeys(player, [...new Set(keyHashesOf(player)).add(hash)])),
  );
  return mapOutcome(changed, (player) => ({ player, key }));
}

/** Changes the credentials of the player who has this key. */
export async function changeOwnCredentials(
  context: Context,
  key: string,
  change: (player: StoredPlayer) => Result<StoredPlayer>,
): Promise<Result<undefined>> {
  const changed = await changeCredentials(context, async () => {
    const player = await signIn(context, key);
    return player.ok ? change(player.value) : player;
  });
  return mapOutcome(changed, () => undefined);
}

/**
 * `decide` reads the player and returns them with the credentials that they should have. It runs again if another request
 * changed the credentials meanwhile, so a key that has just been revoked cannot add a new one.
 */
function changeCredentials(
  { store }: Context,
  decide: () => Promise<Result<StoredPlayer>>,
): Promise<Result<StoredPlayer>> {
  return untilWon(async () => {
    const changed = await decide();
    return !changed.ok || (await store.players.saveCredentials(changed.value.id, changed.value)) ? changed : undefined;
  });
}
