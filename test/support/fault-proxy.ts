import { createServer, request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { close, listen } from '../../cli/server/listen';
import { Database } from '../../lambdas/store/database';
import { apiOn } from './api';

export const FAULTS = [
  'lose-request',
  'lose-reply',
  'throttle',
  'server-error',
  'stall',
  'stall-reply',
  'deliver-late',
] as const;

/**
 * Stands between the store and a database on loopback. `choose` gives the fault for each call, if any. Entries whose
 * game ids are in `unindexed` are left out of every reply from the index, as if it lagged.
 */
export async function startFaultProxy(endpoint: string) {
  const late: (() => Promise<unknown>)[] = [];
  const proxy = {
    endpoint: '',
    choose: (_call: { action: string; body: string }): (typeof FAULTS)[number] | undefined => undefined,
    unindexed: new Set<string>(),
    /** A batch read is answered for at most this many keys, and the rest are left unprocessed. */
    mostKeys: Infinity,
    /** Lets the requests land that their senders gave up on. */
    deliverLate: () => Promise.all(late.splice(0).map((deliver) => deliver())),
    stop: () => close(server, 0),
  };

  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const reply = (status, content) =>
      response.writeHead(status, { 'content-type': 'application/x-amz-json-1.0' }).end(JSON.stringify(content));
    const deliver = () =>
      new Promise<{ status: number; content }>((resolve, reject) => {
        const onReply = async (answer) =>
          resolve({ status: answer.statusCode, content: JSON.parse(String(await buffer(answer))) });
        forward(endpoint, { method: 'POST', headers: request.headers }, onReply).on('error', reject).end(body);
      });

    const fault = proxy.choose({ action: String(request.headers['x-amz-target']).split('.')[1], body: String(body) });
    if (fault === 'deliver-late') late.push(deliver);
    if (fault === 'lose-request' || fault === 'deliver-late') return response.destroy();
    if (fault === 'throttle')
      return reply(400, { __type: 'com.amazonaws.dynamodb.v20120810#ProvisionedThroughputExceededException' });
    if (fault === 'server-error') return reply(500, { __type: 'com.amazonaws.dynamodb.v20120810#InternalServerError' });
    if (fault === 'stall') return;

    const answer = await deliver().catch(() => undefined);
    if (!answer || fault === 'lose-reply') return response.destroy();
    if (fault === 'stall-reply') return response.writeHead(200, { 'content-length': 1000 }).write('{');
    const { status, content } = answer;
    if (content.Items && JSON.parse(String(body)).IndexName) {
      content.Items = content.Items.filter((item) => !proxy.unindexed.has(item.pk.S.replace('game#', '')));
    }
    for (const [table, items] of Object.entries(content.Responses ?? {})) {
      const Keys = items.splice(proxy.mostKeys).map(({ pk, sk }) => ({ pk, sk }));
      if (Keys.length > 0) content.UnprocessedKeys = { [table]: { Keys, ConsistentRead: true } };
    }
    reply(status, content);
  });
  proxy.endpoint = await listen(server);
  return proxy;
}

/** Gives `use` the proxy, and handlers that reach the database of `direct` through it. */
export async function withFaults(direct, use, { timeoutMs = 400, ...given } = {}) {
  const proxy = await startFaultProxy(direct.endpoint);
  const database = new Database({ tableName: direct.tableName, endpoint: proxy.endpoint, timeoutMs });
  try {
    await use(proxy, apiOn(database, { now: direct.context.now, ...given }));
  } finally {
    database.close();
    await proxy.stop();
  }
}

/** As a client does: the same request again after a 503. Any other failure is the test's. */
export async function untilAnswered(send) {
  for (let tries = 0; tries < 100; tries++) {
    const reply = await send();
    if (reply.status !== 503) return reply;
    expect([reply.body.code, reply.headers['retry-after']]).toEqual(['unavailable', '1']);
  }
  throw new Error('Never answered');
}

/** Hits the nth distinct call, on this many of its tries. Three outlast the SDK's own retries. */
export function hit(proxy, step, fault, times) {
  const seen = [];
  const hits = { count: 0 };
  proxy.choose = ({ body }) => {
    if (!seen.includes(body)) seen.push(body);
    if (seen.indexOf(body) !== step || hits.count === times) return undefined;
    hits.count++;
    return fault;
  };
  return hits;
}
