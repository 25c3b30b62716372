/**
 * A club's record: an item for each day with a copy of its members' results, and an item for each week with its
 * titles. A day may also hold results that do not count, because the club's memberships decide that when it is read.
 */
import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import type { TryResult } from '../../shared/api/types';
import { mondayOf } from '../../shared/engine/days';
import type { Database } from './database';
import { clubDayKey, clubKey, clubWinnersKey, type Key } from './keys';
import { type Figures, resultOf } from './results';

export interface PlayerResult {
  readonly playerId: string;
  readonly kind: string;
  readonly date: string;
}

export interface Titles {
  /** Empty if nobody scored. */
  readonly winnerIds: readonly string[];
  readonly counted: number;
  readonly riserIds: readonly string[];
  readonly rise: number | null;
}

/** What a reader has worked out about a week: its titles once it has closed, and until then each member's usual form. */
export interface Summary {
  /** A hash of all that the summary follows from. */
  readonly basis: string;
  readonly titles?: Titles;
  readonly usualForms?: Readonly<Record<string, number>>;
}

export interface WeekItem extends Key {
  /** Changes whenever the week's results do after its close. */
  readonly stamp?: string;
  readonly summary?: Summary;
}

/** Each result is an attribute named `playerId#kind`, which holds 'score,target,takebacks', perhaps with LATE, or REMOVED. */
type DayItem = Key & { readonly [result: `${string}#${string}`]: string };

/** A removed result keeps its attribute, so that a copy which was already under way cannot put the result back. */
const REMOVED = 'removed';
/** Ends a result that came after its week had closed, so that a repeated copy knows that it has to mark the week. */
const LATE = ',late';
/** DynamoDB takes an expression of at most 4 KB. */
const RESULTS_A_WRITE = 80;
const DELETIONS_AT_ONCE = 8;

export class ClubRecords {
  constructor(private readonly database: Database) {}

  /** The results of a range of dates by player id, each player's earliest first. */
  async resultsBetween(clubId: string, from: string, to: string): Promise<Map<string, TryResult[]>> {
    const results = new Map<string, TryResult[]>();
    for (const day of await this.#between<DayItem>(clubDayKey(clubId, from), clubDayKey(clubId, to))) {
      const [, date = ''] = day.sk.split('#');
      for (const attribute of Object.keys(day).sort()) {
        const [playerId = '', kind] = attribute.split('#');
        const stored = day[`${playerId}#${kind}`];
        if (!kind || !stored || stored === REMOVED) continue;
        const [score = 0, target = 0, takebacks = 0] = stored.split(',').map(Number);
        const result = resultOf(playerId, kind, date, { score, target, takebacks });
        results.set(playerId, [...(results.get(playerId) ?? []), result]);
      }
    }
    return results;
  }

  /** Adds results of one date. A result that the day already holds, or that was removed from it, stays as it is. */
  async add(clubId: string, date: string, results: readonly (PlayerResult & Figures)[], isLate = false): Promise<void> {
    for (let at = 0; at < results.length; at += RESULTS_A_WRITE) {
      const batch = results.slice(at, at + RESULTS_A_WRITE);
      const assignments = batch.map((_, n) => `#r${n} = if_not_exists(#r${n}, :r${n})`);
      const names = batch.map(({ playerId, kind }, n) => [`#r${n}`, `${playerId}#${kind}`]);
      const values = batch.map(({ score, target, takebacks }, n) => [
        `:r${n}`,
        `${score},${target},${takebacks}${isLate ? LATE : ''}`,
      ]);
      const day = await this.database.upsert<DayItem>(clubDayKey(clubId, date), {
        UpdateExpression: `SET ${assignments.join(', ')}`,
        ExpressionAttributeNames: Object.fromEntries(names),
        ExpressionAttributeValues: Object.fromEntries(values),
        ReturnValues: isLate ? 'ALL_NEW' : 'NONE',
      });
      if (batch.some(({ playerId, kind }) => day?.[`${playerId}#${kind}`]?.endsWith(LATE)))
        await this.markChanged(clubId, mondayOf(date));
    }
  }

  async remove(clubId: string, { playerId, kind, date }: PlayerResult): Promise<void> {
    await this.database.upsert(clubDayKey(clubId, date), {
      UpdateExpression: 'SET #result = :removed',
      ExpressionAttributeNames: { '#result': `${playerId}#${kind}` },
      ExpressionAttributeValues: { ':removed': REMOVED },
    });
    await this.markChanged(clubId, mondayOf(date));
  }

  /** The weeks that have an item, from a Monday on, by their Mondays. */
  async weeksSince(clubId: string, monday: string): Promise<Map<string, WeekItem>> {
    const weeks = await this.#between<WeekItem>(clubWinnersKey(clubId, monday), clubWinnersKey(clubId, '9'));
    return new Map(weeks.map((week) => [week.sk.split('#')[1] ?? '', week]));
  }

  async putSummary(clubId: string, monday: string, summary: Summary): Promise<void> {
    await this.database.upsert(clubWinnersKey(clubId, monday), {
      UpdateExpression: 'SET summary = :summary',
      ExpressionAttributeValues: { ':summary': summary },
    });
  }

  /** Outdates every summary that follows from this week's results, even one that is being worked out. */
  async markChanged(clubId: string, monday: string): Promise<void> {
    await this.database.upsert(clubWinnersKey(clubId, monday), {
      UpdateExpression: 'SET stamp = :stamp REMOVE summary',
      ExpressionAttributeValues: { ':stamp': randomUUID().slice(0, 8) },
    });
  }

  /** Deletes every item of the club's partition except the club's own. */
  async deleteAll(clubId: string): Promise<void> {
    const own = clubKey(clubId);
    const keys = await this.database.query<Key>({
      KeyConditionExpression: 'pk = :pk',
      ProjectionExpression: 'pk, sk, #format',
      ExpressionAttributeNames: { '#format': 'format' },
      ExpressionAttributeValues: { ':pk': own.pk },
      ConsistentRead: true,
    });
    const others = keys.filter(({ sk }) => sk !== own.sk);
    const limit = pLimit(DELETIONS_AT_ONCE);
    await Promise.all(others.map(({ pk, sk }) => limit(() => this.database.delete({ pk, sk }))));
  }

  #between<Item>(first: Key, last: Key): Promise<Item[]> {
    return this.database.query<Item>({
      KeyConditionExpression: 'pk = :pk AND sk BETWEEN :first AND :last',
      ExpressionAttributeValues: { ':pk': first.pk, ':first': first.sk, ':last': last.sk },
      ConsistentRead: true,
    });
  }
}
