/** Unicode's table of confusable characters is large, so only the server imports this file. */
import unhomoglyph from 'unhomoglyph';
import { INVISIBLE } from './name';

const ACCENTS = /[\u0300-\u036f]/g;

/**
 * Names that a reader could take for each other have the same key. It ignores blanks, invisible characters, accents, case,
 * and the difference between look-alikes such as the Latin A and the Cyrillic А. It is the same in every locale.
 */
export function lookAlikeKey(name: string): string {
  const letters = [...name.normalize('NFKD').replace(INVISIBLE, '')].map(lookAlikeOf).join('');
  // Some look-alikes exist only in small letters, such as m and rn. The table turns I into l, so i has to follow.
  return unhomoglyph(letters.toLowerCase()).normalize('NFKD').replace(ACCENTS, '').replaceAll('i', 'l');
}

/** A letter that looks like no Latin one is read as its capital, so that в and В stay one letter. */
function lookAlikeOf(letter: string): string {
  const alike = unhomoglyph(letter);
  return /^[!-~]+$/.test(alike) ? alike : unhomoglyph(letter.toUpperCase());
}
