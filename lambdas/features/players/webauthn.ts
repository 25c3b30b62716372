/**
 * Checks what a browser sends back from a WebAuthn ceremony. The library reports bad input by throwing, with messages
 * that quote the input, so every failure becomes `undefined` here and no message can reach the log.
 */
import { verifyAuthenticationResponse, verifyRegistrationResponse } from '@simplewebauthn/server';
import { decodeAttestationObject, isoBase64URL } from '@simplewebauthn/server/helpers';
import type { Assertion, Attestation } from '../../../shared/api/routes/keys';
import type { StoredPasskey } from '../../store/players';

/** A genuine answer to `challenge`. The caller must still check that it issued that challenge, and use it up. */
type Verified<Facts> = (Facts & { readonly challenge: string }) | undefined;

type Credential = Pick<StoredPasskey, 'credentialId' | 'publicKey' | 'counter'>;

export async function verifyAttestation(attestation: Attestation, site: URL): Promise<Verified<Credential>> {
  try {
    // The site asks for no certificate. Given one anyway, the library would fetch whatever revocation list it names.
    const decoded = decodeAttestationObject(isoBase64URL.toBuffer(attestation.response.attestationObject));
    if (!['none', 'packed'].includes(decoded.get('fmt')) || decoded.get('attStmt').get('x5c')) return undefined;

    const expected = expectationsOf(attestation, site);
    const response = { ...attestation, clientExtensionResults: {} };
    const { registrationInfo } = await verifyRegistrationResponse({ ...expected, response });
    if (!registrationInfo) return undefined;
    const { id, publicKey, counter } = registrationInfo.credential;
    return {
      challenge: expected.expectedChallenge,
      credentialId: id,
      publicKey: isoBase64URL.fromBuffer(publicKey),
      counter,
    };
  } catch {
    return undefined;
  }
}

export async function verifyAssertion(
  assertion: Assertion,
  site: URL,
  { credentialId, publicKey, counter }: Credential,
): Promise<Verified<{ readonly counter: number }>> {
  try {
    const expected = expectationsOf(assertion, site);
    const { verified, authenticationInfo } = await verifyAuthenticationResponse({
      ...expected,
      response: { ...assertion, clientExtensionResults: {} },
      credential: { id: credentialId, publicKey: isoBase64URL.toBuffer(publicKey), counter },
    });
    return verified ? { challenge: expected.expectedChallenge, counter: authenticationInfo.newCounter } : undefined;
  } catch {
    return undefined;
  }
}

interface Expectations {
  readonly expectedChallenge: string;
  readonly expectedOrigin: string;
  readonly expectedRPID: string;
  readonly requireUserVerification: false;
}

function expectationsOf({ response }: Attestation | Assertion, site: URL): Expectations {
  return {
    expectedChallenge: String(JSON.parse(isoBase64URL.toUTF8String(response.clientDataJSON)).challenge),
    expectedOrigin: site.origin,
    expectedRPID: site.hostname,
    // A passkey stands in for a private link, which needs no fingerprint or PIN either.
    requireUserVerification: false,
  };
}
