/** Signing in on this device, and the offer that prepares for it. Every function here is pure. */
import { hasCode } from '../../shared/api/client';
import type { Problem } from '../../shared/api/problems';
import { adoptPlayer, keyRefused, type SignedIn } from './player';
import { type Change, type State, withProfile } from './state';

export function openDialog(is: NonNullable<State['dialog']>['is'], key?: string): Change {
  return (state) => ({ ...state, dialog: { is, key } });
}

export function closeDialog(state: State): State {
  return { ...state, dialog: undefined };
}

/** A player who has just signed in has a way back, so they are not offered one. */
export function completeSignIn(player: SignedIn): Change {
  return (state, time) => ({ ...markOffered(adoptPlayer(player)(state, time)), announcement: 'signed-in' });
}

/** The key is about to be shown as a private link, which may be saved. So signing out must not end it. */
export function markKeyShown(state: State): State {
  return state.player?.origin === 'passkey' ? { ...state, player: { ...state.player, origin: 'link' } } : state;
}

/** The offer of a passkey or the private link is made once. */
export function markOffered(state: State): State {
  return withProfile(state, { offeredWayBack: true });
}

/** A club's owner has more to lose than before, so starting a club makes the offer once more. */
export function renewOffer(state: State): State {
  return withProfile(state, { offeredWayBack: undefined });
}

/** Whether the server has turned down a request's key or token. On a private site that can be `invite-only`. */
export function refusesAccess(error: unknown): boolean {
  return hasCode(error, 'wrong-token', 'invite-only');
}

/** The server has refused a request, because of the key that was sent or because none was. */
export function accessRefused({ code, revoked }: Problem, key = ''): Change {
  return (state, time) => {
    const refused = keyRefused(key, revoked)(state, time);
    return code === 'invite-only' ? { ...refused, siteIsPrivate: true } : refused;
  };
}

/** What stands in the place of the linked screen, until the person has signed in or has been invited. */
export function gateOf({ siteIsPrivate, player, profile }: State): 'signed-out' | 'private' | undefined {
  if (profile.signedOutBy) return 'signed-out';
  return siteIsPrivate && !player ? 'private' : undefined;
}
