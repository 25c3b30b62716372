/** Making a backup, of a DynamoDB table or of a data folder. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Context } from '../../../lambdas/features/context';
import { type Item, itemsInOrder, lasts, parseItem, restoreMarkIn } from '../../../lambdas/store/bulk/backup';
import { keepWithinThroughput } from '../../../lambdas/store/bulk/throughput';
import { counted, printable } from '../../../shared/text/text';
import { CommandError } from '../../command';
import { snapshotOf } from '../../database/data-folder';
import { incompleteData } from '../../database/problems';
import { progress } from '../tool';
import { isStandardOutput, writeBackup } from './file';

/** The server answers requests between batches of this size while it backs itself up. */
const ITEMS_AT_ONCE = 100;
const MOST_NAMED = 50;

interface Options {
  readonly stop?: AbortSignal;
  readonly onProgress?: (saved: number) => void;
}

export async function backUp({ database, now }: Context, path: string): Promise<string> {
  await keepWithinThroughput(database);
  return report(path, await save(path, now(), itemsInOrder(database, now)));
}

/** If the folder is damaged, the file holds all that is whole, and the error that follows names the rest. */
export async function backUpFolder(folder: string, path: string, { stop, onProgress }: Options = {}): Promise<string> {
  let damage: readonly string[] = [];
  function* items(): Generator<string> {
    damage = yield* snapshotOf(folder);
  }
  async function* batches(): AsyncGenerator<Item[]> {
    const batch: Item[] = [];
    for (const item of items())
      if (batch.push(parseItem(item)) === ITEMS_AT_ONCE) yield nextTurn(batch.splice(0), { signal: stop });
    yield batch;
  }
  const saved = await save(path, new Date(), batches(), onProgress);
  if (damage.length === 0) return report(path, saved);
  const named = damage.slice(0, MOST_NAMED).map((what) => `  ${printable(what, 200)}`);
  if (damage.length > MOST_NAMED) named.push(`  and ${damage.length - MOST_NAMED} more`);
  const sentence = `Saved ${counted(saved, 'item')} in ${path}, but the folder is damaged. The backup leaves out:`;
  throw new CommandError([sentence, ...named].join('\n'));
}

function save(
  path: string,
  startedAt: Date,
  batches: AsyncIterable<Item[]>,
  onProgress = progress((done) => `${counted(done, 'item')} saved`),
): Promise<number> {
  async function* lasting(): AsyncGenerator<Item[]> {
    let saved = 0;
    for await (const batch of batches) {
      const mark = restoreMarkIn(batch);
      if (mark) throw incompleteData(mark.madeAt);
      const items = batch.filter((item) => lasts(item, startedAt));
      yield items;
      saved += items.length;
      onProgress(saved);
    }
  }
  return writeBackup(path, startedAt, lasting());
}

function report(path: string, saved: number): string {
  return isStandardOutput(path) ? '' : `Saved ${counted(saved, 'item')} in ${path}\n`;
}
