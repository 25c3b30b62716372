import fc from 'fast-check';
import { decodeText, filledLines, printable, trimFiller } from '../../shared/text/text';
import { ENCODERS } from '../support/saved-forms';

test.each([
  ['UTF-8', 'utf-8'],
  ['UTF-8 with a BOM', 'utf-8'],
  ['UTF-16LE', 'utf-16le'],
  ['UTF-16BE', 'utf-16be'],
  ['Windows-1252', 'windows-1252'],
])('%s is recognised', (form, encoding) => {
  expect(decodeText(ENCODERS[form]('Zoë – “€”'))).toEqual({ text: 'Zoë – “€”', encoding });
});

test('a byte order mark outweighs a damaged byte', () => {
  const bytes = Buffer.concat([Buffer.from('\ufeffZoë'), Buffer.of(0xff)]);
  expect(decodeText(bytes)).toEqual({ text: 'Zoë\ufffd', encoding: 'utf-8' });
});

test('lines are numbered as in an editor, whatever ends them', () => {
  expect([...filledLines('a\r\n\r\n;;\rb \nc')]).toEqual([
    { number: 1, text: 'a' },
    { number: 4, text: 'b ' },
    { number: 5, text: 'c' },
  ]);
});

test('filler is trimmed from the ends only', () => {
  expect(trimFiller('\xa0"7", "3";\x1a')).toBe('7", "3');
});

test('printable text is short and holds nothing that a terminal obeys', () => {
  expect(printable('\x1b[2J\x9b\u202eZoë')).toBe('U+001B[2JU+009BU+202EZoë');
  expect(printable('abcdef', 3)).toBe('abc…');
  fc.assert(fc.property(fc.string({ unit: 'binary' }), (text) => !/[\p{Cc}\p{Cs}]/u.test(printable(text))));
});
