/**
 * Who may call a route, on an open site and on a private one. The handler runs the check that the route's `audience` names,
 * and only then its operation.
 */
import * as v from 'valibot';
import type { ProblemFacts } from '../../shared/api/problems';
import type { Audience } from '../../shared/api/routes';
import { INVITATION } from '../../shared/api/routes/players';
import { LIFETIME_DAYS } from '../../shared/engine/game';
import { accept, mapOutcome, refuse } from '../../shared/engine/outcome';
import { checkRole } from '../features/clubs/clubs';
import { checkInvite } from '../features/clubs/membership';
import type { Context, Granted, Result } from '../features/context';
import { checkKey, hashToken, playerIdOf, signIn, signInEvenIfDeleted } from '../features/players/keys';
import { refuseUntilClosed } from '../features/seal';
import type { StoredGame } from '../store/games';
import { hasExpired } from '../store/keys';
import type { StoredPlayer } from '../store/players';

/** The parts of a request that decide access. `token` is '' if none was sent, and `id` is the `{id}` in the route's path. */
interface Claim {
  readonly token: string;
  readonly id?: string;
  readonly body: unknown;
}

type Check<Loaded> = (context: Context, claim: Claim) => Promise<Result<Loaded>>;

const NO_GAME = refuse(
  'not-found',
  `There is no game with this id. An unfinished game expires after ${LIFETIME_DAYS} days`,
);
const WRONG_TOKEN = refuse('wrong-token', "This is not the game's token");

export const ACCESS_CHECKS: { readonly [Who in Audience]: Check<Granted[Who]> } = {
  anyone: async () => accept({}),

  /** Somebody who asks to become a player. On a private site they need a club's current invite. */
  async newcomer(context, { body }) {
    const { club, invite } = v.parse(INVITATION, body);
    if (club === undefined && invite === undefined) return context.access === 'open' ? accept({}) : refuseStranger();
    if (club === undefined) return refuse('invalid-request', 'club: it is required with an invite');
    if (invite === undefined) return refuse('invalid-request', 'invite: it is required with a club');
    return mapOutcome(checkInvite(await context.store.clubs.get(club), invite), (club) => ({ club }));
  },

  /** Anyone on an open site, and any player on a private one. */
  async visitor(context, { token }) {
    if (context.access === 'open') return accept({});
    const player = await signIn(context, token);
    return player.ok ? accept({}) : refuseStranger(player.refusal);
  },

  /** The game's holder, or a visitor. Until a challenge closes, only its own player sees a try at it. */
  async 'game-viewer'(context, { id = '', token }) {
    const { game, player } = await loadGameAndPlayer(context, id, token);
    if (game && checkHolder(game, player, token).ok) return accept({ game });
    if (context.access === 'invite' && !player.ok) return refuseStranger(player.refusal);
    if (!game) return NO_GAME;
    const sealed = game.mode === 'try' && refuseUntilClosed(game, context.now());
    // A revoked device that looks at its open try has to learn why it is refused.
    if (sealed) return !player.ok && player.refusal.revoked ? player : sealed;
    return accept({ game });
  },

  /** The holder of a free game's token, or the player of a try. */
  async 'game-holder'(context, { id = '', token }) {
    const { game, player } = await loadGameAndPlayer(context, id, token);
    return game ? checkHolder(game, player, token) : NO_GAME;
  },

  player: async (context, { token }) => mapOutcome(await signIn(context, token), (player) => ({ player })),

  /** A deleted player's key still passes this check, so that they can repeat a deletion that was cut off. */
  async 'player-even-if-deleted'(context, { token }) {
    return mapOutcome(await signInEvenIfDeleted(context, token), (player) => ({ player }));
  },

  async 'site-owner'(context, { token }) {
    const player = await signIn(context, token);
    if (!player.ok) return player;
    return (await context.store.site.isOwner(player.value.id))
      ? accept({ player: player.value })
      : refuse('not-the-site-owner', "Only the site's owners can do this");
  },

  'club-member': inClubAs('member'),
  'club-owner': inClubAs('owner'),
};

/** `revoked` lets a device that has been signed out say so. */
function refuseStranger({ revoked }: Pick<ProblemFacts, 'revoked'> = {}): Result<never> {
  const detail = "This site is private. It takes a player's key, and a new player needs a club's invite";
  return { ok: false, refusal: { code: 'invite-only', detail, revoked } };
}

function inClubAs(role: 'member' | 'owner'): Check<Granted['club-member']> {
  return async (context, { id = '', token }) => {
    const player = await signIn(context, token);
    if (!player.ok) return player;
    const club = checkRole(await context.store.clubs.get(id), player.value.id, role);
    return mapOutcome(club, (club) => ({ player: player.value, club }));
  };
}

/** Reads a game, and signs in the token's player if the token is a key. It makes one call either way. */
async function loadGameAndPlayer(
  { store, now }: Context,
  id: string,
  token: string,
): Promise<{ game?: StoredGame; player: Result<StoredPlayer> }> {
  const playerId = playerIdOf(token);
  const { game, player } = playerId
    ? await store.games.getWithPlayer(id, playerId)
    : { game: await store.games.get(id) };
  return { game: game && !hasExpired(game, now()) ? game : undefined, player: checkKey(player, token, now()) };
}

function checkHolder(game: StoredGame, player: Result<StoredPlayer>, token: string): Result<Granted['game-holder']> {
  if (game.mode === 'free') return game.tokenHash === hashToken(token) ? accept({ game }) : WRONG_TOKEN;
  if (playerIdOf(token) !== game.playerId) return WRONG_TOKEN;
  return mapOutcome(player, (player) => ({ game, player }));
}
