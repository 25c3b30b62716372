/**
 * Text to bytes in a file's own encoding. Windows-1252 has no Ł or 李, and a file is only ever appended to, so such a
 * character is written as \u{141}, which restoreEscapes reads back.
 */
import { decodeAs, type Encoding } from '../../shared/text/text';

export function encodeText(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  const characters = decodeAs(encoding, Uint8Array.from(Array(256).keys())).text;
  // A backslash that would read as the start of an escape is itself escaped.
  const escaped = text.replace(/\\(?=u\{)|\P{ASCII}/gu, (character) =>
    character !== '\\' && characters.includes(character) ? character : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
  return Buffer.from([...escaped].map((character) => characters.indexOf(character)));
}

export function restoreEscapes(text: string, encoding: Encoding): string {
  if (encoding !== 'windows-1252') return text;
  return text.replace(/\\u\{((?:10|[\da-f])?[\da-f]{1,4})\}/g, (_, hex: string) =>
    String.fromCodePoint(Number.parseInt(hex, 16)),
  );
}
