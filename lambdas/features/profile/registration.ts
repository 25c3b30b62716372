/** Making a player, who may join a club in the same request. */
import { LIFETIME_DAYS } from '../../../shared/engine/game';
import { accept, mapOutcome } from '../../../shared/engine/outcome';
import { derivedId, expiryAfter } from '../../store/keys';
import { DEFAULT_NAME } from '../../store/players';
import { joinByInvite } from '../clubs/membership';
import type { Operation } from '../context';
import { readName } from '../fields';
import { hashToken, keyFrom, signIn } from '../players/keys';

/**
 * The id and the key follow from the request's nonce, so that a request whose reply was lost can be sent again. Otherwise
 * the first attempt would leave a member behind whose key nobody has, and who may even own the club.
 */
export const createPlayer: Operation<'createPlayer'> = async (context, { body, club }) => {
  const name = readName(body.name ?? DEFAULT_NAME);
  if (!name.ok) return name;
  const { nonce = context.randomBytes(24).toString('hex') } = body;
  const id = derivedId('new player', nonce);
  const key = keyFrom(id, nonce);
  const now = context.now();
  const fields = {
    id,
    name: name.value,
    named: body.name !== undefined,
    keyHash: hashToken(key),
    createdAt: now.toISOString(),
    clubs: {},
  };
  const isNew = await context.store.players.create({ ...fields, expiresAt: expiryAfter(now, LIFETIME_DAYS) });
  const player = isNew ? accept(fields) : await signIn(context, key);
  if (!player.ok) return player;
  const reply = { player: { id, name: player.value.name }, key };
  return club ? mapOutcome(await joinByInvite(context, club.id, club.invite, id), () => reply) : accept(reply);
};
