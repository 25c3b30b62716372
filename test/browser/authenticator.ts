import type { Page } from 'playwright-core';

/** Gives a tab a phone's authenticator, whose user agrees to every prompt. Its passkeys outlive the page's storage. */
export async function addAuthenticator(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('WebAuthn.enable');
  const { authenticatorId } = await session.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  return {
    /** The names under which the authenticator lists its passkeys. */
    async names() {
      const { credentials } = await session.send('WebAuthn.getCredentials', { authenticatorId });
      return credentials.map(({ userName }) => userName).sort();
    },
  };
}
