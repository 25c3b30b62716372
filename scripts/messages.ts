/**
 * `npm run messages` brings every catalogue in line with the source. A new message gets an empty translation, and one
 * that the source no longer has is dropped.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { LANGUAGE_CODES } from '../shared/languages/list';
import type { Catalogue } from '../shared/languages/message';
import { catalogueFile, messagesIn, readSources } from '../web/build-messages';

readSources().then((sources) => {
  const messages = messagesIn(sources.values());
  for (const language of LANGUAGE_CODES) {
    const file = catalogueFile(language);
    const old: Catalogue = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
    const entries = messages.map((message) => [message, language === 'en' ? message : (old[message] ?? '')]);
    writeFileSync(file, `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`);
    console.log(
      `${language}: ${entries.filter(([, text]) => !text).length} of ${messages.length} messages to translate`,
    );
  }
});
