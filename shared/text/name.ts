import { accept, type Outcome, type Refusal, refuse } from '../engine/outcome';

export const MAX_NAME_LENGTH = 32;

/** Controls, halves of surrogate pairs, line breaks, and the overrides that would reverse the text after a name. */
const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;

const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

export function parseName(text: string): Outcome<string, Refusal<'invalid-request'>> {
  const trimmed = text.trim();
  // Normalising is slow on a long run of accents, and no text this long shrinks to a name.
  const name = trimmed.length > MAX_NAME_LENGTH * 8 ? trimmed : trimmed.normalize('NFC');
  if (!VISIBLE.test(name) || [...name].length > MAX_NAME_LENGTH) {
    return refuse('invalid-request', `A name has 1 to ${MAX_NAME_LENGTH} characters`);
  }
  return FORBIDDEN.test(name) ? refuse('invalid-request', 'A name cannot hold control characters') : accept(name);
}
