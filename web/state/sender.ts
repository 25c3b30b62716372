/** This tab's senders, one for each player, and the events that they follow. The first screen does not wait for this file. */
import { clientOf } from './queries';
import { restoreLastAction } from './replies';
import { Sender } from './sending';
import { inEveryGame } from './state';
import type { PlayerStore } from './store';
import { device, onSwitch, store } from './tab';

const senders = new WeakMap<PlayerStore, Sender>();

function senderOf(own: PlayerStore): Sender {
  // A sender repeats a failed request itself, and tells the player. Only a 503, which soon passes, is retried in silence.
  const sender = senders.get(own) ?? new Sender(own, clientOf(own, 1, 6), navigator.locks);
  senders.set(own, sender);
  return sender;
}

/** The current player's sender. */
export let sender = senderOf(store);

onSwitch(() => {
  sender.flush();
  sender = senderOf(store);
});

// A phone may end a hidden tab without warning, so moves that are waiting for their batch leave now.
document.addEventListener('visibilitychange', () => document.hidden && sender.flush());
addEventListener('storage', () => device.updateAll(inEveryGame(restoreLastAction)));

/** Sends whatever any player has left unsent, whoever is playing now. */
export function resumeSending(): void {
  for (const own of device.stores) senderOf(own).resume();
}
