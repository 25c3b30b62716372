/** Words the server's own texts, such as a club's post. The page has `t` of web/language.ts. */
import { IntlMessageFormat } from 'intl-messageformat';
import type { Language } from './list';
import type { Catalogue, Translate } from './message';

/** Name the result `t`, so that `npm run messages` finds its calls. */
export async function translatorFor(language: Language): Promise<Translate> {
  const { default: catalogue }: { default: Catalogue } = await import(`./catalogues/${language}.json`);
  return (message, ...[values]) => `${new IntlMessageFormat(catalogue[message] || message, language).format(values)}`;
}
