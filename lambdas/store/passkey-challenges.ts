/** A WebAuthn challenge is the random value that a passkey signs. It has nothing to do with the daily challenges. */
import type { Database } from './database';
import { passkeyChallengeKey } from './keys';

/** What a challenge was issued for, so that it cannot be used for anything else. */
export type Purpose = 'sign-in' | `register:${string}`;

export class PasskeyChallenges {
  constructor(private readonly database: Database) {}

  async issue(challenge: string, purpose: Purpose, expiresAt: number): Promise<void> {
    await this.database.putIfMissing({ ...passkeyChallengeKey(challenge), purpose, expiresAt });
  }

  /**
   * False unless the challenge was issued for this purpose, has not expired and has not been used. `attemptId` is unique
   * to the request, so that the SDK's retry of a write that landed is not mistaken for a second use.
   */
  async use(challenge: string, purpose: Purpose, attemptId: string, now: Date): Promise<boolean> {
    const used = await this.database.update(passkeyChallengeKey(challenge), {
      UpdateExpression: 'SET usedBy = :attempt',
      ConditionExpression:
        'purpose = :purpose AND expiresAt > :now AND (attribute_not_exists(usedBy) OR usedBy = :attempt)',
      ExpressionAttributeValues: { ':attempt': attemptId, ':purpose': purpose, ':now': now.getTime() / 1000 },
    });
    return used !== undefined;
  }
}
