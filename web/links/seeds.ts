/** The seeds of random boards. */
import { type Address, formatAddress } from './address';

const CHECKSUM_PREFIX = 'r-';
const CHECKSUM_LENGTH = 3;

/** A new seed ends in a checksum of itself and the options, so that the page can detect a link that was cut short. */
export function newSeed({ kind, options }: Pick<Address, 'kind' | 'options'>): string {
  const value = CHECKSUM_PREFIX + Math.random().toString(36).slice(2, 9);
  return value + checksumOf({ kind, source: 'seed', value, options });
}

export function seemsCutShort(address: Address): boolean {
  const { source, value = '' } = address;
  if (source !== 'seed' || !value.startsWith(CHECKSUM_PREFIX)) return false;
  return !value.endsWith(checksumOf({ ...address, value: value.slice(0, -CHECKSUM_LENGTH) }));
}

function checksumOf(address: Address): string {
  const sum = [...formatAddress(address)].reduce(
    (hash, character) => (hash * 131 + character.charCodeAt(0)) % 46_649,
    0,
  );
  return sum.toString(36).padStart(CHECKSUM_LENGTH, '0');
}
