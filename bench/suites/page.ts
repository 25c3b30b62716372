/** What a first visit downloads before the home screen appears, and what the page fetches after that. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { LANGUAGE_CODES } from '../../shared/languages/list';
import { ASSETS_FOLDER } from '../../shared/site';
import { printTable } from '../report';

const BUILT_PAGE = join(__dirname, '../../dist/web');
const FIRST_SCREEN_AIM_BYTES = 60_000;

export async function run(): Promise<void> {
  const html = readFileSync(join(BUILT_PAGE, 'index.html'), 'utf8');
  const assets = readdirSync(join(BUILT_PAGE, ASSETS_FOLDER)).map((name) => `${ASSETS_FOLDER}/${name}`);
  // test/web/site.test.ts checks that the HTML names every file that the first screen needs.
  const first = ['index.html', ...assets.filter((file) => html.includes(file))];
  const later = assets.filter((file) => !first.includes(file) && !file.endsWith('.json'));
  const messages = (language: string, part: string): string[] =>
    assets.filter((file) => file.includes(`/${language}-${part}-`));
  const row = (title: string, files: string[], part: string): (string | number)[] => [
    title,
    files.length + 1,
    ...LANGUAGE_CODES.map((language) => gzippedBytes([...files, ...messages(language, part)])),
  ];
  printTable(
    'The size of the page, in bytes gzipped',
    ['Part', 'Files', ...LANGUAGE_CODES],
    [row('The first screen', first, 'first'), row('Everything else', later, 'other')],
  );
  console.log(`\nThe first screen should stay within ${FIRST_SCREEN_AIM_BYTES} bytes.`);
}

function gzippedBytes(files: readonly string[]): number {
  return files.reduce((bytes, file) => bytes + gzipSync(readFileSync(join(BUILT_PAGE, file))).length, 0);
}
