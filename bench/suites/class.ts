/**
 * A class of 100 behind one address arrives at midnight, plays both challenges and opens its club's week.
 * This is a model of AWS, not a measurement of it: ../aws-model has the parts and their assumptions.
 */
import { ok } from 'node:assert';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startEmbeddedServer } from '../../cli/database/embedded-server';
import { quietSdk } from '../../cli/quiet-sdk';
import { bundleHandler } from '../../infra/bundle';
import { readSettings, type Settings } from '../../infra/settings';
import { callerOf } from '../../lambdas/http/allowance/caller';
import { ensureTable } from '../../lambdas/store/bulk/upkeep';
import { Counters } from '../../lambdas/store/counters';
import { Database } from '../../lambdas/store/database';
import { ENDPOINT_VARIABLE, TABLE_NAME_VARIABLE } from '../../lambdas/store/keys';
import { Results } from '../../lambdas/store/results';
import { Client, type ClientOptions } from '../../shared/api/client';
import type { Replies } from '../../shared/api/routes';
import { addDays } from '../../shared/engine/days';
import { seededRandom } from '../../shared/engine/random';
import { KINDS } from '../../shared/kinds/list';
import { ModelClock, sleep } from '../aws-model/clock';
import { modelGateway } from '../aws-model/gateway';
import { ModelLambda } from '../aws-model/lambda';
import { ModelTable } from '../aws-model/table';
import { printTable, quantile } from '../report';

const PLAYERS = 100;
const ARRIVAL_MS = 10_000;
const BOARD_WITHIN_MS = 5000;
/** A player thinks for this long, and up to twice as long again, before each move. */
const THINKING_MS = 1000;
/** A Sunday, when the week's table is at its largest. */
const DATE = '2027-01-10';
const ADDRESS = '192.0.2.1';
const SITE = 'https://gridgames.invalid';
/** The page's two clients, as web/state makes them. If either gives up, the player is shown an error. */
const READING = { attempts: 5, busyAttempts: 8, backoffMs: 200 };
const SENDING = { attempts: 1, busyAttempts: 6, backoffMs: 200 };

type Figures = Record<string, number | string>;

export async function run(): Promise<void> {
  quietSdk();
  const settings = readSettings({});
  ok(settings.ok);
  const bundles = mkdtempSync(join(tmpdir(), 'gridgames-'));
  try {
    for (const name of ['play', 'clubs', 'leaderboard', 'solver', 'timer']) bundleHandler(name, join(bundles, name));
    const runs = [await modelDay(settings.value, bundles, false), await modelDay(settings.value, bundles, true)];
    printTable(
      `A model of ${PLAYERS} players at midnight`,
      ['Figure', 'An ordinary day', 'After a bot has spent the allowance'],
      Object.keys(runs[0]?.figures ?? {}).map((name) => [name, ...runs.map(({ figures }) => figures[name] ?? '')]),
    );
    const faults = runs.flatMap(({ faults }) => faults);
    ok(faults.length === 0, [...new Set(faults)].join('\n'));
  } finally {
    rmSync(bundles, { recursive: true });
  }
}

async function modelDay(
  settings: Settings,
  bundles: string,
  isSpent: boolean,
): Promise<{ figures: Figures; faults: string[] }> {
  const server = await startEmbeddedServer();
  const database = new Database({ tableName: 'class', endpoint: server.endpoint, timeoutMs: 60_000 });
  await ensureTable(database);
  const clock = new ModelClock();
  const midnight = Date.parse(DATE);

  return clock.run(midnight - 3 * 60_000, async () => {
    const table = new ModelTable(server.endpoint, settings);
    const variables = { [TABLE_NAME_VARIABLE]: database.tableName, [ENDPOINT_VARIABLE]: await table.start() };
    const lambda = new ModelLambda(bundles, variables, table, clock);
    const gateway = modelGateway(settings, lambda, ADDRESS);
    try {
      const [{ clubId, keys }, timerMs] = await Promise.all([
        enrol(new Client(SITE, { fetch: gateway.fetch }), (id) => clock.standStill(() => recordWeek(database, id))),
        timed(() => lambda.invoke('timer')),
      ]);
      if (isSpent) await clock.standStill(() => spendAllowance(database, settings));
      lambda.stop();
      ok(Date.now() < midnight, 'The class was not enrolled by midnight');
      await sleep(midnight - Date.now());
      for (const counts of [table.counts, lambda.counts, gateway.counts])
        Object.assign(counts, Object.fromEntries(Object.keys(counts).map((name) => [name, 0])));

      // The timer draws the next day's boards just as the class arrives, which takes up one execution.
      const timer = sleep(1000).then(() => lambda.invoke('timer'));
      const waits: number[] = [];
      const visits = await Promise.allSettled(
        keys.map(async (key, n) => {
          const random = seededRandom(`player ${n}`);
          await sleep(random(ARRIVAL_MS));
          await visit({ key, fetch: gateway.fetch }, clubId, random, waits);
        }),
      );
      await timer;
      const errors = visits.flatMap((end) => (end.status === 'rejected' ? [String(end.reason)] : []));
      const figures = {
        'Players who saw an error': errors.length,
        'Seconds to a board, median': seconds(quantile(waits, 0.5)),
        'Seconds to a board, slowest': seconds(quantile(waits, 1)),
        Requests: gateway.counts.requests,
        'Throttled by the gateway': gateway.counts.throttled,
        'Throttled by Lambda': lambda.counts.throttled,
        'Calls throttled by the table': table.counts.throttled,
        'Cold starts': lambda.counts.coldStarts,
        'Read units': Math.round(table.counts.reads),
        'Write units': Math.round(table.counts.writes),
        "Seconds for the timer to draw two days' boards": seconds(timerMs),
      };
      return { figures, faults: quantile(waits, 1) > BOARD_WITHIN_MS ? [...errors, 'A board came too late'] : errors };
    } finally {
      lambda.stop();
      database.close();
      await Promise.all([table.stop(), server.stop()]);
    }
  });
}

