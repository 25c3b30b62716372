/** The languages of the page and the posts, each under its own name. Each has a file in catalogues/. */
export const LANGUAGES = {
  en: 'English',
  de: 'Deutsch',
  es: 'Español',
  tr: 'Türkçe',
} as const;

export type Language = keyof typeof LANGUAGES;

export const LANGUAGE_CODES = Object.keys(LANGUAGES) as [Language, ...Language[]];

export function isLanguage(code: string | undefined): code is Language {
  return LANGUAGE_CODES.some((language) => language === code);
}
