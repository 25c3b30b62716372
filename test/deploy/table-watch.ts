import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { close, listen } from '../../cli/server/listen';

/** Stands between one function and DynamoDB, and notes each call as the grant that it needs. */
export async function watchTable(endpoint: string) {
  const watch = { used: new Set<string>(), indexLags: false };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { RequestItems = {}, TableName = Object.keys(RequestItems)[0], IndexName } = JSON.parse(body);
    const action = request.headers['x-amz-target'].split('.')[1];
    watch.used.add(`dynamodb:${action} on ${TableName}.Arn${IndexName ? `/index/${IndexName}` : ''}`);
    if (IndexName && watch.indexLags) return response.end('{"Items":[]}');
    const { host, connection, ...headers } = request.headers;
    const reply = await fetch(endpoint, { method: 'POST', headers, body });
    response.writeHead(reply.status).end(await reply.text());
  });
  return Object.assign(watch, { endpoint: await listen(server), stop: () => close(server) });
}
