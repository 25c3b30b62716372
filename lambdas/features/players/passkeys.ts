/**
 * Registering a passkey, and signing in with one. A passkey carries its player's id as the WebAuthn user handle, so
 * signing in needs no name and no index. It ends with a new key, which the device then uses like any other.
 */

import { MAX_PASSKEYS } from '../../../shared/api/limits';
import type { Passkey } from '../../../shared/api/routes/keys';
import { accept, mapOutcome, refuse } from '../../../shared/engine/outcome';
import { derivedId } from '../../store/keys';
import type { Purpose } from '../../store/passkey-challenges';
import type { StoredPasskey, StoredPlayer } from '../../store/players';
import type { Context, Operation, Result } from '../context';
import { readName } from '../fields';
import { addKey, changeOwnCredentials } from './credentials';
import { isActive } from './keys';

const CHALLENGE_SECONDS = 300;

/** Ed25519, ES256 and RS256, as COSE numbers them. */
const ALGORITHMS = [-8, -7, -257];

const NO_PASSKEYS = refuse('no-passkeys', 'This site has no address at which passkeys work. Use the private link');
const TOO_MANY = refuse('too-many-passkeys', `A player can have ${MAX_PASSKEYS} passkeys. Remove one first`);
const STALE_CHALLENGE = refuse('stale-challenge', 'This attempt has expired or was used already. Start again');
const UNKNOWN_PASSKEY: Result<never> = {
  ok: false,
  refusal: {
    code: 'wrong-passkey',
    detail: 'No player has this passkey. It was removed, or its player was deleted',
    revoked: true,
  },
};

/** The library is large, so it is loaded by the first request that needs it and not by every user of the API's code. */
const loadWebAuthn = (): Promise<typeof import('./webauthn')> => import('./webauthn');

export const getPasskeys: Operation<'getPasskeys'> = async (context, { player }) => {
  const site = siteOf(context);
  return accept({ origin: site.ok ? site.value.origin : null, passkeys: (player.passkeys ?? []).map(viewOfPasskey) });
};

export const beginPasskey: Operation<'beginPasskey'> = async (context, { player }) => {
  const site = siteOf(context);
  if (!site.ok) return site;
  const { id, name, passkeys = [] } = player;
  if (passkeys.length >= MAX_PASSKEYS) return TOO_MANY;
  return accept({
    options: {
      ...(await issueChallenge(context, `register:${id}`)),
      rp: { id: site.value.hostname, name: 'gridgames' },
      user: { id: Buffer.from(id).toString('base64url'), name, displayName: name },
      pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: 'public-key', alg })),
      excludeCredentials: passkeys.map(({ credentialId }) => ({ type: 'public-key', id: credentialId })),
      authenticatorSelection: { residentKey: 'required', requireResidentKey: true },
    },
  });
};

export const addPasskey: Operation<'addPasskey'> = async (context, { player, token, body }) => {
  const site = siteOf(context);
  if (!site.ok) return site;
  const name = readName(body.name);
  if (!name.ok) return name;
  const verified = await (await loadWebAuthn()).verifyAttestation(body.credential, site.value);
  if (!verified) return refuseUnverified(site.value);
  const { challenge, ...credential } = verified;
  const repeated = findPasskey(player, credential.credentialId);
  if (repeated) return accept({ passkey: viewOfPasskey(repeated) });
  if (!(await useChallenge(context, challenge, `register:${player.id}`))) return STALE_CHALLENGE;

  const passkey = {
    ...credential,
    name: name.value,
    host: site.value.hostname,
    createdAt: context.now().toISOString(),
  };
  const changed = await changeOwnCredentials(context, token, (current) => {
    const others = passkeysOtherThan(current, idOf(passkey));
    return others.length < MAX_PASSKEYS ? accept({ ...current, passkeys: [...others, passkey] }) : TOO_MANY;
  });
  return mapOutcome(changed, () => ({ passkey: viewOfPasskey(passkey) }));
};

