/** The browser's side of making a passkey and of signing in with one. */

import {
  browserSupportsWebAuthn,
  startAuthentication,
  startRegistration,
  WebAuthnAbortService,
} from '@simplewebauthn/browser';
import { ApiError, hasCode } from '../../../shared/api/client';
import type { Replies } from '../../../shared/api/routes';
import { t } from '../../language';
import { dropPasskey } from '../../state/passkey-signals';
import { client, keptFor, type Query } from '../../state/queries';
import type { Player } from '../../state/state';
import { device } from '../../state/tab';
import { explain } from '../refusals';

export function passkeysQuery({ id }: Player): Query<Replies['getPasskeys']> {
  return { queryKey: ['passkeys', id], queryFn: () => client.call('getPasskeys', {}), ...keptFor(60_000) };
}

/** `origin` is where the server takes passkeys from. The same page may also be reached at other addresses. */
export function passkeysWorkAt(origin: string | null): boolean {
  return origin === location.origin && browserSupportsWebAuthn();
}

export async function createPasskey(): Promise<void> {
  const own = client;
  const { options } = await own.call('beginPasskey', {});
  const credential = await startRegistration({ optionsJSON: options });
  await own.call('addPasskey', { body: { name: deviceName(), credential } });
}

/** Returns a new key of the passkey's player, or undefined if this browser or this address allows no passkeys. */
export async function signInByPasskey(signal: AbortSignal): Promise<string | undefined> {
  if (!browserSupportsWebAuthn()) return undefined;
  const begun = await client.call('beginSignIn', {}).catch((error: unknown) => {
    if (!hasCode(error, 'no-passkeys')) throw error;
  });
  if (!begun || !passkeysWorkAt(begun.origin)) return undefined;
  signal.throwIfAborted();
  signal.addEventListener('abort', () => WebAuthnAbortService.cancelCeremony());
  const { response, ...identity } = await startAuthentication({ optionsJSON: begun.options });
  const credential = { ...identity, response: { userHandle: '', ...response } };
  const { key } = await client.call('signIn', { body: { credential } }).catch((error: unknown) => {
    if (error instanceof ApiError && error.problem?.revoked) dropPasskey(credential.id);
    throw error;
  });
  return key;
}

/**
 * Ends a key that a passkey made for this device, unless one of its players still has it. A player has only ten keys, so
 * unused ones would in time sign another device out. A failure is ignored: the key has ended already, or stays unused.
 */
export function releaseKey({ key, origin }: Omit<Player, 'id'>): void {
  const isInUse = device.stores.some((own) => own.read().player?.key === key);
  if (origin === 'passkey' && !isInUse) client.call('revokeKey', { token: key }).catch(() => {});
}

/** `otherwise` words a prompt that failed, for a browser does not say whether its user cancelled or had no passkey. */
export function explainPasskeyFailure(error: unknown, otherwise: string): string {
  if (error instanceof ApiError) return explain(error);
  return error instanceof Error && error.name === 'InvalidStateError'
    ? t('This device already has your passkey.')
    : otherwise;
}

/** Tells a player's passkeys apart in their profile. Android comes before Linux, which it also claims to be. */
function deviceName(): string {
  const systems = ['iPhone', 'iPad', 'Android', 'Windows', 'Mac', 'Linux'];
  return systems.find((system) => navigator.userAgent.includes(system)) ?? t('Passkey');
}
