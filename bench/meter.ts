import type { Database } from '../lambdas/store/database';

export interface Call {
  /** Such as 'GetItem'. */
  readonly action: string;
  readonly index?: string;
  /** Whether it writes a caller's counter, which a function does once in many requests. */
  readonly isAllowance?: true;
  /** Capacity units, as the server reports them. A write whose condition failed reports none. */
  units: number;
  /** How many items a read returned. */
  items: number;
}

/** Records every call that the database makes from now on. */
export function meter(database: Database): Call[] {
  const calls: Call[] = [];
  database.client.middlewareStack.add(
    (next, { commandName = '' }) =>
      async (args) => {
        const index = 'IndexName' in args.input ? String(args.input.IndexName) : undefined;
        const isAllowance = ('Key' in args.input && String(args.input.Key?.pk).startsWith('caller#')) || undefined;
        const call: Call = { action: commandName.replace(/Command$/, ''), index, isAllowance, units: 0, items: 0 };
        calls.push(call);
        const result = await next({ ...args, input: Object.assign(args.input, { ReturnConsumedCapacity: 'TOTAL' }) });
        const [capacity] = 'ConsumedCapacity' in result.output ? [result.output.ConsumedCapacity].flat() : [];
        call.units = capacity && 'CapacityUnits' in capacity ? (capacity.CapacityUnits ?? 0) : 0;
        call.items = itemsIn(result.output);
        return result;
      },
    { step: 'initialize' },
  );
  return calls;
}

function itemsIn(output: object): number {
  if ('Count' in output) return Number(output.Count);
  if ('Responses' in output) return Object.values(output.Responses ?? {}).flat().length;
  return 'Item' in output && output.Item ? 1 : 0;
}

export function readUnits(calls: readonly Call[]): number {
  return calls.reduce((sum, { action, units }) => sum + (action === 'GetItem' || action === 'Query' ? units : 0), 0);
}
