import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

/** A whole number from 0 up to, but not including, `bound`. */
export type Random = (bound: number) => number;

/** SHA-256 in counter mode: a standard fixes every number, so a seed means the same on any engine in any release. */
export function seededRandom(seed: string): Random {
  let block = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  let offset = 0;
  let counter = 0;
  return (bound) => {
    if (offset === block.byteLength) {
      block = new DataView(sha256(utf8ToBytes(`${counter++}:${seed}`)).buffer);
      offset = 0;
    }
    offset += 4;
    return Math.floor((block.getUint32(offset - 4) / 2 ** 32) * bound);
  };
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  const item = items[random(items.length)];
  if (item === undefined) throw new Error('There is nothing to pick from');
  return item;
}

export function pickSymbol(random: Random, symbols: string): string {
  return symbols.charAt(random(symbols.length));
}

/** Lays the symbols out in random order, in rows of `cols`. */
export function deal(random: Random, symbols: readonly string[], cols: number): string[] {
  const bag = [...symbols];
  const dealRow = (): string => Array.from({ length: cols }, () => bag.splice(random(bag.length), 1)).join('');
  return Array.from({ length: symbols.length / cols }, dealRow);
}
