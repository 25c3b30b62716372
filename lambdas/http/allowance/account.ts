import type { Counters, Spent } from '../../store/counters';

const BATCH_UNITS = 25;
const NOTHING: Spent = { units: 0, searchUnits: 0 };

/**
 * One process's view of one day's counter. It adds units up in memory and writes them in batches, so an ordinary request
 * makes no database call for this. The limit can therefore be passed by one batch for each process.
 */
export class Account {
  /** The counter's value after this process last wrote to it. */
  #stored?: Spent;
  #unwritten = NOTHING;

  constructor(
    private readonly counters: Counters,
    readonly id: string,
    readonly date: string,
    readonly limit: number,
  ) {}

  get spent(): Spent {
    return sum(this.#stored ?? NOTHING, this.#unwritten);
  }

  get isSpent(): boolean {
    return this.spent.units >= this.limit;
  }

  /** False until the first write, which is how a process learns what the others have counted. */
  get isKnown(): boolean {
    return this.#stored !== undefined;
  }

  get needsWriting(): boolean {
    const { units, searchUnits } = this.#unwritten;
    return units >= BATCH_UNITS || searchUnits > 0 || (units > 0 && this.isSpent);
  }

  add(units: number, searchUnits = 0): void {
    this.#unwritten = sum(this.#unwritten, { units, searchUnits });
  }

  async write(): Promise<void> {
    const batch = this.#unwritten;
    // The batch counts as stored from now on, so that a request meanwhile neither misses it nor writes it again.
    this.#stored = this.spent;
    this.#unwritten = NOTHING;
    const total = await this.counters.add(this.id, this.date, batch);
    if (total.units >= this.#stored.units) this.#stored = total;
  }
}

function sum(a: Spent, b: Spent): Spent {
  return { units: a.units + b.units, searchUnits: a.searchUnits + b.searchUnits };
}
