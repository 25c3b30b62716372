/** The store of this tab. Screens read `store.state`, and are drawn again after every change. */
import { Store } from './store';

export const store = new Store(() => localStorage, location.hash);
