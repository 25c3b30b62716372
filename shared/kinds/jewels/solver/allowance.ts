import type { Budget } from '../../../engine/kind';

/** For a budget that sets no limit. */
const DEFAULT_WORK = 2_000_000;

/** About the work of a millisecond on a fast machine. It only sizes memory. */
const FAST_PACE = 5000;

/** The pace is measured over about this last share of the time so far, since compilation speeds it up many times. */
const PACE_MEMORY = 0.15;

/** What is left of a budget. Time is turned into work at the pace of the moment. */
export class Allowance {
  spent = 0;
  /** About the most work that the budget could buy. */
  readonly mostWork: number;
  private readonly work: number;
  private deadline: number;
  private startedAt = performance.now();
  private readAt = this.startedAt;
  private spentAtReading = 0;
  private recentWork = 0;
  private recentMs = 0;

  constructor({ work, timeMs }: Budget) {
    this.work = work ?? (timeMs === undefined ? DEFAULT_WORK : Infinity);
    this.mostWork = Math.min(this.work, Math.max(0, timeMs ?? Infinity) * FAST_PACE);
    this.deadline = this.readAt + (timeMs ?? Infinity);
  }

  /** Runs a task that may have to be run again after the search, and sets that much time aside. */
  reserveFor<T>(task: () => T): T {
    const start = performance.now();
    const result = task();
    this.deadline -= performance.now() - start;
    return result;
  }

  /** For when the setting up is done, which is no guide to the pace. */
  startPacing(): void {
    this.startedAt = performance.now();
    this.readAt = this.startedAt;
  }

  get over(): boolean {
    return this.spent >= this.work || performance.now() >= this.deadline;
  }

  /** Sets aside a share of what is left. The function tells how much work still fits in that share. */
  share(share: number): () => number {
    const now = performance.now();
    const lastWork = this.spent + (this.work - this.spent) * share;
    const lastMs = now + (this.deadline - now) * share;
    return () => Math.max(0, Math.min(lastWork - this.spent, this.workUntil(lastMs)));
  }

  private workUntil(time: number): number {
    if (time === Infinity) return Infinity;
    const now = performance.now();
    const kept = Math.exp((this.readAt - now) / (PACE_MEMORY * (now - this.startedAt) + 1));
    this.recentWork = this.recentWork * kept + this.spent - this.spentAtReading;
    this.recentMs = this.recentMs * kept + now - this.readAt;
    this.readAt = now;
    this.spentAtReading = this.spent;
    // Some clocks are coarse, and may not have moved yet.
    return ((time - now) * this.recentWork) / Math.max(this.recentMs, 0.1);
  }
}
