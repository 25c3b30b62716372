/** Starts the service worker, and moves a page that stays open for days, as an installed one does, to a new release. */
import { languageFor, onLanguageChange } from '../language';
import { device, store } from '../state/tab';

const CHECK_EVERY_MS = 3_600_000;

/** The worker keeps the languages that its URL names, so that each of the device's players has theirs offline. */
function workerUrl(): string {
  const languages = new Set(device.stores.map(({ state }) => languageFor(state.profile.language)));
  return `sw.js?${[...languages]
    .sort()
    .map((language) => `language=${language}`)
    .join('&')}`;
}

export function registerServiceWorker(): void {
  // Browsers offer no service workers over plain HTTP. The page then opens only with a connection.
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  if (!workers) return;
  let checkedAt = Date.now();
  let outdated = false;

  /** Reloads only on the home screen, where nothing is being played or typed, and only if every game is stored. */
  function reloadIfOutdated(): void {
    if (outdated && navigator.onLine && /^#?\/?$/.test(location.hash) && !store.state.storageFailing) location.reload();
  }

  // The page works without the worker, so the player is not told of a failure.
  const register = (): Promise<unknown> => workers.register(workerUrl()).catch(() => undefined);
  register();
  onLanguageChange(register);
  // A new worker posts the name of its release's script. This page is outdated if it runs another.
  workers.addEventListener('message', ({ data }) => {
    outdated = !document.querySelector(`script[src="${data}"]`);
  });
  addEventListener('hashchange', reloadIfOutdated);
  document.addEventListener('visibilitychange', () => {
    reloadIfOutdated();
    if (document.hidden || Date.now() < checkedAt + CHECK_EVERY_MS) return;
    checkedAt = Date.now();
    workers.ready.then((registration) => registration.update()).catch(() => undefined);
  });
}
