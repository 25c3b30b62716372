/** Starts the service worker, and moves a page that stays open for days, as an installed one does, to a new release. */
import { store } from '../state/tab';

const CHECK_EVERY_MS = 3_600_000;

export function registerServiceWorker(): void {
  // There is none over plain HTTP, where the page then needs its connection.
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  if (!workers) return;
  let checkedAt = Date.now();
  let outdated = false;

  /** Only at home, where nothing is being played or typed, and only if every game is stored. */
  function moveOn(): void {
    if (outdated && navigator.onLine && /^#?\/?$/.test(location.hash) && !store.state.storageFailing) location.reload();
  }

  // The page works without the worker, so a failure here needs no word.
  const registered = workers.register('/sw.js').catch(() => undefined);
  // A new worker names its release's script.
  workers.addEventListener('message', ({ data }) => {
    outdated = !document.querySelector(`script[src="${data}"]`);
  });
  addEventListener('hashchange', moveOn);
  document.addEventListener('visibilitychange', () => {
    moveOn();
    if (document.hidden || Date.now() < checkedAt + CHECK_EVERY_MS) return;
    checkedAt = Date.now();
    registered.then((registration) => registration?.update()).catch(() => undefined);
  });
}
