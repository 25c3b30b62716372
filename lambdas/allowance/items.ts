/** The counters behind the limits. Adding is not safe to retry, so they can run a little high. All of them expire. */
import { type Database, SET_FORMAT } from '../table/database';
import { searchesKey, spendingKey } from '../table/keys';

export interface Spent {
  readonly units: number;
  /** The part of them that went on searches. */
  readonly searchUnits: number;
}

export interface Search {
  readonly caller: string;
  /** In ms since 1970. It lapses then, in case its function died. */
  readonly until: number;
}

/** A day's searches by all callers. */
export interface Searches {
  readonly running: Readonly<Record<string, Search>>;
  readonly started: number;
  readonly spentMs: number;
}

export class Counters {
  constructor(private readonly database: Database) {}

  /** Gives the new totals. */
  async add(caller: string, period: string, more: Spent, expiresAt: number): Promise<Spent> {
    const total = await this.database.update<Spent>(spendingKey(caller, period), {
      UpdateExpression: `ADD #units :units, searchUnits :searchUnits SET expiresAt = :expiresAt, ${SET_FORMAT.expression}`,
      ExpressionAttributeNames: { '#units': 'units', ...SET_FORMAT.names },
      ExpressionAttributeValues: {
        ':units': more.units,
        ':searchUnits': more.searchUnits,
        ':expiresAt': expiresAt,
        ...SET_FORMAT.values,
      },
    });
    return total ?? more;
  }

  async getSearches(date: string): Promise<Searches> {
    return (await this.database.get<Searches>(searchesKey(date))) ?? { running: {}, started: 0, spentMs: 0 };
  }

  /** False where a search has started or ended since `seen` was read. */
  startSearch(date: string, seen: Searches, running: Searches['running'], expiresAt: number): Promise<boolean> {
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
