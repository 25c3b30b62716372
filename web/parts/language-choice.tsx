import type { VNode } from 'preact';
import { LANGUAGE_CODES, LANGUAGES } from '../../shared/languages/list';
import { currentLanguage, t } from '../language';
import { withProfile } from '../state/state';
import { store } from '../state/tab';

/** Every language is in view under its own name, so it can be found by someone who cannot read the present one. */
export function LanguageChoice(): VNode {
  return (
    <footer class="languages">
      <fieldset aria-label={t('Language')}>
        {LANGUAGE_CODES.map((language) => (
          <button
            key={language}
            type="button"
            lang={language}
            translate={false}
            aria-pressed={language === currentLanguage()}
            onClick={() => store.update((state) => withProfile(state, { language }))}
          >
            {LANGUAGES[language]}
          </button>
        ))}
      </fieldset>
    </footer>
  );
}
