/** What one request costs in units, and the limits on its searches. */
import type { ProblemFacts } from '../../../shared/api/problems';
import { DAY_MS } from '../../../shared/engine/days';
import { Unavailable, untilWon } from '../../aws';
import type { Limits } from '../../settings';
import type { Counters } from '../../store/counters';
import type { Meter } from '../../store/database';
import type { Account } from './account';

/** A request costs one unit if it takes no more capacity units than these, which is what finishing a game takes. */
const INCLUDED = { reads: 8, writes: 6 };
/** The price of each further capacity unit. A write costs far more, because what it stores is paid for every month. */
const UNITS_EACH = { reads: 1 / 20, writes: 1 };
const UNITS_A_SEARCH_SECOND = 5;
/** Searches may take this share of an allowance, so that most of it is left for play. */
const SEARCH_SHARE = 1 / 4;

/** How many searches may run at once. A new AWS account runs only ten functions at a time, and moves need some. */
const SEARCH_SLOTS = { inAll: 3, aCaller: 2 };
/** A function's timeout. A slot is free again after this long, even if the function that held it has died. */
const SLOT_MS = 15_000;

/** It is thrown rather than returned, because a search can be refused deep inside an operation. */
export class AllowanceSpent extends Error {
  readonly facts: ProblemFacts;

  constructor(cause: string, now: Date) {
    super(`${cause}. It starts again at midnight UTC`);
    const retryAfter = Math.ceil((DAY_MS - (now.getTime() % DAY_MS)) / 1000);
    this.facts = { code: 'allowance-spent', detail: this.message, retryAfter };
  }
}

/** What all the bills of a process share. */
interface Site {
  readonly counters: Counters;
  readonly limits: Limits;
  now(): Date;
}

export class Bill implements Meter {
  readonly #used = { reads: 0, writes: 0 };
  #searchUnits = 0;

  /** `payers` is the address's `allowance` alone or, once that is spent, its reserve and the player's share, or none. */
  constructor(
    private readonly allowance: Account,
    private readonly payers: readonly Account[],
    private readonly site: Site,
  ) {
    // The first unit is charged at once, so that requests which arrive together cannot all pass the limit.
    for (const payer of payers) payer.add(1);
  }

  record(side: 'reads' | 'writes', capacityUnits: number): void {
    this.#used[side] += capacityUnits;
  }

  /** Runs a search in one of the few slots, unless the caller's or the site's solver time is spent. */
  async search<Found>(work: () => Promise<Found>): Promise<Found> {
    const { allowance, payers, site } = this;
    const isOnReserve = !payers.includes(allowance);
    if (!isOnReserve) await allowance.write();
    if (isOnReserve || allowance.spent.searchUnits >= allowance.limit * SEARCH_SHARE)
      throw new AllowanceSpent('This address has used its solver time for today. Challenges go on', site.now());
    const id = crypto.randomUUID();
    await untilWon(() => this.#takeSlot(id));
    const began = performance.now();
    try {
      return await work();
    } finally {
      const ms = Math.ceil(performance.now() - began);
      this.#searchUnits += (ms / 1000) * UNITS_A_SEARCH_SECOND;
      await site.counters.endSearch(allowance.date, id, ms);
    }
  }

  /** Charges whatever the request took beyond its first unit. */
  async close(): Promise<void> {
    const further = (side: 'reads' | 'writes'): number =>
      Math.max(0, this.#used[side] - INCLUDED[side]) * UNITS_EACH[side];
    for (const payer of this.payers)
      payer.add(further('reads') + further('writes') + this.#searchUnits, this.#searchUnits);
    for (const payer of this.payers) if (payer.needsWriting) await payer.write();
  }

  /** Returns undefined if another search started or ended meanwhile, and the slots have to be read again. */
  async #takeSlot(id: string): Promise<true | undefined> {
    const { counters, limits } = this.site;
    const { id: caller, date } = this.allowance;
    const seen = await counters.getSearches(date);
    if (id in seen.running) return true;
    const now = this.site.now();
    if (seen.spentMs >= limits.dailySolverSeconds * 1000)
      throw new AllowanceSpent('This site has used its solver time for today. Games and challenges go on', now);
    const running = Object.entries(seen.running).filter(([, { until }]) => until > now.getTime());
    const own = running.filter(([, search]) => search.caller === caller);
    if (running.length >= SEARCH_SLOTS.inAll || own.length >= SEARCH_SLOTS.aCaller)
      throw new Unavailable('The solver is busy');
    running.push([id, { caller, until: now.getTime() + SLOT_MS }]);
    return (await counters.startSearch(date, seen, Object.fromEntries(running))) || undefined;
  }
}
