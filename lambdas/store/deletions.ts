/** The list of deletions that are under way, with one item for each. The timer works through it. */
import type { Database } from './database';
import { DELETIONS_PARTITION, deletionKey, type Key } from './keys';

/** Something that is still to be done: taking the player out of a club, or taking a try off its leaderboard. */
export type Step = `club#${string}` | `try#${string}`;

export interface Deletion {
  /** Set once the first steps have been listed. */
  readonly planned?: true;
  /** Missing when there are none, because DynamoDB has no empty set. */
  readonly steps?: ReadonlySet<Step>;
}

export class Deletions {
  constructor(private readonly database: Database) {}

  /** Puts the player on the list if they are not on it, and returns how far their deletion has come. */
  async begin(playerId: string): Promise<Deletion> {
    return (await this.database.upsert<Deletion>(deletionKey(playerId))) ?? {};
  }

  async addSteps(playerId: string, steps: readonly Step[]): Promise<void> {
    if (steps.length === 0) return;
    await this.database.upsert(deletionKey(playerId), {
      UpdateExpression: 'ADD steps :steps SET planned = :yes',
      ExpressionAttributeValues: { ':steps': new Set(steps), ':yes': true },
    });
  }

  async removeSteps(playerId: string, steps: readonly Step[]): Promise<void> {
    if (steps.length === 0) return;
    await this.database.update(deletionKey(playerId), {
      UpdateExpression: 'DELETE steps :steps',
      ConditionExpression: 'attribute_exists(pk)',
      ExpressionAttributeValues: { ':steps': new Set(steps) },
    });
  }

  /** Takes the player off the list, unless another process that works on the same deletion has added steps. */
  end(playerId: string): Promise<void> {
    return this.database.delete(deletionKey(playerId), { ConditionExpression: 'attribute_not_exists(steps)' });
  }

  async playerIds(limit: number): Promise<string[]> {
    return (await this.database.partition<Key>(DELETIONS_PARTITION, limit)).map(({ sk }) => sk);
  }
}
