/** The counters of what callers have spent. The SDK's retry of an addition can count it twice, so they may run a little high. */
import type { Database } from './database';
import { expiryAfter, searchesKey, spendingKey } from './keys';

export interface Spent {
  readonly units: number;
  /** The part of `units` that was spent on searches. */
  readonly searchUnits: number;
}

export interface Search {
  readonly caller: string;
  /** When the search's slot is free again even if it has not ended, in milliseconds since 1970. */
  readonly until: number;
}

/** A day's searches by all callers. */
export interface Searches {
  readonly running: Readonly<Record<string, Search>>;
  readonly started: number;
  readonly spentMs: number;
}

const KEPT_DAYS = 2;

export class Counters {
  constructor(
    private readonly database: Database,
    private readonly now: () => Date,
  ) {}

  /** Returns the new totals. */
  async add(accountId: string, date: string, more: Spent): Promise<Spent> {
    const total = await this.database.upsert<Spent>(spendingKey(accountId, date), {
      UpdateExpression: 'ADD #units :units, searchUnits :searchUnits SET expiresAt = :expiresAt',
      ExpressionAttributeNames: { '#units': 'units' },
      ExpressionAttributeValues: {
        ':units': more.units,
        ':searchUnits': more.searchUnits,
        ':expiresAt': expiryAfter(this.now(), KEPT_DAYS),
      },
    });
    return total ?? more;
  }

  async getSearches(date: string): Promise<Searches> {
    return (await this.database.get<Searches>(searchesKey(date))) ?? { running: {}, started: 0, spentMs: 0 };
  }

  /** Returns false if a search has started or ended since `seen` was read. */
  startSearch(date: string, seen: Searches, running: Searches['running']): Promise<boolean> {
    const expiresAt = expiryAfter(this.now(), KEPT_DAYS);
    const item = { ...searchesKey(date), running, started: seen.started + 1, spentMs: seen.spentMs, expiresAt };
    return this.database.put(item, {
      ConditionExpression: 'attribute_not_exists(pk) OR (started = :started AND spentMs = :spentMs)',
      ExpressionAttributeValues: { ':started': seen.started, ':spentMs': seen.spentMs },
    });
  }

  async endSearch(date: string, id: string, ms: number): Promise<void> {
    await this.database.update(searchesKey(date), {
      UpdateExpression: 'REMOVE running.#id ADD spentMs :ms',
      ConditionExpression: 'attribute_exists(running.#id)',
      ExpressionAttributeNames: { '#id': id },
      ExpressionAttributeValues: { ':ms': ms },
    });
  }
}
