/** The seal: while a challenge is open, nothing that gives its solution away is shown. */
import { findKind } from '../../shared/engine/kind';
import type { Puzzle } from '../../shared/engine/puzzle';
import type { Context, Result } from './context';

export function isClosed({ closesAt }: { readonly closesAt: string }, now: Date): boolean {
  return now.getTime() >= Date.parse(closesAt);
}

/** The refusal for asking about a challenge, or a try at it, before the challenge has closed. */
export function refuseUntilClosed(challenge: { readonly closesAt: string }, now: Date): Result<never> | undefined {
  if (isClosed(challenge, now)) return undefined;
  const { closesAt } = challenge;
  const detail = `This is a daily challenge, sealed until ${closesAt}`;
  return { ok: false, refusal: { code: 'sealed', detail, closesAt } };
}

/** A puzzle that plays like an open challenge has no best line and no free game, and so no hints either. */
export async function refuseIfSealed(
  { kinds, store, now }: Context,
  puzzle: Puzzle,
): Promise<Result<never> | undefined> {
  const seal = await store.challenges.getSeal(findKind(kinds, puzzle.kind), puzzle.board);
  return seal && refuseUntilClosed(seal, now());
}
