/** The three items that describe the site itself: its settings, its owners and its status. */

import type { SiteSettings } from '../settings';
import { type Database, FORMAT } from './database';
import { OWNERS_KEY, SETTINGS_KEY, STATUS_KEY } from './keys';

/** An empty set is missing, because DynamoDB has none. */
export interface Owners {
  readonly playerIds?: ReadonlySet<string>;
  /** The clubs whose first member will become an owner of the site. */
  readonly clubIds?: ReadonlySet<string>;
}

/** The times are in ISO form. */
export interface Status {
  /** When the site was first started or deployed on this table. The timer is not late until an hour after that. */
  readonly startedAt?: string;
  readonly timerRanAt?: string;
  /** The last date whose hand-ins the timer has completed. */
  readonly completedDate?: string;
  /** The time of the newest whole backup. Only a served data folder has one. */
  readonly backedUpAt?: string;
  readonly backupFailed?: boolean;
}

export class Site {
  constructor(private readonly database: Database) {}

  async settings(): Promise<SiteSettings | undefined> {
    const item = await this.database.get<SiteSettings>(SETTINGS_KEY);
    return item && { access: item.access, timeZone: item.timeZone, chatHosts: item.chatHosts };
  }

  async putSettings(settings: SiteSettings): Promise<void> {
    await this.database.put({ ...settings, ...SETTINGS_KEY, format: FORMAT });
  }

  async status(): Promise<Status> {
    return (await this.database.get<Status>(STATUS_KEY)) ?? {};
  }

  /** Sets the given fields, and leaves the others. */
  async note(status: Status): Promise<void> {
    const fields = Object.entries(status).filter(([, value]) => value !== undefined);
    await this.database.upsert(STATUS_KEY, {
      UpdateExpression: `SET ${fields.map(([name]) => `${name} = :${name}`).join(', ')}`,
      ExpressionAttributeValues: Object.fromEntries(fields.map(([name, value]) => [`:${name}`, value])),
    });
  }

  async owners(): Promise<Owners> {
    return (await this.database.get<Owners>(OWNERS_KEY)) ?? {};
  }

  async isOwner(playerId: string): Promise<boolean> {
    return (await this.owners()).playerIds?.has(playerId) ?? false;
  }

  async changeOwners(action: 'ADD' | 'DELETE', set: keyof Owners, id: string): Promise<void> {
    await this.database.upsert(OWNERS_KEY, {
      UpdateExpression: `${action} ${set} :ids`,
      ExpressionAttributeValues: { ':ids': new Set([id]) },
    });
  }

  /** Makes a club's first member an owner of the site, if the club was started for that. It works once for each club. */
  async claim(clubId: string, playerId: string): Promise<void> {
    await this.database.update(OWNERS_KEY, {
      UpdateExpression: 'ADD playerIds :players DELETE clubIds :clubs',
      ConditionExpression: 'contains(clubIds, :club)',
      ExpressionAttributeValues: { ':players': new Set([playerId]), ':clubs': new Set([clubId]), ':club': clubId },
    });
  }
}
