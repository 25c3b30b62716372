/**
 * Keeps one caller from running up the bill or crowding others out: a daily allowance in units of cost, a bound on the rate
 * of costly requests, and a few places for searches. A function adds up each caller's units in memory and writes them
 * in batches, so an ordinary request makes no call for this. A caller can overshoot by one batch for each function.
 */
import type { ProblemFacts } from '../../shared/api/problems';
import { addDays, utcDateOf } from '../../shared/engine/days';
import { Unavailable, untilWon } from '../aws';
import type { Limits } from '../settings';
import type { Meter } from '../table/database';
import { expiryAfter } from '../table/keys';
import type { Counters, Spent } from './items';

/** A request is 1 unit with up to this many capacity units, which is what a finish takes. */
const ORDINARY = { reads: 8, writes: 6 };
/** A write is priced far above a read because what it stores is paid for every month. */
const UNITS_EACH = { reads: 1 / 20, writes: 1 };
const UNITS_A_SEARCH_SECOND = 5;
/** Searches stop at this share of the allowance, so that they never cost a class its challenges. */
const SEARCH_SHARE = 1 / 4;

const BATCH_UNITS = 25;
/** A caller with this many extra units in a window is slowed until it ends: 25 write units or 500 read units a second. */
const WINDOW = { ms: 10_000, units: 250 };
/** A slowed caller is refused only calls that add this much, so a page of a leaderboard is still read. */
const COSTLY_UNITS = 1;

/** Searches at once. A new account runs only ten functions at a time, and one caller must not hold every place. */
const MOST_SEARCHES = { inAll: 3, aCaller: 2 };
/** As long as a function's timeout, after which no search can still be running. */
const SEARCH_LAPSES_MS = 15_000;

const MOST_CALLERS_IN_MEMORY = 10_000;
const NOTHING: Spent = { units: 0, searchUnits: 0 };

/** It is thrown, since it can stop an operation at any call. Every request is safe to cut off and send again. */
export class OverLimit extends Error {
  constructor(readonly facts: ProblemFacts) {
    super(facts.detail);
  }
}

/** What one function knows of one caller's day. */
interface Account {
  /** Undefined until this function has first written. */
  stored?: Spent;
  unwritten: Spent;
  /** The part of `unwritten` that is past the ordinary. */
  unwrittenExtra: number;
  /** Until when costly requests are refused, in ms since 1970. */
  slowUntil: number;
}

export class Allowances {
  readonly #accounts = new Map<string, Account>();

  constructor(
    private readonly counters: Counters,
    private readonly limits: Limits,
    private readonly now: () => Date,
  ) {}

  billFor(caller: string): Bill {
    if (this.#accounts.size >= MOST_CALLERS_IN_MEMORY) this.#accounts.clear();
    const account = this.#accounts.get(caller) ?? { unwritten: NOTHING, unwrittenExtra: 0, slowUntil: 0 };
    this.#accounts.set(caller, account);
    return new Bill(caller, account, this.counters, this.limits, this.now);
  }
}

/** The cost of one request. */
export class Bill implements Meter {
  readonly #used = { reads: 0, writes: 0 };
  readonly #date: string;
  #searchUnits = 0;

  constructor(
    private readonly caller: string,
    private readonly account: Account,
    private readonly counters: Counters,
    private readonly limits: Limits,
    private readonly now: () => Date,
  ) {
    this.#date = utcDateOf(now());
  }

