/** Builds dist/: the command, one bundle for each of its commands, the library and the page. */
import { readdirSync, rmSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { dependencies } from '../package.json';
import { buildSite } from '../web/build';

const root = join(__dirname, '..');
const dist = join(root, 'dist');

const common: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // The SDK's ES modules can be tree-shaken, and its CommonJS cannot.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};

/**
 * A terminal game needs these modules only to save, or with --server. Each has its own bundle, so that a game starts
 * without it.
 */
const ON_DEMAND = ['proper-lockfile', 'iconv-lite', './cli/terminal/server-leaderboard'];

const loadOnDemand: Plugin = {
  name: 'load-on-demand',
  setup({ onResolve }): void {
    onResolve({ filter: new RegExp(`(^|/)(${ON_DEMAND.map((name) => basename(name)).join('|')})$`) }, ({ path }) => ({
      path: `../on-demand/${basename(path)}.js`,
      external: true,
    }));
  },
};

async function main(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  const commands = [
    ...readdirSync(join(root, 'cli/commands')).map((file) => ({ in: `cli/commands/${file}`, out: parse(file).name })),
    ...readdirSync(join(root, 'cli/kinds')).map((kind) => ({ in: `cli/kinds/${kind}/command.ts`, out: kind })),
  ];
  const library: BuildOptions = { ...common, entryPoints: ['shared/index.ts'], external: Object.keys(dependencies) };
  await Promise.all([
    build({ ...common, entryPoints: ['cli/main.ts'], outfile: 'dist/gridgames.js' }),
    build({
      ...common,
      entryPoints: commands,
      outdir: 'dist/commands',
      // These packages load files of their own (native code, a worker), so they cannot be bundled. Bundling pins the
      // rest.
      external: ['@photostructure/sqlite', 'dynalite', 'piscina'],
      plugins: [loadOnDemand],
      // import() becomes require(), which spares starting Node's loader of ES modules.
      supported: { 'dynamic-import': false },
    }),
    build({
      ...common,
      entryPoints: ON_DEMAND.map((name) => ({ in: name, out: basename(name) })),
      outdir: 'dist/on-demand',
    }),
    build({ ...common, entryPoints: ['cli/server/solver-worker.ts'], outdir: 'dist' }),
    build({ ...library, outfile: 'dist/index.js' }),
    build({ ...library, format: 'esm', outfile: 'dist/index.mjs' }),
    buildSite(join(dist, 'web')),
  ]);
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
