/** A player's results, in one item for each week. */
import type { TryResult } from '../../shared/api/types';
import { pointsOf } from '../../shared/engine/challenge';
import { mondayOf } from '../../shared/engine/days';
import type { Database } from './database';
import { derivedId, type Key, weekKey } from './keys';

export type Figures = Pick<TryResult, 'score' | 'target' | 'takebacks'>;

/** Each result is an attribute named `date#kind`, which holds null once the result has been removed. */
type WeekItem = Key & { readonly [result: `${string}#${string}`]: Figures | null };

export interface Week {
  readonly playerId: string;
  readonly monday: string;
  /** The earliest first. */
  readonly results: TryResult[];
}

/** A try's id follows from its player and its challenge, which is why a player cannot have a second try. */
export function tryId(playerId: string, kind: string, date: string): string {
  return derivedId('try', playerId, kind, date);
}

export function resultOf(
  playerId: string,
  kind: string,
  date: string,
  { score, target, takebacks }: Figures,
): TryResult {
  const points = pointsOf(score, target, takebacks);
  return { kind, date, gameId: tryId(playerId, kind, date), score, target, takebacks, points };
}

export class Results {
  constructor(private readonly database: Database) {}

  async record(playerId: string, kind: string, date: string, { score, target, takebacks }: Figures): Promise<void> {
    await this.database.upsert(weekKey(playerId, mondayOf(date)), {
      UpdateExpression: 'SET #result = :figures',
      ConditionExpression: 'attribute_not_exists(#result)',
      ExpressionAttributeNames: { '#result': `${date}#${kind}` },
      ExpressionAttributeValues: { ':figures': { score, target, takebacks } },
    });
  }

  /** The attribute stays, so that a finish or a recount which is under way cannot record the result again. */
  async remove(playerId: string, kind: string, date: string): Promise<void> {
    await this.database.upsert(weekKey(playerId, mondayOf(date)), {
      UpdateExpression: 'SET #result = :none',
      ExpressionAttributeNames: { '#result': `${date}#${kind}` },
      ExpressionAttributeValues: { ':none': null },
    });
  }

  deleteWeek({ playerId, monday }: Week): Promise<void> {
    return this.database.delete(weekKey(playerId, monday));
  }

  /** The weeks whose Mondays lie between two dates, by default all of them, the latest first. */
  async weeksOf(playerId: string, { from = '', until = '9', limit = Infinity } = {}): Promise<Week[]> {
    const [{ pk, sk: first }, { sk: last }] = [weekKey(playerId, from), weekKey(playerId, until)];
    const query = {
      KeyConditionExpression: 'pk = :pk AND sk BETWEEN :first AND :last',
      ExpressionAttributeValues: { ':pk': pk, ':first': first, ':last': last },
      ScanIndexForward: false,
      ConsistentRead: true,
    };
    return (await this.database.query<WeekItem>(query, limit)).map(weekFromItem);
  }
}

function weekFromItem(item: WeekItem): Week {
  const [[, playerId = ''], [, monday = '']] = [item.pk.split('#'), item.sk.split('#')];
  const results = Object.keys(item)
    .sort()
    .flatMap((attribute) => {
      const [date, kind] = attribute.split('#');
      const figures = item[`${date}#${kind}`];
      return date && kind && figures ? resultOf(playerId, kind, date, figures) : [];
    });
  return { playerId, monday, results };
}