/** Makes the players and their club. Joining brings along the results that `playWeek` has given a player. */
async function enrol(
  client: Client,
  playWeek: (playerId: string) => Promise<void>,
): Promise<{ clubId: string; keys: string[] }> {
  const keys: string[] = [];
  for (let n = 0; n < PLAYERS; n++) {
    const { player, key } = await client.call('createPlayer', { body: { name: `Player ${n}` } });
    await playWeek(player.id);
    keys.push(key);
  }
  const { club } = await client.call('createClub', { token: keys[0], body: { name: 'Class' } });
  for (const token of keys) await client.call('joinClub', { id: club.id, token, body: { invite: club.invite } });
  return { clubId: club.id, keys };
}

async function recordWeek(database: Database, playerId: string): Promise<void> {
  const results = new Results(database);
  for (let daysAgo = 1; daysAgo < 7; daysAgo++) {
    for (const { name } of KINDS)
      await results.record(playerId, name, addDays(DATE, -daysAgo), { score: 400, target: 450, takebacks: 1 });
  }
}

async function spendAllowance(database: Database, settings: Settings): Promise<void> {
  const caller = callerOf(ADDRESS, {}, settings, DATE) ?? '';
  await new Counters(database, () => new Date()).add(caller, DATE, { units: settings.callerAllowance, searchUnits: 0 });
}

/** The requests that the page makes for home, for each challenge and its result, and for the club's week. */
async function visit(
  options: ClientOptions,
  id: string,
  random: (below: number) => number,
  waits: number[],
): Promise<void> {
  const arrived = Date.now();
  const client = new Client(SITE, { ...READING, ...options });
  const sender = new Client(SITE, { ...SENDING, ...options });
  const readMeAndTable = async (): Promise<Replies['getStandings']> => {
    await client.call('getMe', {});
    return client.call('getStandings', { id, query: {} });
  };
  const playBoth = async (): Promise<void> => {
    const { date, challenges } = await client.call('getChallenges', { query: {} });
    ok(date === DATE && challenges.length === KINDS.length);
    for (const [n, { kind }] of challenges.entries()) {
      let { game } = await sender.call('startTry', { kind, date });
      if (n === 0) waits.push(Date.now() - arrived);
      for (let move = game.legalMoves[0]; move; move = game.legalMoves[random(game.legalMoves.length || 1)]) {
        await sleep(THINKING_MS + random(2 * THINKING_MS));
        ({ game } = await sender.call('move', { id: game.id, body: { version: game.version, moves: [move] } }));
      }
      await sender.call('finish', { id: game.id, body: { version: game.version } });
      await Promise.all([
        client.call('getReview', { id: game.id }),
        client.call('getChallengeLeaderboard', { kind, date, query: { around: game.id } }),
        readMeAndTable(),
      ]);
      await sleep(5 * THINKING_MS);
    }
  };
  await Promise.all([readMeAndTable(), client.call('getWeeks', { id, query: {} }), playBoth()]);
  ok((await readMeAndTable()).rows.length === PLAYERS);
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = Date.now();
  await work();
  return Date.now() - start;
}

const seconds = (ms: number): string => (ms / 1000).toFixed(1);
