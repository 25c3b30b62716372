import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { siteFileFor } from '../../shared/site';

const folder = join(__dirname, '../../dist/web');
const built = readdirSync(join(folder, 'assets')).map((name) => `assets/${name}`);
/** Without the languages' files, of which a visitor fetches only their own. */
const assets = built.filter((file) => !file.endsWith('.json'));
const read = (file) => readFileSync(join(folder, file), 'utf8');

const linked = [...read('index.html').matchAll(/(?:href|src)="([^"]*)"/g)].map(([, file]) => file);
/** A browser fetches these apart from the page, to install it. */
const forInstalling = ['icon-192.png', 'manifest.webmanifest'];
const named = linked.filter((file) => !forInstalling.includes(file));
const importsOf = (file, pattern) => [...read(file).matchAll(pattern)].map(([, name]) => `assets/${name}`);

test('the HTML names every file that the first screen needs', () => {
  const needed = named.flatMap((file) => importsOf(file, /(?:from|import)"\.\/([\w-]+\.js)"/g));
  expect(named).toEqual(expect.arrayContaining([...needed, expect.stringMatching(/^assets\/home-/)]));
});

test('the first screen is not split into many small scripts, which compress badly', () => {
  expect(named.filter((file) => file.endsWith('.js')).length).toBeLessThanOrEqual(4);
});

test('the page names exactly the files that were built, each hashed and under a name that is served', () => {
  const reached = new Set(named);
  for (const file of reached)
    for (const next of importsOf(file, /"(?:\.|assets)\/([\w-]+\.(?:js|css))"/g)) reached.add(next);
  expect([...reached].sort()).toEqual(assets);
  for (const file of built) {
    expect(file).toMatch(/-\w{8}\.\w+$/);
    expect(siteFileFor(`/${file}`)?.key).toBe(file);
  }
});

test('nothing needs an exception from the content security policy', () => {
  expect(read('index.html')).not.toMatch(/<style|style=|<script(?![^>]* src=)| on\w+=/);
  for (const file of assets.filter((name) => name.endsWith('.css'))) expect(read(file)).not.toMatch(/data:|https?:/);
});

test('the manifest’s icons have the sizes that it states, and the service worker keeps every asset', () => {
  expect(linked).toEqual(expect.arrayContaining(forInstalling));
  const { icons } = JSON.parse(read('manifest.webmanifest'));
  for (const { src, sizes } of icons) {
    const png = readFileSync(join(folder, src));
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
  for (const file of ['sw.js', ...forInstalling]) expect(siteFileFor(`/${file}`)?.key).toBe(file);
  for (const file of assets) expect(read('sw.js')).toContain(`"${file}"`);
});
