/** The real handlers on an embedded database in memory, for the benchmarks that need no HTTP in front. */

import { quietSdk } from '../cli/quiet-sdk';
import { createContext } from '../lambdas/features/context';
import type { HttpEvent } from '../lambdas/http/handler';
import { createApi } from '../lambdas/http/services';
import { ensureTable } from '../lambdas/store/bulk/upkeep';
import { Database } from '../lambdas/store/database';
import { startEmbeddedServer } from '../scripts/dynamodb-server';
import { API_PREFIX } from '../shared/api/routes';
import { KINDS } from '../shared/kinds/list';

export interface Rig {
  readonly database: Database;
  /** Gives the reply's body, unparsed. Throws on any refusal. */
  send(event: HttpEvent): Promise<string>;
}

/** The allowance is counted as on AWS, but is too large to be spent. */
const LIMITS = { callerAllowance: 1e12, dailySolverSeconds: 1e6, originSecret: 'bench' };

export function postEvent(path: string, body: object, token = ''): HttpEvent {
  return {
    rawPath: API_PREFIX + path,
    rawQueryString: '',
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
    isBase64Encoded: false,
    requestContext: { requestId: 'bench', http: { method: 'POST', sourceIp: '192.0.2.1' } },
  };
}

/** Standard output is dropped meanwhile: the handler's log line is part of its cost, but not of the report. */
export async function withRig<Figures>(
  measure: (rig: Rig) => Promise<Figures>,
  now = () => new Date(),
): Promise<Figures> {
  quietSdk();
  const server = await startEmbeddedServer();
  const database = new Database({ tableName: 'bench', endpoint: server.endpoint, timeoutMs: 60_000 });
  const { write } = process.stdout;
  process.stdout.write = () => true;
  try {
    await ensureTable(database);
    const handler = createApi(createContext(database, KINDS, { limits: LIMITS, now }), KINDS);
    return await measure({
      database,
      async send(event) {
        const { statusCode, body } = await handler(event);
        if (statusCode >= 400) throw new Error(body);
        return body;
      },
    });
  } finally {
    process.stdout.write = write;
    database.close();
    await server.stop();
  }
}
