/** The sender of this tab. The first screen is drawn before it is loaded; a screen with a game imports it. */
import { clientTrying } from './queries';
import { Sender } from './sending';
import { store } from './tab';

export const sender = new Sender(store, clientTrying(1), navigator.locks);
