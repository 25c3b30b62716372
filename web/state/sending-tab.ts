/** Only the tab that was used last sends a game, so that two tabs never send it twice or write over each other. */
import type { SentGame } from './game';
import type { PlayerStore } from './store';

export interface SendingTab {
  /** Makes this tab the one that sends the game. */
  claim(key: string): void;
  sends(key: string, saved: SentGame): boolean;
}

/** A tab that loses the lock queues for it again, and `onInherit` is called when the tab that took it is closed. */
export function chooseByLock(locks: LockManager, slot: string, onInherit: (key: string) => void): SendingTab {
  const latest = new Map<string, { held: boolean }>();
  function request(key: string, steal: boolean): void {
    // Stealing always succeeds, also from a tab that a phone has frozen, so there is nothing to wait for.
    const lock = { held: steal };
    latest.set(key, lock);
    const keep = async (): Promise<void> => {
      if (latest.get(key) !== lock) return;
      lock.held = true;
      if (!steal) onInherit(key);
      await new Promise(() => {});
    };
    locks.request(`gridgames:${slot}:game:${key}`, { steal }, keep).catch((error: Error) => {
      // Any other error means that site data is blocked, and then the tabs share no game.
      if (error.name === 'AbortError' && latest.get(key) === lock) request(key, false);
    });
  }
  const sends = (key: string): boolean => latest.get(key)?.held === true;
  return { claim: (key) => sends(key) || request(key, true), sends };
}

/** The wait for a lock is limited, because a tab that a phone has frozen never gives its lock back. */
const LONGEST_WAIT_MS = 10_000;
/** A lock can reach the next tab sooner than what was stored under it, so the lock is held this much longer. */
const STORAGE_LAG_MS = 1000;

/** Runs `work` once no other tab is running work of this name, as far as the browser allows. */
export function exclusively<Result>(
  locks: LockManager | undefined,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!locks) return work();
  return new Promise((resolve, reject) => {
    async function hold(): Promise<void> {
      await work().then(resolve, reject);
      await new Promise((release) => setTimeout(release, STORAGE_LAG_MS));
    }
    locks.request(`gridgames:${name}`, { signal: AbortSignal.timeout(LONGEST_WAIT_MS) }, hold).catch(hold);
  });
}

/** A page served over plain HTTP gets no Web Locks, so there the stored game names the tab that sends it. */
export function chooseByMark(store: PlayerStore): SendingTab {
  const tab = Math.random().toString(36).slice(2);
  return {
    claim: (key) =>
      store.updateGame(key, (session) => {
        const { saved } = session;
        return saved.mode === 'practice' || saved.tab === tab ? session : { ...session, saved: { ...saved, tab } };
      }),
    sends: (_key, saved) => saved.tab === tab,
  };
}
