/** The words for every failed request, chosen by its status and code. The server's own sentences are never shown. */
import { ApiError } from '../../shared/api/client';
import { MAX_CLUBS_A_PLAYER, MAX_PASSKEYS } from '../../shared/api/limits';
import type { ApiCode, Problem } from '../../shared/api/problems';
import { MAX_NAME_LENGTH } from '../../shared/text/name';
import { now } from '../days';
import { formatWait, t } from '../language';

const signedOut = (): string => t('You are not signed in.');

/** The codes that are missing here are ones that the page deals with itself, or that only a program can cause. */
const WORDS: Partial<Record<string, (problem: Problem) => string>> = {
  'missing-token': signedOut,
  'wrong-token': signedOut,
  'invite-only': () => t('This site is private. To join, ask a member for an invite.'),
  sealed: ({ closesAt = '' }) =>
    t('It is hidden until the challenge closes, in {wait}.', { wait: formatWait(Date.parse(closesAt) - now() || 0) }),
  'wrong-invite': () => t('This invite is no longer good. Ask a member for the current one.'),
  'wrong-passkey': () => t('This site does not know that passkey. It may have been removed.'),
  'stale-challenge': () => t('That took too long. Try again.'),
  'not-a-member': () => t('You are not a member of this club. To join, ask a member for the invite link.'),
  'not-the-owner': () => t('Only the club’s owner can do this.'),
  'not-found': () => t('There is nothing at this link. It may have been deleted, or part of it may be missing.'),
  'not-finished': () => t('A game is reviewed once it is finished.'),
  closed: () => t('This challenge has closed.'),
  'club-full': () => t('This club is full.'),
  'too-many-clubs': () => t('You can be in {most, number} clubs. Leave one first.', { most: MAX_CLUBS_A_PLAYER }),
  'too-many-chats': () => t('This site already posts to as many chats as it can.'),
  'too-many-passkeys': () => t('You can have {most, number} passkeys. Remove one first.', { most: MAX_PASSKEYS }),
  'too-large': () => t('That is too large for the server.'),
  'invalid-board': () => t('The server does not accept this board.'),
  'chat-host': () =>
    t('This is not a webhook of Slack, Discord, Teams or Google Chat. The site’s owner can allow other chat servers.'),
  'chat-refused': () => t('The chat did not take the greeting. Check the link.'),
  'allowance-spent': () => t('The site has used up its allowance for now. Try again later.'),
} satisfies Partial<Record<ApiCode, (problem: Problem) => string>>;

export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) return t('Something went wrong.');
  if (error.status === 0) return t('The server cannot be reached.');
  if (error.status === 429 && error.temporary) return t('The server is busy or paused.');
  if (!error.problem || error.temporary) return t('The server is having trouble.');
  return WORDS[error.problem.code]?.(error.problem) ?? t('The server refused that.');
}

export function mayPassLater(error: unknown): boolean {
  return !(error instanceof ApiError && error.problem) || error.temporary;
}

/** For a name that `parseName` has refused. */
export function explainBadName(): string {
  return t('A name has 1 to {most, number} characters. Use only ones that can be seen.', { most: MAX_NAME_LENGTH });
}
