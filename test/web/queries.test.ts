import { ApiError } from '../../shared/api/client';

// Without a window, the library sets no timer for a reply's expiry.
Object.assign(globalThis, { window: {}, location: new URL('http://127.0.0.1') });
const { QueryObserver } = require('@tanstack/query-core');
const { explain } = require('../../web/parts/refusals');
const queries = require('../../web/state/queries');

beforeEach(() => jest.useFakeTimers({ now: Date.parse('2026-12-23T12:00:00Z') }));
afterEach(() => {
  queries.queryClient.clear();
  jest.useRealTimers();
});

/** A query that is on the screen. Each reply takes 100 ms, and is the number of its request. */
function onScreen(options = {}) {
  let asked = 0;
  const queryFn = () => new Promise((resolve) => setTimeout(resolve, 100, ++asked));
  const observer = new QueryObserver(queries.queryClient, { queryKey: [Math.random()], queryFn, ...options });
  observer.subscribe(() => {});
  return async () => {
    await jest.advanceTimersByTimeAsync(200);
    return observer.getCurrentResult().data;
  };
}

test('a reply that set out before a change is out of date', async () => {
  const read = onScreen(queries.keptFor(60_000));
  queries.refreshAfterChange();
  expect(await read()).toBe(2);
});

test('rereading what has expired leaves alone a reply that is still kept', async () => {
  const reads = [onScreen(), onScreen(queries.keptFor(300_000))];
  const readAll = async () => [await reads[0](), await reads[1]()];
  await readAll();
  queries.rereadExpired();
  expect(await readAll()).toEqual([2, 1]);
  await jest.advanceTimersByTimeAsync(300_001);
  queries.rereadExpired();
  expect(await readAll()).toEqual([3, 2]);
});

test('the several events of one return to the tab make one request, and none for what never changes', async () => {
  const [changing, constant] = [onScreen(), onScreen(queries.KEPT_FOR_GOOD)];
  await changing();
  queries.refreshQueries();
  queries.refreshQueries();
  expect([await changing(), await constant()]).toEqual([2, 1]);
});

test.each([
  [{ code: 'not-the-owner' }, 'Only the club’s owner can do this.'],
  [{ code: 'of-a-later-release' }, 'The server refused that.'],
  [{ code: 'sealed', closesAt: '2026-12-23T12:05Z' }, expect.stringMatching(/until the challenge closes, in 5\smin/)],
])('%j is worded from its code', (problem, words) => {
  expect(explain(new ApiError('The server’s sentence', 400, problem))).toEqual(words);
});
