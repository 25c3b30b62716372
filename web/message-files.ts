/** The files in which the build delivers a language to the page. */
import type { MessageFormatElement } from '@formatjs/icu-messageformat-parser';
import { ASSETS_FOLDER } from '../shared/site';

/** The first screen's messages, and all others. */
export const MESSAGE_PARTS = ['first', 'other'] as const;
export type MessagePart = (typeof MESSAGE_PARTS)[number];

/** Each message under its number: as plain text, or parsed if it has values. */
export type PageMessages = Readonly<Record<string, string | MessageFormatElement[]>>;

export function messageFile(language: string, part: MessagePart, hash: string): string {
  return `${ASSETS_FOLDER}/${language}-${part}-${hash}.json`;
}
