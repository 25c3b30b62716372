/**
 * Keeps one caller from running up the bill. Each address has a daily allowance, in units of cost. A class shares an
 * address, so once the allowance is spent, the essential routes stay open, and a reserve pays for players' other requests.
 * Each player has a small share of the reserve.
 */
import { ROUTES, type Route, type RouteName, successStatusOf } from '../../../shared/api/routes';
import { utcDateOf } from '../../../shared/engine/days';
import type { Context } from '../../features/context';
import { hashToken, playerIdOf, signIn } from '../../features/players/keys';
import type { Limits } from '../../settings';
import { Counters } from '../../store/counters';
import { derivedId } from '../../store/keys';
import { Account } from './account';
import { AllowanceSpent, Bill } from './bill';
import { callerOf } from './caller';

/** The reserve is half the allowance, but always large enough for ten shares. */
const RESERVE = { ofAllowance: 1 / 2, leastUnits: 4000, unitsAPlayer: 400 };

/** A key is checked once in this many requests, so that a move rarely takes a third call, and a revoked key spends little. */
const REQUESTS_A_CHECK = 25;

/** These routes stay open too, because the allowance may have been spent by someone who holds a stolen key. */
const SIGNING_OUT_ELSEWHERE: readonly RouteName[] = ['createKey', 'revokeOtherKeys'];

const MOST_ENTRIES_IN_MEMORY = 10_000;

/** What the allowance needs to know of a request. */
export interface BilledRequest {
  readonly sourceIp?: string;
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly token: string;
  readonly route: RouteName;
}

export class Allowances {
  readonly #counters: Counters;
  readonly #accounts = new Map<string, Account>();
  /** How many requests each key has made on a reserve, by the key's hash. */
  readonly #requestsOfKeys = new Map<string, number>();

  constructor(
    private readonly context: Context,
    private readonly limits: Limits,
  ) {
    this.#counters = new Counters(context.database, context.now);
  }

  /** Returns undefined for a caller who has no limit. Throws AllowanceSpent if nothing is left to pay for the request. */
  async openBill({ sourceIp, headers, token, route: name }: BilledRequest): Promise<Bill | undefined> {
    const { now } = this.context;
    const date = utcDateOf(now());
    const caller = callerOf(sourceIp, headers, this.limits, date);
    if (!caller) return undefined;
    const allowance = this.#accountOf(caller, date, this.limits.callerAllowance);
    const route: Route = ROUTES[name];
    const creates = successStatusOf(route) === 201;
    // What a request creates stays, so that is worth one call to learn what other processes have counted.
    if (creates && !allowance.isKnown) await allowance.write();
    const bill = (payers: Account[]): Bill =>
      new Bill(allowance, payers, { counters: this.#counters, limits: this.limits, now });
    if (!allowance.isSpent) return bill([allowance]);
    if (route.essential || SIGNING_OUT_ELSEWHERE.includes(name)) return bill([]);
    return bill(await this.#reserveFor(allowance, creates ? '' : token));
  }

  /** The accounts of the address's reserve and of this player's share of it. */
  async #reserveFor({ id: caller, date, limit }: Account, key: string): Promise<Account[]> {
    const { now } = this.context;
    const reserveUnits = Math.max(RESERVE.leastUnits, limit * RESERVE.ofAllowance);
    const reserve = this.#accountOf(`${caller}#reserve`, date, reserveUnits);
    if (reserve.isSpent || !(await this.#isPlayersKey(key)))
      throw new AllowanceSpent('This address has used its allowance for today', now());
    const share = this.#accountOf(derivedId(caller, playerIdOf(key) ?? ''), date, RESERVE.unitsAPlayer);
    if (share.isSpent)
      throw new AllowanceSpent('This address and this player have used their allowance for today', now());
    return [reserve, share];
  }

  async #isPlayersKey(key: string): Promise<boolean> {
    if (this.#requestsOfKeys.size >= MOST_ENTRIES_IN_MEMORY) this.#requestsOfKeys.clear();
    const hash = hashToken(key);
    const requests = this.#requestsOfKeys.get(hash) ?? 0;
    if (requests % REQUESTS_A_CHECK === 0 && !(await signIn(this.context, key)).ok) return false;
    this.#requestsOfKeys.set(hash, requests + 1);
    return true;
  }

  /** A caller's hash changes with the date, so an id is enough to find an account. */
  #accountOf(id: string, date: string, limit: number): Account {
    if (this.#accounts.size >= MOST_ENTRIES_IN_MEMORY) this.#accounts.clear();
    const account = this.#accounts.get(id) ?? new Account(this.#counters, id, date, limit);
    this.#accounts.set(id, account);
    return account;
  }
}
