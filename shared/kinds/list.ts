/** The kinds that a deployment serves. A bundle that uses only SERVED_KINDS carries no solver. */
import type { Kind, ServedKind } from '../engine/kind';
import { jewels } from './jewels/kind';
import { servedJewels } from './jewels/served';
import { pg } from './pg/kind';
import { servedPg } from './pg/served';

export const KINDS: readonly Kind[] = [pg, jewels];
export const SERVED_KINDS: readonly ServedKind[] = [servedPg, servedJewels];
