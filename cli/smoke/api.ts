/** Checks of the API that store nothing. They cover what a CDN in front of it most often breaks. */
import { Client } from '../../shared/api/client';
import { type Check, expectEqual, request } from './check';

/** The first check adds the deployment's kinds to `kinds`. The others are skipped if it finds none. */
export function* apiChecks(api: string, kinds: string[]): Generator<Check> {
  yield {
    name: 'the API answers',
    async run() {
      expectEqual('the status', (await request(`${api}/kinds`)).status, 200);
      kinds.push(...(await new Client(api).getKinds()).kinds.map(({ kind }) => kind));
      if (kinds.length === 0) throw new Error('it serves no kind');
    },
  };
  if (kinds.length === 0) return;
  yield {
    name: 'the OpenAPI document loads',
    async run() {
      const { status, text } = await request(`${api}/openapi.json`);
      expectEqual('the status', status, 200);
      expectEqual('its version', JSON.parse(text).openapi?.slice(0, 3), '3.1');
    },
  };
  yield {
    name: 'the site reports that it is well',
    async run() {
      expectEqual('the list of problems', JSON.parse((await request(`${api}/health`)).text).problems, []);
    },
  };
  yield {
    name: 'an unknown route is a problem+json 404',
    run: () => expectProblem(`${api}/no-such-route`, 'GET', 404),
  };
  yield { name: 'a wrong method is a problem+json 405', run: () => expectProblem(`${api}/kinds`, 'DELETE', 405) };
  yield {
    name: 'a page on another origin may call',
    async run() {
      const asked = { origin: 'https://example.org', 'access-control-request-method': 'POST' };
      const { status, headers } = await request(`${api}/games`, { method: 'OPTIONS', headers: asked });
      expectEqual("the preflight's status", status, 204);
      expectEqual('access-control-allow-origin', headers.get('access-control-allow-origin'), '*');
    },
  };
}

async function expectProblem(url: string, method: string, wanted: number): Promise<void> {
  const { status, headers } = await request(url, { method });
  expectEqual('the status', status, wanted);
  expectEqual('content-type', headers.get('content-type'), 'application/problem+json');
}
