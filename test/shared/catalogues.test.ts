import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { isLiteralElement, isPluralElement, isPoundElement, parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { KINDS } from '../../shared/kinds/list';
import { LANGUAGE_CODES } from '../../shared/languages/list';
import { translatorFor } from '../../shared/languages/translator';
import { catalogueFile, messagesIn, readSources } from '../../web/build-messages';

let sources;
beforeAll(async () => {
  sources = await readSources();
});

/** Every element of a message, those inside its tags and branches included. */
const flatten = (elements) =>
  elements.flatMap((element) => [
    element,
    ...flatten(element.children ?? Object.values(element.options ?? {}).flatMap(({ value }) => value)),
  ]);

/** A language may turn a plural into a plain number, so the two count as one sort of value. */
function valuesOf(message) {
  const named = flatten(parse(message)).filter((element) => !isLiteralElement(element) && !isPoundElement(element));
  const sortOf = ({ type, options }) =>
    ({ [TYPE.tag]: 'tag', [TYPE.date]: 'date', [TYPE.time]: 'time' })[type] ??
    (type === TYPE.select ? `choice of ${Object.keys(options).sort()}` : 'value');
  return [...new Set(named.map((element) => `${element.value}: ${sortOf(element)}`))].sort();
}

test('every call of t and rich has one plain string as its message, so that the build finds it', () => {
  const others = [...sources].flatMap(([path, source]) =>
    [...source.matchAll(/(?<![\w.])(?<!function )(?:t|rich)\((?!\s*'[^'\\\n]+'\s*[,)]).{0,60}/g)].map(
      ([call]) => `${path}: ${call}`,
    ),
  );
  expect(others).toEqual([]);
});

describe.each(LANGUAGE_CODES)('the catalogue %s', (language) => {
  const catalogue = JSON.parse(readFileSync(catalogueFile(language), 'utf8'));
  const translated = Object.entries(catalogue).filter(([, text]) => text);

  test('has the messages of the source and no others: run `npm run messages`, and translate', () => {
    const messagesOf = (isWanted) => messagesIn([...sources].flatMap(([path, text]) => (isWanted(path) ? text : [])));
    const all = messagesOf(() => true);
    expect(Object.keys(catalogue).filter((message) => !all.includes(message))).toEqual([]);
    // A kind that is added falls back to its English texts.
    const added = KINDS.slice(2).map(({ name }) => `${sep}kinds${sep}${name}${sep}`);
    const required = messagesOf((path) => !added.some((folder) => path.includes(folder)));
    expect(required.filter((message) => !catalogue[message])).toEqual([]);
  });

  test('has the same values and tags in each translation as in its message', () => {
    const valuesIn = (pick) => Object.fromEntries(translated.map((entry) => [entry[0], valuesOf(entry[pick])]));
    expect(valuesIn(1)).toEqual(valuesIn(0));
  });

  test("uses only the language's own plural forms", () => {
    const foreign = translated.filter(([, text]) =>
      flatten(parse(text))
        .filter(isPluralElement)
        .some(({ options, pluralType: type }) => {
          const { pluralCategories } = new Intl.PluralRules(language, { type }).resolvedOptions();
          return Object.keys(options).some((form) => !form.startsWith('=') && !pluralCategories.includes(form));
        }),
    );
    expect(foreign).toEqual([]);
  });
});

test('a message without a translation falls back to the English, and a value is never read as syntax', async () => {
  const t = await translatorFor('tr');
  expect(t('Only {name} has this', { name: '<b>{name}</b>' })).toBe('Only <b>{name}</b> has this');
});