export const removePasskey: Operation<'removePasskey'> = (context, { id, token }) =>
  changeOwnCredentials(context, token, (player) => accept({ ...player, passkeys: passkeysOtherThan(player, id) }));

export const beginSignIn: Operation<'beginSignIn'> = async (context) => {
  const site = siteOf(context);
  if (!site.ok) return site;
  const options = { ...(await issueChallenge(context, 'sign-in')), rpId: site.value.hostname };
  return accept({ options, origin: site.value.origin });
};

export const signInByPasskey: Operation<'signIn'> = async (context, { body: { credential } }) => {
  const site = siteOf(context);
  if (!site.ok) return site;
  const playerId = Buffer.from(credential.response.userHandle, 'base64url').toString();
  const readHolder = async (): Promise<Result<{ player: StoredPlayer; passkey: StoredPasskey }>> => {
    const player = await context.store.players.get(playerId);
    const passkey = player && isActive(player, context.now()) ? findPasskey(player, credential.id) : undefined;
    return player && passkey ? accept({ player, passkey }) : UNKNOWN_PASSKEY;
  };

  const holder = await readHolder();
  if (!holder.ok) return holder;
  const verified = await (await loadWebAuthn()).verifyAssertion(credential, site.value, holder.value.passkey);
  if (!verified) return refuseUnverified(site.value);
  if (!(await useChallenge(context, verified.challenge, 'sign-in'))) return STALE_CHALLENGE;

  const use = { counter: verified.counter, usedAt: context.now().toISOString() };
  const added = await addKey(context, playerId, async () =>
    mapOutcome(await readHolder(), ({ player, passkey }) => ({
      ...player,
      passkeys: player.passkeys?.map((each) => (each === passkey ? { ...each, ...use } : each)),
    })),
  );
  return mapOutcome(added, ({ player: { id, name }, key }) => ({ player: { id, name }, key }));
};

/** Browsers allow passkeys on localhost, and otherwise only over HTTPS at a host that has a name. */
function siteOf({ publicUrl }: Context): Result<URL> {
  if (!publicUrl) return NO_PASSKEYS;
  const url = new URL(publicUrl);
  const isNamedHost = !/^\[|^[\d.]+$/.test(url.hostname);
  return url.hostname === 'localhost' || (url.protocol === 'https:' && isNamedHost) ? accept(url) : NO_PASSKEYS;
}

function refuseUnverified(site: URL): Result<never> {
  return refuse('wrong-passkey', `The passkey's answer is not valid for ${site.origin}`);
}

async function issueChallenge(
  { store, randomBytes, now }: Context,
  purpose: Purpose,
): Promise<{ challenge: string; timeout: number }> {
  const challenge = randomBytes(32).toString('base64url');
  await store.passkeyChallenges.issue(challenge, purpose, Math.floor(now().getTime() / 1000) + CHALLENGE_SECONDS);
  return { challenge, timeout: CHALLENGE_SECONDS * 1000 };
}

function useChallenge({ store, randomBytes, now }: Context, challenge: string, purpose: Purpose): Promise<boolean> {
  return store.passkeyChallenges.use(challenge, purpose, randomBytes(8).toString('hex'), now());
}

function findPasskey({ passkeys }: StoredPlayer, credentialId: string): StoredPasskey | undefined {
  return passkeys?.find((passkey) => passkey.credentialId === credentialId);
}

function passkeysOtherThan({ passkeys = [] }: StoredPlayer, id: string): StoredPasskey[] {
  return passkeys.filter((passkey) => idOf(passkey) !== id);
}

/** The API's id for a passkey. A credential id can be a kilobyte long, and should not appear in a URL. */
function idOf({ credentialId }: StoredPasskey): string {
  return derivedId('passkey', credentialId);
}

function viewOfPasskey(passkey: StoredPasskey): Passkey {
  const { credentialId, name, host, createdAt, usedAt = null } = passkey;
  return { id: idOf(passkey), credentialId, name, host, createdAt, usedAt };
}