  /** Throws where the allowance is spent. A request that stores something new waits to learn what other functions know. */
  async open(storesMore: boolean): Promise<void> {
    if (storesMore && !this.account.stored) await this.#write();
    if (this.#spent().units >= this.limits.callerAllowance)
      throw this.#spentUntilMidnight('This address has used its allowance for today');
    this.#charge({ units: 1, searchUnits: 0 });
  }

  before(side: 'reads' | 'writes', expectedUnits: number): void {
    const waitMs = this.account.slowUntil - this.now().getTime();
    if (waitMs <= 0 || extraUnits(side, expectedUnits) < COSTLY_UNITS) return;
    const detail = 'This address is sending costly requests too fast. Send the same request again in a few seconds';
    throw new OverLimit({ code: 'too-fast', detail, retryAfter: Math.ceil(waitMs / 1000) });
  }

  after(side: 'reads' | 'writes', units: number): void {
    this.#used[side] += units;
  }

  /** Runs a search in one of the few places for them, unless the caller's or the site's solver time is spent. */
  async search<Found>(work: () => Promise<Found>): Promise<Found> {
    await this.#write();
    if (this.#spent().searchUnits >= this.limits.callerAllowance * SEARCH_SHARE) {
      throw this.#spentUntilMidnight('This address has used its solver time for today. Games and challenges go on');
    }
    const id = crypto.randomUUID();
    await untilWon(() => this.#takePlace(id));
    const began = performance.now();
    try {
      return await work();
    } finally {
      const ms = Math.ceil(performance.now() - began);
      this.#searchUnits += (ms / 1000) * UNITS_A_SEARCH_SECOND;
      await this.counters.endSearch(this.#date, id, ms);
    }
  }

  async close(): Promise<void> {
    const extra = extraUnits('reads', this.#used.reads) + extraUnits('writes', this.#used.writes);
    this.account.unwrittenExtra += extra;
    this.#charge({ units: extra + this.#searchUnits, searchUnits: this.#searchUnits });
    const { units, searchUnits } = this.account.unwritten;
    const isLast = units > 0 && this.#spent().units >= this.limits.callerAllowance;
    if (units >= BATCH_UNITS || searchUnits > 0 || isLast) await this.#write();
  }

  async #takePlace(id: string): Promise<true | undefined> {
    const seen = await this.counters.getSearches(this.#date);
    if (id in seen.running) return true;
    if (seen.spentMs >= this.limits.dailySolverSeconds * 1000) {
      throw this.#spentUntilMidnight('This site has used its solver time for today. Games and challenges go on');
    }
    const now = this.now();
    const running = Object.entries(seen.running).filter(([, { until }]) => until > now.getTime());
    const own = running.filter(([, { caller }]) => caller === this.caller);
    if (running.length >= MOST_SEARCHES.inAll || own.length >= MOST_SEARCHES.aCaller)
      throw new Unavailable('The solver is busy');
    running.push([id, { caller: this.caller, until: now.getTime() + SEARCH_LAPSES_MS }]);
    return (
      (await this.counters.startSearch(this.#date, seen, Object.fromEntries(running), expiryAfter(now, 2))) || undefined
    );
  }

  /** The units count as stored from the start, so that requests meanwhile neither miss them nor write them again. */
  async #write(): Promise<void> {
    const { account, caller, counters } = this;
    const { unwritten, unwrittenExtra } = account;
    const now = this.now();
    Object.assign(account, { stored: this.#spent(), unwritten: NOTHING, unwrittenExtra: 0 });
    const stored = await counters.add(caller, this.#date, unwritten, expiryAfter(now, 2));
    if (stored.units >= (account.stored?.units ?? 0)) account.stored = stored;
    if (unwrittenExtra === 0) return;
    const window = Math.floor(now.getTime() / WINDOW.ms);
    const { units } = await counters.add(
      caller,
      String(window),
      { units: unwrittenExtra, searchUnits: 0 },
      expiryAfter(now, 1),
    );
    if (units >= WINDOW.units) account.slowUntil = (window + 1) * WINDOW.ms;
  }

  #charge(more: Spent): void {
    this.account.unwritten = sum(this.account.unwritten, more);
  }

  #spent(): Spent {
    return sum(this.account.stored ?? NOTHING, this.account.unwritten);
  }

  #spentUntilMidnight(cause: string): OverLimit {
    const retryAfter = Math.max(1, Math.ceil((Date.parse(addDays(this.#date, 1)) - this.now().getTime()) / 1000));
    return new OverLimit({ code: 'allowance-spent', detail: `${cause}. It starts again at midnight UTC`, retryAfter });
  }
}

/** What these capacity units add to a request's one unit. */
function extraUnits(side: 'reads' | 'writes', capacityUnits: number): number {
  return Math.max(0, capacityUnits - ORDINARY[side]) * UNITS_EACH[side];
}

function sum(a: Spent, b: Spent): Spent {
  return { units: a.units + b.units, searchUnits: a.searchUnits + b.searchUnits };
}
