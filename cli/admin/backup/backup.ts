/** Which items a backup holds, and in what order. A new kind of item is included without any change here. */
import type { Context } from '../../../lambdas/features/context';
import { keepWithinThroughput } from '../../../lambdas/store/bulk/throughput';
import { type ScanInput, scan } from '../../../lambdas/store/bulk/upkeep';
import * as keys from '../../../lambdas/store/keys';
import { counted } from '../../../shared/text/text';
import { progress } from '../tool';
import { type Item, writeBackup } from './file';

const GAMES = [keys.gameKey('')];
const FOUNDATIONS = [keys.playerKey(''), keys.puzzleKey(''), keys.sealKey('')];

/**
 * A table cannot be read at one instant, so it is read in three scans: the items that refer to others first, and the items
 * that they refer to later. Then a backup made during play never has a result without its finished game, or a game
 * without its player. It can have the reverse, as an interrupted request leaves it, and a restore completes that.
 */
const SCANS = [bySortKey([...GAMES, ...FOUNDATIONS], 'NOT'), bySortKey(GAMES), bySortKey(FOUNDATIONS)];

/** Counters and claims matter only to the running site. The timer draws again, and a restore rebuilds the tallies. */
const LEFT_OUT = [
  keys.STATUS_KEY,
  keys.spendingKey('', ''),
  keys.searchesKey(''),
  keys.drawKey('', ''),
  keys.passkeyChallengeKey(''),
  keys.tallyKey('', 0),
  keys.bucketKey('', 0, 0),
].map(partitionType);

export async function backUp({ database, now }: Context, path: string): Promise<string> {
  await keepWithinThroughput(database);
  const startedAt = now();
  const onProgress = progress((done) => `${counted(done, 'item')} saved`);

  async function* batches(): AsyncGenerator<Item[]> {
    let saved = 0;
    for (const input of SCANS) {
      for await (const found of scan<Item>(database, input)) {
        const items = found.filter((item) => lasts(item, startedAt));
        yield items;
        saved += items.length;
        onProgress(saved);
      }
    }
  }
  return `Saved ${counted(await writeBackup(path, startedAt, batches()), 'item')} in ${path}\n`;
}

function lasts(item: Item, now: Date): boolean {
  return !keys.hasExpired(item, now) && !LEFT_OUT.includes(partitionType(item)) && item.sk !== keys.searchKey('').sk;
}

/** Returns 'game' for 'game#1f'. */
function partitionType({ pk }: keys.Key): string {
  return pk.replace(/#.*/s, '');
}

function bySortKey(examples: readonly keys.Key[], negation: 'NOT' | '' = ''): ScanInput {
  return {
    FilterExpression: `${negation} sk IN (${examples.map(({ sk }) => `:${sk}`).join(', ')})`.trim(),
    ExpressionAttributeValues: Object.fromEntries(examples.map(({ sk }) => [`:${sk}`, sk])),
    ConsistentRead: true,
  };
}
