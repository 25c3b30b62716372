/** What may be shown while a challenge is open. */
import type { Puzzle } from '../../shared/engine/puzzle';
import type { Context, Result } from '../context';
import type { StoredGame } from '../games/items';
import { hashToken } from '../players/keys';

export function isClosed({ closesAt }: { readonly closesAt: string }, now: Date): boolean {
  return now.getTime() >= Date.parse(closesAt);
}

/**
 * The one place that decides. A puzzle with an open challenge's board has no best line, hint or free game, and an open
 * try shows only to its player. No free game can exist on a sealed board, so showing one takes no look-up.
 */
export async function refuseIfSealed(
  { store, now }: Context,
  subject: Puzzle | StoredGame,
  token = '',
): Promise<Result<never> | undefined> {
  const isGame = 'state' in subject;
  const seal = isGame ? subject.asTry : await store.challenges.getSeal(subject.kind, subject.board);
  if (!seal || isClosed(seal, now()) || (isGame && subject.tokenHash === hashToken(token))) return undefined;
  const { closesAt } = seal;
  return {
    ok: false,
    refusal: { code: 'sealed', detail: `This is a daily challenge, sealed until ${closesAt}`, closesAt },
  };
}
