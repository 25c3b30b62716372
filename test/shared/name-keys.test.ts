import { lookAlikeKey } from '../../shared/text/look-alike';
import { isFoundBy } from '../../shared/text/search-key';

test.each([
  ['Anna', 'Anna\u2800'],
  ['Anna', '\u0410nna'],
  ['Anna', 'An\u200bna'],
  ['Anna', 'Ａｎｎａ'],
  ['Bill', 'BiII'],
  ['Ian', 'IAN'],
  ['Zoë', 'zoe'],
  ['Ann B', 'AnnB'],
  ['Işıl', 'IŞIL'],
  ['İpek', 'ipek'],
  ['Tom', 'Torn'],
  ['Вова', 'ВОВА'],
  ['Вова', 'вова'],
  ['Νίκος', 'ΝΙΚΟΣ'],
])('%s looks like %s', (a, b) => expect(lookAlikeKey(a)).toBe(lookAlikeKey(b)));

test.each([
  ['Anna', 'Anne'],
  ['李', '丽'],
  ['🐱', '🐶'],
  ['राम', 'रमा'],
])('%s does not look like %s', (a, b) => expect(lookAlikeKey(a)).not.toBe(lookAlikeKey(b)));

test.each([
  ['YILDIZ', 'Işıl Yıldız'],
  ['ışıl', 'ISIL'],
  ['ipek', 'İpek'],
  ['michal', 'Michał'],
  [' zoe ', 'Zoe\u0308'],
  ['strauss', 'Strauß'],
  ['дима', 'Дима'],
])('%j finds %s', (text, name) => {
  expect([isFoundBy(text, { id: '1', name }), isFoundBy(text, { id: '1', name: 'Bo' })]).toEqual([true, false]);
});
