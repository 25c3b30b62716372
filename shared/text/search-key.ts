/** The transliteration table is half a megabyte, so only the owner's tools import this file. */
import anyAscii from 'any-ascii';

/** A name as someone with an English keyboard would type it: "YILDIZ" finds "Yıldız", and "michal" finds "Michał". */
function searchKey(text: string): string {
  return anyAscii(text.normalize('NFKC')).toLowerCase().replace(/\s+/g, ' ').trim();
}

/** Whether a search for this text finds a player or a club, by its id or by a part of its name. */
export function isFoundBy(text: string, { id, name }: { readonly id: string; readonly name: string }): boolean {
  return id === text.trim() || searchKey(name).includes(searchKey(text));
}
