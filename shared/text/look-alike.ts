/** Unicode's table of confusable characters is large, so the page loads this file only with a screen that needs it. */
import unhomoglyph from 'unhomoglyph';
import { INVISIBLE } from './name';

/**
 * Names that a reader could take for each other have the same key. It ignores blanks, invisible characters, accents, case,
 * and the difference between look-alikes such as the Latin A and the Cyrillic А. It is the same in every locale.
 */
export function lookAlikeKey(name: string): string {
  // Case is folded between two passes, because some letters have a look-alike only as capitals and others only as small letters.
  const skeleton = unhomoglyph(unhomoglyph(name.normalize('NFKD')).toLowerCase());
  // The table turns I into l, so i has to follow if "IAN" is to match "Ian".
  return skeleton.normalize('NFKD').replace(INVISIBLE, '').replaceAll('i', 'l');
}
