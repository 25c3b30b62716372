import type { Challenge } from '../../shared/api/types';
import { type Board, EMPTY } from '../../shared/engine/board';
import type { Database } from '../table/database';
import { challengeKey, dayPartition, derivedId, type Key, sealKey } from '../table/keys';

/** Its closing time is stored, so that a change of the site's time zone moves no challenge that is already drawn. */
export type StoredChallenge = Omit<Challenge, 'closed'>;

type ChallengeItem = Key & Omit<StoredChallenge, 'board'> & { readonly board: string };

export class Challenges {
  constructor(private readonly database: Database) {}

  /** Those that have been drawn. */
  async ofDay(date: string): Promise<StoredChallenge[]> {
    const items = await this.database.query<ChallengeItem>({
      KeyConditionExpression: 'pk = :pk',
      ExpressionAttributeValues: { ':pk': dayPartition(date) },
      ConsistentRead: true,
    });
    return items.map(fromItem);
  }

  /** Gives the challenge that was stored first. The seal is written before it, so no board is ever known unsealed. */
  async offer(challenge: StoredChallenge): Promise<StoredChallenge> {
    const { kind, date, board, closesAt } = challenge;
    const seal = { ...sealKey(boardId(kind, board)), closesAt };
    await this.database.put(seal, {
      ConditionExpression: 'attribute_not_exists(pk) OR closesAt < :closesAt',
      ExpressionAttributeValues: { ':closesAt': closesAt },
    });
    const item: ChallengeItem = { ...challengeKey(kind, date), ...challenge, board: board.join('\n') };
    if (await this.database.putIfMissing(item)) return challenge;
    return fromItem((await this.database.get<ChallengeItem>(challengeKey(kind, date))) ?? item);
  }

  /** Of the challenge with this board, if there is one. */
  getSeal(kind: string, board: Board): Promise<{ readonly closesAt: string } | undefined> {
    return this.database.get(sealKey(boardId(kind, board)));
  }
}

/** Unlike a puzzle's id it ignores the move limit and empty rows, which would be the easy ways round the seal. */
function boardId(kind: string, board: Board): string {
  return derivedId(
    kind,
    board.filter((row) => row !== EMPTY.repeat(row.length)),
  );
}

function fromItem({ kind, date, grade, puzzleId, board, moveLimit, target, closesAt }: ChallengeItem): StoredChallenge {
  return { kind, date, grade, puzzleId, board: board.split('\n'), moveLimit, target, closesAt };
}
