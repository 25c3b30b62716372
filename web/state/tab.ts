/** The store and the sender of this tab. Screens read `store.state`, and are drawn again after every change. */
import { clientTrying } from './queries';
import { Sender } from './sending';
import { Store } from './store';

export const store = new Store(() => localStorage, location.hash);
export const sender = new Sender(store, clientTrying(1), navigator.locks);
