import { createHash } from 'node:crypto';
import { copyFile, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { ROUTE_NAMES, ROUTES } from '../shared/api/routes';
import { ASSETS_FOLDER } from '../shared/site';
import { prepareMessages } from './build-messages';

/** The screen that is fetched together with the page. */
const FIRST_SCREEN = 'screens/home/home.tsx';
/** The CSS files that the first screen needs. screens/styles.ts fetches the others. */
const FIRST_STYLES = /^(styles.(base|controls)|kinds|parts.header|screens.(home|challenge.points-ring))/;

/** An installed page and chats' link previews remember the URLs of these files, so their names carry no hash. */
const INSTALL_FILES = ['manifest.webmanifest', 'icon-192.png', 'icon-512.png'];

const LAZY_NAMESPACE = 'lazy';

/**
 * esbuild makes a file for each set of screens that share some code, and many small files compress badly. This plugin
 * makes every lazy module also import the entry point and the first screen, which are loaded by then anyway. All the
 * code that they need is then shared by the same set of modules, so esbuild keeps it in one file.
 */
const keepStartWhole: Plugin = {
  name: 'keep-start-whole',
  setup({ onResolve, onLoad, resolve }): void {
    onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const found = await resolve(path, { kind: 'import-statement', resolveDir });
      return { path: found.path, errors: found.errors, namespace: LAZY_NAMESPACE };
    });
    onLoad({ filter: /./, namespace: LAZY_NAMESPACE }, ({ path }) => ({
      contents: `export {} from './main.tsx'; export {} from './${FIRST_SCREEN}'; export * from ${JSON.stringify(path)};`,
      resolveDir: __dirname,
    }));
  },
};

/** The page's client needs only each route's method and path, so the schemas and descriptions stay out of the page. */
const bareRoutes: Plugin = {
  name: 'bare-routes',
  setup({ onLoad }): void {
    const routes = JSON.stringify(ROUTES, [...ROUTE_NAMES, 'method', 'path']);
    onLoad({ filter: /api.routes.index\.ts$/, namespace: 'file' }, () => ({
      contents: `export * from './route'; export const ROUTES = ${routes};`,
    }));
  },
};

/** Writes the page into a folder, as S3 and `serve` deliver it. */
export async function buildSite(folder: string): Promise<void> {
  const options = {
    absWorkingDir: __dirname,
    outdir: join(folder, ASSETS_FOLDER),
    entryNames: '[name]-[hash]',
    assetNames: '[name]-[hash]',
    loader: { '.svg': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    charset: 'utf8',
    target: ['chrome111', 'firefox121', 'safari16.4'],
    jsx: 'automatic',
    jsxImportSource: 'preact',
    metafile: true,
    logLevel: 'warning',
  } satisfies BuildOptions;
  const [firstStyles, otherStyles] = await styleImports();
  const buildStyles = async (contents: string): Promise<Metafile['outputs']> => {
    const stdin = { contents, loader: 'css', resolveDir: __dirname } as const;
    return (await build({ ...options, entryNames: 'style-[hash]', stdin })).metafile.outputs;
  };
  const url = (path: string): string => `${ASSETS_FOLDER}/${basename(path)}`;
  const [first, other] = await Promise.all([buildStyles(firstStyles), buildStyles(otherStyles)]);
  const messages = await prepareMessages();
  const worker = (await build({ ...options, entryPoints: ['kinds/worker.ts'], format: 'iife' })).metafile.outputs;
  const scripts = await build({
    ...options,
    entryPoints: { page: 'main.tsx', icon: 'icon.svg' },
    splitting: true,
    plugins: [keepStartWhole, bareRoutes, messages.plugin],
    // The build has parsed every message already.
    alias: { '@formatjs/icu-messageformat-parser': '@formatjs/icu-messageformat-parser/no-parser.js' },
    define: {
      WORKER_SCRIPT: JSON.stringify(url(Object.keys(worker).join())),
      OTHER_STYLES: JSON.stringify(url(stylesheetIn(other))),
      MESSAGES_HASH: JSON.stringify(messages.hash),
    },
  });

  const outputs = { ...first, ...other, ...worker, ...scripts.metafile.outputs };
  const builtFrom = (source: string): string =>
    Object.keys(outputs).find((path) => outputs[path]?.entryPoint === source) ?? '';
  const [main = '', ...preloads] = withImports(outputs, [
    builtFrom('main.tsx'),
    builtFrom(`${LAZY_NAMESPACE}:${join(__dirname, FIRST_SCREEN)}`),
  ]);
  const sourcesOf = (paths: string[]): string[] =>
    paths.flatMap((path) => Object.keys(outputs[path]?.inputs ?? {})).map((source) => join(__dirname, source));
  await messages.write(folder, { first: sourcesOf([main, ...preloads]), all: sourcesOf(Object.keys(outputs)) });
  const html = (await readFile(join(__dirname, 'index.html'), 'utf8'))
    .replace('page.js', url(main))
    .replace('style.css', url(stylesheetIn(first)))
    .replace('icon.svg', url(builtFrom('icon.svg')))
    .replace(
      '</head>',
      `${preloads.map((path) => `<link rel="modulepreload" href="${url(path)}">\n`).join('')}</head>`,
    );
  await writeFile(join(folder, 'index.html'), html.replace(/^ +/gm, ''));

  const assets = Object.keys(outputs).map(url).sort();
  const id = createHash('sha256').update(`${html}${assets}`).digest('hex').slice(0, 12);
  await Promise.all([
    build({
      ...options,
      entryPoints: { sw: 'install/service-worker.ts' },
      entryNames: '[name]',
      outdir: folder,
      format: 'iife',
      define: { RELEASE: JSON.stringify({ id, script: url(main), assets, messagesHash: messages.hash }) },
    }),
    ...INSTALL_FILES.map((name) => copyFile(join(__dirname, 'install', name), join(folder, name))),
  ]);
}

/**
 * Two stylesheets, the first screen's and the others', that between them import every CSS file under web/. So a new file
 * needs no listing. Those of web/styles come first in each.
 */
async function styleImports(): Promise<[first: string, others: string]> {
  const files = (await readdir(__dirname, { recursive: true })).filter((file) => file.endsWith('.css')).sort();
  const ordered = [...new Set([...files.filter((file) => file.startsWith('styles')), ...files])];
  const importsOf = (isFirst: boolean): string =>
    ordered
      .filter((file) => FIRST_STYLES.test(file) === isFirst)
      .map((file) => `@import ${JSON.stringify(`./${file}`)};`)
      .join('\n');
  return [importsOf(true), importsOf(false)];
}

function stylesheetIn(outputs: Metafile['outputs']): string {
  return Object.keys(outputs).find((path) => path.endsWith('.css')) ?? '';
}

/** These scripts, and all that must load before they can run. */
function withImports(outputs: Metafile['outputs'], scripts: string[]): Set<string> {
  const needed = new Set(scripts);
  for (const script of needed) {
    for (const { kind, path } of outputs[script]?.imports ?? []) if (kind === 'import-statement') needed.add(path);
  }
  return needed;
}
