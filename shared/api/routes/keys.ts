/** A player's keys and passkeys. The WebAuthn options and credentials are in the JSON form that browsers define. */
import * as v from 'valibot';
import { described, integer, name, player, text } from '../types';
import type { Route } from './route';

export const MAX_KEYS = 10;

const bytes = v.pipe(text, v.maxLength(4096), v.regex(/^[\w-]+$/, 'it must be base64url'));
const publicKeyType = v.literal('public-key');
const credentialFields = { id: bytes, rawId: bytes, type: publicKeyType };
const challengeFields = { challenge: text, timeout: integer };

/** What a browser returns when it has created a passkey. */
const attestation = v.object({
  ...credentialFields,
  response: v.object({ clientDataJSON: bytes, attestationObject: bytes }),
});
export type Attestation = v.InferOutput<typeof attestation>;

/** What a browser returns when a passkey has signed a challenge. */
const assertion = v.object({
  ...credentialFields,
  response: v.object({ clientDataJSON: bytes, authenticatorData: bytes, signature: bytes, userHandle: bytes }),
});
export type Assertion = v.InferOutput<typeof assertion>;

const passkey = v.object({
  id: text,
  credentialId: described(text, 'The id by which a browser knows it'),
  name: text,
  host: described(text, 'The host name for which it was made. It works at no other'),
  createdAt: text,
  usedAt: v.nullable(text),
});
export type Passkey = v.InferOutput<typeof passkey>;

const origin = described(text, 'The one origin at which passkeys work');

export const KEY_ROUTES = {
  createKey: {
    summary: 'Make another key for the player. It is shown only here',
    method: 'POST',
    path: '/me/keys',
    service: 'clubs',
    audience: 'player',
    body: v.strictObject({}),
    status: 201,
    reply: v.object({ key: text }),
  },
  revokeOtherKeys: {
    summary: 'Revoke every passkey, and every key but the one that is sent',
    method: 'DELETE',
    path: '/me/keys',
    service: 'clubs',
    audience: 'player',
  },
  revokeKey: {
    summary: 'Revoke the key that is sent, and no other',
    method: 'DELETE',
    path: '/me/keys/current',
    service: 'clubs',
    audience: 'player',
  },
  getPasskeys: {
    summary: "List the player's passkeys",
    method: 'GET',
    path: '/me/passkeys',
    service: 'passkeys',
    audience: 'player',
    reply: v.object({ origin: v.nullable(origin), passkeys: v.array(passkey) }),
  },
  beginPasskey: {
    summary: 'Get the options with which a browser creates a passkey',
    method: 'POST',
    path: '/me/passkeys/options',
    service: 'passkeys',
    audience: 'player',
    body: v.strictObject({}),
    status: 201,
    reply: v.object({
      options: v.object({
        ...challengeFields,
        rp: v.object({ id: text, name: text }),
        user: v.object({ id: text, name: text, displayName: text }),
        pubKeyCredParams: v.array(v.object({ type: publicKeyType, alg: integer })),
        excludeCredentials: v.array(v.object({ type: publicKeyType, id: text })),
        authenticatorSelection: v.object({ residentKey: v.literal('required'), requireResidentKey: v.literal(true) }),
      }),
    }),
  },
  addPasskey: {
    summary: 'Register the passkey that a browser has created',
    method: 'POST',
    path: '/me/passkeys',
    service: 'passkeys',
    audience: 'player',
    body: v.strictObject({ name, credential: attestation }),
    example: {
      name: 'iPhone',
      credential: {
        id: 'q83vEjRW',
        rawId: 'q83vEjRW',
        type: 'public-key',
        response: { clientDataJSON: 'eyJ0eXBl', attestationObject: 'o2NmbXRk' },
      },
    },
    status: 201,
    reply: v.object({ passkey }),
  },
  removePasskey: {
    summary: 'Remove a passkey. The keys that it has given go on working',
    method: 'DELETE',
    path: '/me/passkeys/{id}',
    service: 'passkeys',
    audience: 'player',
  },
  beginSignIn: {
    summary: 'Get a challenge for a passkey to sign',
    method: 'POST',
    path: '/sign-in/options',
    service: 'passkeys',
    audience: 'anyone',
    body: v.strictObject({}),
    status: 201,
    reply: v.object({ origin, options: v.object({ ...challengeFields, rpId: text }) }),
  },
  signIn: {
    summary: "Exchange a signed challenge for a new key of the passkey's player",
    method: 'POST',
    path: '/sign-in',
    service: 'passkeys',
    audience: 'anyone',
    body: v.strictObject({ credential: assertion }),
    example: {
      credential: {
        id: 'q83vEjRW',
        rawId: 'q83vEjRW',
        type: 'public-key',
        response: {
          clientDataJSON: 'eyJ0eXBl',
          authenticatorData: 'SZYN5YgO',
          signature: 'MEUCIQDx',
          userHandle: 'M2YyYTlj',
        },
      },
    },
    status: 201,
    reply: v.object({ player, key: text }),
  },
} as const satisfies Record<string, Route>;
