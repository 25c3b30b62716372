import { Client } from '../../shared/api/client';
import { Sender } from '../../web/state/sending';
import { PlayerStore } from '../../web/state/store';

/** Only the sender's waits are faked. The database needs the other timers. */
export function fakeWaits() {
  jest.useFakeTimers({
    doNotFake: ['Date', 'hrtime', 'nextTick', 'performance', 'queueMicrotask', 'setImmediate', 'clearImmediate'],
  });
}

/** The replies that never reach the API, by the name of the fault. */
const INTERCEPTED = {
  '429': () => new Response('{"message":"Too Many Requests"}', { status: 429 }),
  '503': () => new Response('', { status: 503, headers: { 'retry-after': '20' } }),
  'login page': () => new Response('<html>', { status: 403 }),
  'login proxy': () => new Response('<html>', { status: 401 }),
  firewall: () => new Response('{"code":"forbidden","detail":"Blocked"}', { status: 403 }),
  spent: () =>
    new Response('{"code":"allowance-spent","detail":"The allowance is spent"}', {
      status: 429,
      headers: { 'retry-after': `${30 * 86_400}` },
    }),
};

/** A network to the real handlers. Each of `faults` befalls one request, and `requests` lists them all. */
export function networkTo(api) {
  const faults: string[] = [];
  const requests: string[] = [];
  async function fetch(url, { method, body, headers }) {
    const path = url.replace('/api/v1', '');
    requests.push(`${method} ${path.replace(/^\/games\/[^/]+/, '/game').replace(/^\/challenges.*\//, '/')}`);
    const fault = faults.shift();
    if (fault === 'request lost') throw new Error(fault);
    if (INTERCEPTED[fault]) return INTERCEPTED[fault]();
    const reply = await api.call(method, path, { body, token: headers.authorization?.slice('Bearer '.length) });
    if (fault === 'reply lost') throw new Error(fault);
    return new Response(JSON.stringify(reply.body), { status: reply.status });
  }
  return { faults, requests, fetch };
}

/** A tab without its screens: the page's own store and sender, with shorthands for the game at `key`. */
export function startTab(storage, fetch, key, clock?) {
  const store = new PlayerStore(() => storage, { clock });
  const sender = new Sender(store, new Client('', { attempts: 1, fetch, key: () => store.state.player?.key }));
  return {
    store,
    sender,
    session: () => store.read().sessions[key],
    saved: () => store.read().sessions[key].saved,
    change(...changes) {
      for (const change of changes) store.updateGame(key, change);
    },
    send: () => sender.send(key),
  };
}
