/** Making a player, and joining by an invite, which may be one request. */
import type { Replies } from '../../../shared/api/routes';
import type { Club } from '../../../shared/api/types';
import { LIFETIME_DAYS } from '../../../shared/engine/game';
import { accept, mapOutcome } from '../../../shared/engine/outcome';
import { derivedId, expiryAfter } from '../../store/keys';
import { DEFAULT_NAME } from '../../store/players';
import { viewOfClub } from '../clubs/clubs';
import { joinByInvite } from '../clubs/membership';
import type { Context, Operation, Result } from '../context';
import { readName } from '../fields';
import { hashToken, keyFrom, signIn } from '../players/keys';

export const createPlayer: Operation<'createPlayer'> = async (context, { body, club }) => {
  const made = await addPlayer(context, body);
  if (!made.ok || !club) return made;
  return mapOutcome(await join(context, club.id, club.invite, made.value.player.id), () => made.value);
};

export const joinClub: Operation<'joinClub'> = (context, { id, player, body }) =>
  join(context, id, body.invite, player.id);

export const newPlayerId = (nonce: string): string => derivedId('new player', nonce);

/**
 * The id and the key follow from the request's nonce, so that a request whose reply was lost can be sent again. Otherwise
 * the first attempt would leave a member behind whose key nobody has, and who may even own the club.
 */
export async function addPlayer(
  context: Context,
  { name: typed, nonce = context.randomBytes(24).toString('hex') }: { name?: string; nonce?: string },
): Promise<Result<Replies['createPlayer']>> {
  const name = readName(typed ?? DEFAULT_NAME);
  if (!name.ok) return name;
  const id = newPlayerId(nonce);
  const key = keyFrom(id, nonce);
  const now = context.now();
  const fields = {
    id,
    name: name.value,
    named: typed !== undefined,
    keyHash: hashToken(key),
    createdAt: now.toISOString(),
    clubs: {},
  };
  const isNew = await context.store.players.create({ ...fields, expiresAt: expiryAfter(now, LIFETIME_DAYS) });
  return mapOutcome(isNew ? accept(fields) : await signIn(context, key), ({ name }) => ({ player: { id, name }, key }));
}

/** The first to join a club that was started for an owner of the site becomes one. */
async function join(
  context: Context,
  clubId: string,
  invite: string,
  playerId: string,
): Promise<Result<{ club: Club }>> {
  const joined = await joinByInvite(context, clubId, invite, playerId);
  if (joined.ok && joined.value.members[0] === playerId) await context.store.site.claim(clubId, playerId);
  return mapOutcome(joined, (club) => ({ club: viewOfClub(club) }));
}
