/** The item that holds a board from its draw until its day opens. No route reads it, so tomorrow's board is secret. */
import type { Grade } from '../../shared/engine/challenge';
import type { Setup } from '../../shared/engine/kind';
import type { Database } from './database';
import { drawKey, expiryAfter } from './keys';

export interface DrawnBoard extends Setup {
  readonly grade: Grade;
  readonly target: number;
  /** A proven best line, in the kind's notation. */
  readonly line: string;
}

/** `until` is in milliseconds since 1970. From then on any process may claim the draw again. */
export type Draw =
  | { readonly status: 'claimed'; readonly processId: string; readonly until: number }
  | { readonly status: 'failed'; readonly until: number }
  | { readonly status: 'drawn'; readonly drawn: DrawnBoard };

/** The item has to last until tomorrow's challenge has closed. */
const KEPT_DAYS = 4;

export class Draws {
  constructor(private readonly database: Database) {}

  get(kind: string, date: string): Promise<Draw | undefined> {
    return this.database.get<Draw>(drawKey(kind, date));
  }

  /** `seen` is the `until` that the caller read. Returns false if another process has written the item since then. */
  claim(kind: string, date: string, claim: Draw & { status: 'claimed' }, seen: number, now: Date): Promise<boolean> {
    const item = { ...drawKey(kind, date), ...claim, expiresAt: expiryAfter(now, KEPT_DAYS) };
    return this.database.put(item, {
      // The last clause recognises the SDK's retry of this very write.
      ConditionExpression: 'attribute_not_exists(pk) OR #until = :seen OR processId = :processId',
      ExpressionAttributeNames: { '#until': 'until' },
      ExpressionAttributeValues: { ':seen': seen, ':processId': claim.processId },
    });
  }

  /** Records how a draw ended, unless a board is already stored. Returns what is stored afterwards. */
  async settle(kind: string, date: string, draw: Draw, now: Date): Promise<Draw> {
    const item = { ...drawKey(kind, date), ...draw, expiresAt: expiryAfter(now, KEPT_DAYS) };
    const written = await this.database.put(item, { ConditionExpression: 'attribute_not_exists(drawn)' });
    return written ? draw : ((await this.get(kind, date)) ?? draw);
  }
}
