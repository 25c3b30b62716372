/** DynamoDB deletes expired items by itself. dynalite does not, so the timer of `serve` does it. */
import type { Database } from './database';
import { expiryAfter, type Key } from './keys';

/** Returns a function that deletes expired items while it has time. Its next call goes on where it stopped. */
export function expirySweeper(database: Database, now: () => Date): (hasTime: () => boolean) => Promise<void> {
  let cursor: Key | undefined;
  return async (hasTime) => {
    const expired = 'expiresAt <= :now';
    const ExpressionAttributeValues = { ':now': expiryAfter(now(), 0) };
    while (hasTime()) {
      const page = await database.scanPage<Key>({ FilterExpression: expired, ExpressionAttributeValues }, cursor);
      // The condition spares an item whose expiry has been moved or removed since the scan.
      for (const { pk, sk } of page.items)
        await database.delete({ pk, sk }, { ConditionExpression: expired, ExpressionAttributeValues });
      cursor = page.cursor;
      if (!cursor) return;
    }
  };
}
