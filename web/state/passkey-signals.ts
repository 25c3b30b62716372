/** Keeps the passkeys on a device in step with the site, through WebAuthn's signal methods, where a browser has them. */

/** Some browsers lack the methods, and one that has them refuses a signal at an address that allows no passkeys. */
async function signal(send: (rpId: string) => Promise<void>): Promise<void> {
  try {
    await send(location.hostname);
  } catch {
    // The device's passkeys stay as they are.
  }
}

/** A passkey's user id is the player's id in base64url. For hexadecimal text that differs from base64 only by the padding. */
function userIdOf(playerId: string): string {
  return btoa(playerId).replaceAll('=', '');
}

export function renamePasskeys({ id, name }: { id: string; name: string }): void {
  signal((rpId) =>
    PublicKeyCredential.signalCurrentUserDetails({ rpId, userId: userIdOf(id), name, displayName: name }),
  );
}

/** Removes every passkey of a player from the device. */
export function dropPasskeysOf(playerId: string): void {
  const userId = userIdOf(playerId);
  signal((rpId) => PublicKeyCredential.signalAllAcceptedCredentials({ rpId, userId, allAcceptedCredentialIds: [] }));
}

export function dropPasskey(credentialId: string): void {
  signal((rpId) => PublicKeyCredential.signalUnknownCredential({ rpId, credentialId }));
}
