/** The list of deletions that are under way, with one item for each. The timer works through it. */
import { type Database, SET_FORMAT } from './database';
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
    const deletion = await this.database.update<Deletion>(deletionKey(playerId), {
      UpdateExpression: `SET ${SET_FORMAT.expression}`,
      ExpressionAttributeNames: SET_FORMAT.names,
      ExpressionAttributeValues: SET_FORMAT.values,
    });
    return deletion ?? {};
  }

  async addSteps(playerId: string, steps: readonly Step[]): Promise<void> {
    if (steps.length === 0) return;
    await this.database.update(deletionKey(playerId), {
      UpdateExpression: `ADD steps :steps SET planned = :yes, ${SET_FORMAT.expression}`,
      ExpressionAttributeNames: SET_FORMAT.names,
      ExpressionAttributeValues: { ':steps': new Set(steps), ':yes': true, ...SET_FORMAT.values },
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
    const query = { KeyConditionExpression: 'pk = :pk', ExpressionAttributeValues: { ':pk': DELETIONS_PARTITION } };
    return (await this.database.query<Key>({ ...query, ConsistentRead: true }, limit)).map(({ sk }) => sk);
  }
}
