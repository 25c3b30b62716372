import type { Challenge } from '../../shared/api/types';
import { type Board, EMPTY } from '../../shared/engine/board';
import type { ServedKind } from '../../shared/engine/kind';
import type { Database } from './database';
import { challengeKey, dayPartition, derivedId, type Key, sealKey } from './keys';
import { sealedForms } from './upgrades';

/** The closing time is stored, so that a change of the site's time zone does not move a challenge that has opened. */
export type StoredChallenge = Omit<Challenge, 'closed'>;

type ChallengeItem = Key & Omit<StoredChallenge, 'board'> & { readonly board: string };

interface Seal {
  readonly closesAt: string;
}

export class Challenges {
  constructor(private readonly database: Database) {}

  /** The challenges of a date that have opened. */
  async ofDay(date: string): Promise<StoredChallenge[]> {
    const items = await this.database.partition<ChallengeItem>(dayPartition(date));
    return items.map(fromItem);
  }

  /** The challenges of these dates that have opened, in no order. */
  async ofDays(kinds: readonly ServedKind[], dates: readonly string[]): Promise<StoredChallenge[]> {
    const keys = dates.flatMap((date) => kinds.map(({ name }) => challengeKey(name, date)));
    return (await this.database.getMany<ChallengeItem>(keys)).map(fromItem);
  }

  /** Returns the challenge that was stored first. The seal is written before it, so no board is ever known unsealed. */
  async offer(rules: ServedKind, challenge: StoredChallenge): Promise<StoredChallenge> {
    const { kind, date, board, closesAt } = challenge;
    const seal = { ...sealKeyOf(kind, rules.normalise?.(board) ?? board), closesAt };
    await this.database.put(seal, {
      ConditionExpression: 'attribute_not_exists(pk) OR closesAt < :closesAt',
      ExpressionAttributeValues: { ':closesAt': closesAt },
    });
    const item: ChallengeItem = { ...challengeKey(kind, date), ...challenge, board: board.join('\n') };
    if (await this.database.putIfMissing(item)) return challenge;
    return fromItem((await this.database.get<ChallengeItem>(challengeKey(kind, date))) ?? item);
  }

  /** The seal of the latest challenge whose board plays like this one, if there is such a challenge. */
  async getSeal(rules: ServedKind, board: Board): Promise<Seal | undefined> {
    const keys = sealedForms(rules, board).map((form) => sealKeyOf(rules.name, form));
    const seals = await this.database.getMany<Seal>(keys[0]?.pk === keys[1]?.pk ? keys.slice(1) : keys);
    return seals.sort((a, b) => a.closesAt.localeCompare(b.closesAt)).at(-1);
  }
}

/** Unlike a puzzle's id, this key ignores the move limit and empty rows, which would be easy ways round the seal. */
function sealKeyOf(kind: string, board: Board): Key {
  const rows = board.filter((row) => row !== EMPTY.repeat(row.length));
  return sealKey(derivedId(kind, rows));
}

function fromItem({ kind, date, grade, puzzleId, board, moveLimit, target, closesAt }: ChallengeItem): StoredChallenge {
  return { kind, date, grade, puzzleId, board: board.split('\n'), moveLimit, target, closesAt };
}
