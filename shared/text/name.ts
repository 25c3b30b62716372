import { accept, type Outcome, type Refusal, refuse } from '../engine/outcome';

export const MAX_NAME_LENGTH = 32;

/** What the API calls a player who is not listed, wherever people outside their clubs can look. */
export const UNLISTED_NAME = 'Club player';

/**
 * Control characters, lone surrogates, line breaks, and the bidi overrides that would reverse the text after a name.
 */
const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;

/**
 * White space, fillers and formatting. The last five are symbols that are drawn blank: empty Braille,
 * the stand-in for an object, two Egyptian blanks and music's null notehead.
 */
export const INVISIBLE =
  /[\s\p{Default_Ignorable_Code_Point}\p{Cf}\p{Noncharacter_Code_Point}\u2800\ufffc\u{13441}\u{13442}\u{1d159}]/gu;

export function parseName(text: string): Outcome<string, Refusal<'invalid-request'>> {
  const trimmed = text.trim();
  // A very long text is not normalised: that is slow on a run of accents, and could not make it short enough.
  const name = trimmed.length > MAX_NAME_LENGTH * 8 ? trimmed : trimmed.normalize('NFC');
  if (name === '' || [...name].length > MAX_NAME_LENGTH) {
    return refuse('invalid-request', `A name has 1 to ${MAX_NAME_LENGTH} characters`);
  }
  // A combining mark cannot be seen without a letter to sit on.
  if (/^\p{M}*$/u.test(name.replace(INVISIBLE, '')))
    return refuse('invalid-request', 'A name needs a character that can be seen');
  return FORBIDDEN.test(name) ? refuse('invalid-request', 'A name cannot hold control characters') : accept(name);
}
