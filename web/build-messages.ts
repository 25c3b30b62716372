/** Finds the messages in the source, and turns the catalogues into the files that web/language.ts fetches. */
import { createHash } from 'node:crypto';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isLiteralElement, parse } from '@formatjs/icu-messageformat-parser';
import type { Plugin } from 'esbuild';
import { LANGUAGE_CODES } from '../shared/languages/list';
import type { Catalogue } from '../shared/languages/message';
import { MESSAGE_PARTS, messageFile, type PageMessages } from './message-files';

const ROOT = join(__dirname, '..');

/** A call of `t` or `rich`, up to the end of the string literal that is its message. */
const CALL = /\b(t|rich)\(\s*'([^'\\\n]+)'/g;

export function catalogueFile(language: string): string {
  return join(ROOT, 'shared/languages/catalogues', `${language}.json`);
}

/** The text of every file that may hold messages, by its path. */
export async function readSources(): Promise<Map<string, string>> {
  const listed = ['web', 'shared', 'lambdas'].map(async (folder) =>
    (await readdir(join(ROOT, folder), { recursive: true })).map((file) => join(ROOT, folder, file)),
  );
  const paths = (await Promise.all(listed)).flat().filter((path) => /\.tsx?$/.test(path));
  return new Map(await Promise.all(paths.sort().map(async (path) => [path, await readFile(path, 'utf8')] as const)));
}

/** Each message once, in the order of the source. */
export function messagesIn(sources: Iterable<string>): string[] {
  return [
    ...new Set([...sources].flatMap((source) => [...source.matchAll(CALL)].map(([, , message = '']) => message))),
  ];
}

export interface MessageBuild {
  /** Replaces each message in the page's source by its number. */
  readonly plugin: Plugin;
  /** Changes with anything that the languages' files depend on. */
  readonly hash: string;
  /** Takes the paths of the source files that the first screen and the whole page were built from. */
  write(folder: string, paths: { first: string[]; all: string[] }): Promise<void>;
}

export async function prepareMessages(): Promise<MessageBuild> {
  const sources = await readSources();
  const numbered = messagesIn(sources.values());
  const catalogues = await Promise.all(LANGUAGE_CODES.map((language) => readFile(catalogueFile(language), 'utf8')));
  const hash = createHash('sha256')
    .update([...sources.values(), ...catalogues].join())
    .digest('hex')
    .slice(0, 8);
  const messagesOf = (paths: string[]): string[] => messagesIn(paths.map((path) => sources.get(path) ?? ''));
  const compileAll = (messages: string[], catalogue: Catalogue): PageMessages =>
    Object.fromEntries(messages.map((message) => [numbered.indexOf(message), compile(catalogue[message] || message)]));
  return {
    hash,
    plugin: {
      name: 'number-messages',
      setup: ({ onLoad }) =>
        onLoad({ filter: /\.tsx?$/, namespace: 'file' }, ({ path }) => ({
          contents: sources.get(path)?.replace(CALL, (_, name, message) => `${name}(${numbered.indexOf(message)}`),
          loader: 'default',
        })),
    },
    async write(folder, paths) {
      const first = messagesOf(paths.first);
      const parts = { first, other: messagesOf(paths.all).filter((message) => !first.includes(message)) };
      for (const [index, language] of LANGUAGE_CODES.entries()) {
        for (const part of MESSAGE_PARTS) {
          const compiled = compileAll(parts[part], JSON.parse(catalogues[index] ?? '{}'));
          await writeFile(join(folder, messageFile(language, part, hash)), JSON.stringify(compiled));
        }
      }
    },
  };
}

function compile(message: string): PageMessages[string] {
  try {
    const elements = parse(message);
    return elements.every(isLiteralElement) ? elements.map(({ value }) => value).join('') : elements;
  } catch (cause) {
    throw new Error(`This message is not valid ICU syntax (${cause}): ${message}`);
  }
}
