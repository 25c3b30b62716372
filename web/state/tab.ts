/** This tab's view of the device, and the store of whoever is playing in it. */
import { Device } from './device';

const [navigation] = performance.getEntriesByType('navigation');

export const device = new Device(
  () => localStorage,
  () => sessionStorage,
  { link: location.hash, reloaded: navigation && 'type' in navigation && navigation.type === 'reload' },
);

/**
 * The current player's store. Screens read `store.state`, and are drawn again after every change. The player can change
 * during an `await`, so code that needs the store afterwards takes its own reference first.
 */
export let store = device.current;

const switchListeners: (() => void)[] = [];

/** The listener is called once another player has become the current one, before their screen is drawn. */
export function onSwitch(listener: () => void): void {
  switchListeners.push(listener);
}

device.listen(() => {
  if (store === device.current) return;
  store = device.current;
  for (const listener of switchListeners) listener();
});
