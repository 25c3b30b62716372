/** A deployed table has a maximum rate of reads and of writes, which work on the whole table would soon reach. */
import { setTimeout as sleep } from 'node:timers/promises';
import { DescribeTableCommand } from '@aws-sdk/client-dynamodb';
import pRetry from 'p-retry';
import { type Database, nameOf } from '../database';

/** The rest of the table's throughput is left to the players. */
const SHARE = 0.5;

/** From now on, each call to the table waits until the units that it used fit within a share of the table's maximum. */
export async function keepWithinThroughput({ client, tableName }: Database): Promise<void> {
  const { Table = {} } = await client.send(new DescribeTableCommand({ TableName: tableName }));
  const { OnDemandThroughput: onDemand, ProvisionedThroughput: provisioned } = Table;
  const reads = paceTo(provisioned?.ReadCapacityUnits || onDemand?.MaxReadRequestUnits);
  const writes = paceTo(provisioned?.WriteCapacityUnits || onDemand?.MaxWriteRequestUnits);
  client.middlewareStack.add(
    (next, { commandName = '' }) =>
      async (args) => {
        const result = await next({ ...args, input: Object.assign(args.input, { ReturnConsumedCapacity: 'TOTAL' }) });
        const [used] = 'ConsumedCapacity' in result.output ? [result.output.ConsumedCapacity].flat() : [];
        const units = used && 'CapacityUnits' in used ? used.CapacityUnits : undefined;
        await (/Get|Query|Scan/.test(commandName) ? reads : writes)(units ?? 0);
        return result;
      },
    { step: 'initialize' },
  );
}

/** Repeats `step` for about a minute while the table throttles it, so `step` must be safe to repeat. */
export function patiently<Value>(step: () => Promise<Value>): Promise<Value> {
  return pRetry(step, {
    retries: 6,
    randomize: true,
    shouldRetry: ({ error }) => /Throttl|ThroughputExceeded/.test(nameOf(error.cause ?? error)),
  });
}

/** DynamoDB reports a table without a maximum as 0 or -1. */
function paceTo(unitsPerSecond = 0): (units: number) => Promise<void> {
  let busyUntil = 0;
  return async (units) => {
    if (unitsPerSecond <= 0) return;
    busyUntil = Math.max(busyUntil, performance.now()) + (1000 * units) / (unitsPerSecond * SHARE);
    await sleep(busyUntil - performance.now());
  };
}
