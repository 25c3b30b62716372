/**
 * A class of 100 behind one address arrives at midnight, plays both challenges and opens its club's week.
 * This is a model of AWS, not a measurement of it: ../aws-model has the parts and their assumptions.
 */
import { ok } from 'node:assert';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quietSdk } from '../../cli/quiet-sdk';
import { bundleHandler } from '../../infra/bundle';
import { readSettings, type Settings } from '../../infra/settings';
import { callerOf } from '../../lambdas/http/allowance/caller';
import { ensureTable } from '../../lambdas/store/bulk/upkeep';
import { Counters } from '../../lambdas/store/counters';
import { Database } from '../../lambdas/store/database';
import { ENDPOINT_VARIABLE, TABLE_NAME_VARIABLE } from '../../lambdas/store/keys';
import { Results } from '../../lambdas/store/results';
import { startEmbeddedServer } from '../../scripts/dynamodb-server';
import { Client, type ClientOptions } from '../../shared/api/client';
import { addDays } from '../../shared/engine/days';
import { legalMoves, playMoves, startGame } from '../../shared/engine/game';
import { findKind } from '../../shared/engine/kind';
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

/** The bot that goes on after its 429s sends this many moves a second, for as long as the class plays. */
const BOT_RATE = 20;

const DAYS = {
  ordinary: 'An ordinary day',
  spent: 'After a bot has spent the allowance',
  braked: 'With the brake on too, and the bot looping',
} as const;
type Day = keyof typeof DAYS;

type Figures = Record<string, number | string>;

export async function run(): Promise<void> {
  quietSdk();
  const settings = readSettings({});
  ok(settings.ok);
  const bundles = mkdtempSync(join(tmpdir(), 'gridgames-'));
  try {
    for (const name of ['play', 'clubs', 'leaderboard', 'solver', 'timer']) bundleHandler(name, join(bundles, name));
    const runs: Awaited<ReturnType<typeof modelDay>>[] = [];
    for (const day of Object.keys(DAYS) as Day[]) runs.push(await modelDay(settings.value, bundles, day));
    printTable(
      `A model of ${PLAYERS} players at midnight`,
      ['Figure', ...Object.values(DAYS)],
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
  day: Day,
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
      if (day !== 'ordinary') await clock.standStill(() => spendAllowance(database, settings));
      lambda.stop();
      ok(Date.now() < midnight, 'The class was not enrolled by midnight');
      await sleep(midnight - Date.now());
      for (const counts of [table.counts, lambda.counts, gateway.counts])
        Object.assign(counts, Object.fromEntries(Object.keys(counts).map((name) => [name, 0])));

      // The timer draws the next day's boards just as the class arrives, which takes up one execution.
      const timer = sleep(1000).then(() => lambda.invoke('timer'));
      const waits: Waits = { board: [], handIn: [] };
      const classIsDone = new AbortController();
      if (day === 'braked') gateway.brake();
      const bot = day === 'braked' && loopOnMoves({ key: keys[0], fetch: gateway.fetch }, classIsDone.signal);
      const visits = await Promise.allSettled(
        keys.map(async (key, n) => {
          const random = seededRandom(`player ${n}`);
          await sleep(random(ARRIVAL_MS));
          await visit({ key, fetch: gateway.fetch }, clubId, random, waits, day);
        }),
      );
      classIsDone.abort();
      await Promise.all([timer, bot]);
      const errors = visits.flatMap((end) => (end.status === 'rejected' ? [String(end.reason)] : []));
      const figures = {
        'Players who saw an error': errors.length,
        'Tries counted': waits.handIn.length,
        'Seconds to a board, median': seconds(quantile(waits.board, 0.5)),
        'Seconds to a board, slowest': seconds(quantile(waits.board, 1)),
        'Seconds to hand in, slowest': seconds(quantile(waits.handIn, 1)),
        Requests: gateway.counts.requests,
        'Throttled by the gateway': gateway.counts.throttled,
        'Throttled by Lambda': lambda.counts.throttled,
        'Calls throttled by the table': table.counts.throttled,
        'Cold starts': lambda.counts.coldStarts,
        'Read units': Math.round(table.counts.reads),
        'Write units': Math.round(table.counts.writes),
        "Seconds for the timer to draw two days' boards": seconds(timerMs),
      };
      return {
        figures,
        faults: quantile(waits.board, 1) > BOARD_WITHIN_MS ? [...errors, 'A board came too late'] : errors,
      };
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

async function loopOnMoves(options: ClientOptions, until: AbortSignal): Promise<void> {
  const client = new Client(SITE, { ...options, attempts: 1 });
  while (!until.aborted) {
    client.call('move', { id: 'any', body: { version: 0, moves: ['up'] } }).catch(() => {});
    await sleep(1000 / BOT_RATE);
  }
}

/** In milliseconds: from arriving to the first board, and from handing in to the result. */
interface Waits {
  readonly board: number[];
  readonly handIn: number[];
}

/** The requests that the page makes for home, for each challenge and its result, and for the club's week. */
async function visit(
  options: ClientOptions,
  id: string,
  random: (below: number) => number,
  waits: Waits,
  day: Day,
): Promise<void> {
  const arrived = Date.now();
  const client = new Client(SITE, { ...READING, ...options });
  const sender = new Client(SITE, { ...SENDING, ...options });
  /** The page goes on without what the brake has closed. On any other day a refusal counts as an error. */
  const unlessBraked = async <Reply>(request: Promise<Reply>): Promise<Reply | undefined> => {
    if (day !== 'braked') return request;
    request.catch(() => {});
    return undefined;
  };
  const readMeAndTable = async (): Promise<void> => {
    await client.call('getMe', {});
    const table = await unlessBraked(client.call('getStandings', { id, query: {} }));
    ok(!table || table.rows.length === PLAYERS);
  };
  const playBoth = async (): Promise<void> => {
    const { date, challenges } = await client.call('getChallenges', { query: {} });
    ok(date === DATE && challenges.length === KINDS.length);
    for (const [n, challenge] of challenges.entries()) {
      const { kind } = challenge;
      const rules = findKind(KINDS, kind);
      let game = (await unlessBraked(sender.call('startTry', { kind, date })))?.game;
      if (n === 0) waits.board.push(Date.now() - arrived);
      let state = startGame(challenge);
      for (let legal = legalMoves(rules, state); legal.length > 0; legal = legalMoves(rules, state)) {
        await sleep(THINKING_MS + random(2 * THINKING_MS));
        const moves = legal.splice(random(legal.length), 1);
        const played = playMoves(rules, state, moves);
        ok(played.ok);
        state = played.value.state;
        if (game) ({ game } = await sender.call('move', { id: game.id, body: { version: game.version, moves } }));
      }
      const handedIn = Date.now();
      const body = { moves: [...state.moves], version: game?.version ?? 0 };
      const { game: finished, result } = await sender.call('handIn', { kind, date, body });
      ok(result?.score === state.score);
      waits.handIn.push(Date.now() - handedIn);
      await Promise.all([
        unlessBraked(client.call('getReview', { id: finished.id })),
        unlessBraked(client.call('getChallengeLeaderboard', { kind, date, query: { around: finished.id } })),
        readMeAndTable(),
      ]);
      await sleep(5 * THINKING_MS);
    }
  };
  await Promise.all([readMeAndTable(), unlessBraked(client.call('getWeeks', { id, query: {} })), playBoth()]);
  await unlessBraked(readMeAndTable());
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = Date.now();
  await work();
  return Date.now() - start;
}

const seconds = (ms: number): string => (ms / 1000).toFixed(1);
