/**
 * Keeps one caller from running up the bill. Each address has a daily allowance, in units of cost. A class shares an
 * address, so once the allowance is spent, players with a key go on playing from a reserve, of which each has a small share.
 */
import { utcDateOf } from '../../../shared/engine/days';
import type { Context } from '../../features/context';
import { hashToken, signIn } from '../../features/players/keys';
import type { Limits } from '../../settings';
import { Counters } from '../../store/counters';
import { derivedId } from '../../store/keys';
import { Account } from './account';
import { AllowanceSpent, Bill } from './bill';
import { callerOf } from './caller';

/** The reserve is half the allowance, but always large enough for ten players' shares. */
const RESERVE = { ofAllowance: 1 / 2, leastUnits: 4000, unitsAPlayer: 400 };

const MOST_ACCOUNTS_IN_MEMORY = 10_000;

/** What the allowance needs to know of a request. */
export interface BilledRequest {
  readonly sourceIp?: string;
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly token: string;
  /** Whether it creates something, such as a player or a free game. The reserve does not pay for that. */
  readonly creates: boolean;
}

export class Allowances {
  readonly #counters: Counters;
  readonly #accounts = new Map<string, Account>();
  /** The player of each key that has used a reserve, by the key's hash, so that a move still takes two database calls. */
  readonly #playerIds = new Map<string, string>();

  constructor(
    private readonly context: Context,
    private readonly limits: Limits,
  ) {
    this.#counters = new Counters(context.database, context.now);
  }

  /** Returns undefined for a caller who has no limit. Throws AllowanceSpent if nothing is left to pay for the request. */
  async openBill({ sourceIp, headers, token, creates }: BilledRequest): Promise<Bill | undefined> {
    const { now } = this.context;
    const date = utcDateOf(now());
    const caller = callerOf(sourceIp, headers, this.limits, date);
    if (!caller) return undefined;
    const allowance = this.#accountOf(caller, date, this.limits.callerAllowance);
    // What a request creates stays, so that is worth one call to learn what other processes have counted.
    if (creates && !allowance.isKnown) await allowance.write();
    const payers = allowance.isSpent ? await this.#reserveFor(allowance, creates ? '' : token) : [allowance];
    return new Bill(allowance, payers, { counters: this.#counters, limits: this.limits, now });
  }

  /** The accounts of the address's reserve and of this key's share of it. */
  async #reserveFor({ id: caller, date, limit }: Account, key: string): Promise<Account[]> {
    const { now } = this.context;
    const reserveUnits = Math.max(RESERVE.leastUnits, limit * RESERVE.ofAllowance);
    const reserve = this.#accountOf(`${caller}#reserve`, date, reserveUnits);
    const playerId = reserve.isSpent ? undefined : await this.#playerIdOf(key);
    if (!playerId) throw new AllowanceSpent('This address has used its allowance for today', now());
    const share = this.#accountOf(derivedId(caller, playerId), date, RESERVE.unitsAPlayer);
    if (share.isSpent)
      throw new AllowanceSpent('This address and this player have used their allowance for today', now());
    return [reserve, share];
  }

  async #playerIdOf(key: string): Promise<string | undefined> {
    const hash = hashToken(key);
    if (!this.#playerIds.has(hash)) {
      const player = await signIn(this.context, key);
      if (player.ok) this.#playerIds.set(hash, player.value.id);
    }
    return this.#playerIds.get(hash);
  }

  /** A caller's hash changes with the date, so an id is enough to find an account. */
  #accountOf(id: string, date: string, limit: number): Account {
    if (this.#accounts.size >= MOST_ACCOUNTS_IN_MEMORY) {
      this.#accounts.clear();
      this.#playerIds.clear();
    }
    const account = this.#accounts.get(id) ?? new Account(this.#counters, id, date, limit);
    this.#accounts.set(id, account);
    return account;
  }
}
