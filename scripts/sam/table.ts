/** Provides the table for `npm run sam`, since SAM runs functions and routes but has no DynamoDB. */

import { createContext } from '../../lambdas/features/context';
import { storePuzzle } from '../../lambdas/features/puzzles/puzzles';
import { ensureTable } from '../../lambdas/store/bulk/upkeep';
import { Database } from '../../lambdas/store/database';
import { SERVED_KINDS } from '../../shared/kinds/list';
import { startEmbeddedServer } from '../dynamodb-server';
import type { SamOptions } from './options';

/**
 * Starts a server that lasts as long as this process. It stores the classic puzzles, since the sample events name one.
 */
export async function prepareTable({ host, port, tableName, ownDynamodb }: SamOptions): Promise<void> {
  if (!ownDynamodb) await startEmbeddedServer(port, host);
  const database = new Database({ tableName, endpoint: `http://${host}:${port}` });
  await ensureTable(database);
  const context = createContext(database, SERVED_KINDS);
  for (const { name } of context.kinds) await storePuzzle(context, { kind: name });
  database.close();
}
