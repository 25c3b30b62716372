/**
 * Each install that the manual shows, outside the checkout, as a user would make it. It installs what is committed, and
 * needs the npm registry, git and .ci/tools. NPM_MAJORS="10 11 12" chooses the releases of npm.
 */
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import { ROOT, tool } from '../deploy/tools';
import { runProgram } from '../support/run';
import { startServe } from '../support/serve';

const MAJORS = (process.env.NPM_MAJORS ?? '11 12').split(' ');
const TARBALL = `gridgames-${version}.tgz`;
const SLOW = 900_000;

const scratch = mkdtempSync(join(tmpdir(), 'gridgames-'));
afterAll(() => rmSync(scratch, { recursive: true }), SLOW);

async function succeed(cwd, file, args, input = '', env = {}) {
  const { status, stdout, stderr } = await runProgram(file, args, { cwd, input, env });
  if (status !== 0) throw new Error(`${file} ${args.join(' ')} exited with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

const home = (major, ...path) => join(scratch, major, ...path);

describe.each(MAJORS)('under npm %s', (major) => {
  const clone = home(major, 'clone');
  const env = {
    // The npm that runs the tests passes its own settings down, and a user's shell has none of them.
    ...Object.fromEntries(
      Object.keys(process.env).flatMap((name) => (name.startsWith('npm_') ? [[name, undefined]] : [])),
    ),
    npm_config_audit: 'false',
    npm_config_prefer_offline: 'true',
  };
  const npm = (cwd, ...args) => succeed(cwd, 'npm', args, '', env);

  async function expectCommand(prefix) {
    const played = await succeed(scratch, join(prefix, 'bin/gridgames'), ['jewels'], '7 3\n5 8\nE\nAnn\n', env);
    expect(played).toContain('Total score: 85 points.');
    // A build on the first run must not write into the game's output.
    expect(played).not.toContain('gridgames@');
  }

  beforeAll(async () => {
    mkdirSync(home(major));
    await npm(scratch, 'install', '--prefix', home(major, 'npm'), `npm@${major}`);
    // npm 12 does not run on Node 20.
    const node = Number(major) >= 12 ? tool('node') : process.execPath;
    env.PATH = [home(major, 'npm/node_modules/.bin'), dirname(node), process.env.PATH].join(delimiter);
    expect((await npm(scratch, '--version')).split('.')[0]).toBe(major);
    await succeed(scratch, 'git', ['clone', '--quiet', ROOT, clone]);
  }, SLOW);

  test(
    'the command installs from a fresh clone',
    async () => {
      await npm(clone, 'install', '--global', '--prefix', home(major, 'folder'), '.');
      await expectCommand(home(major, 'folder'));
    },
    SLOW,
  );

  test(
    'the command installs from a git URL',
    async () => {
      const flags = ['--global', '--install-links', '--allow-git=all', '--prefix', home(major, 'git')];
      await npm(scratch, 'install', ...flags, `git+${pathToFileURL(ROOT)}`);
      await expectCommand(home(major, 'git'));
    },
    SLOW,
  );

  test(
    'the command and the library install from a packed file',
    async () => {
      rmSync(join(clone, 'dist'), { recursive: true, force: true });
      await npm(clone, 'pack');
      await npm(clone, 'install', '--global', '--prefix', home(major, 'file'), `./${TARBALL}`);
      await expectCommand(home(major, 'file'));

      const project = home(major, 'project');
      mkdirSync(project);
      writeFileSync(join(project, 'package.json'), '{"private":true}');
      await npm(project, 'install', join(clone, TARBALL));
      expect(await succeed(project, 'node', ['-p', 'require("gridgames").pg.title'], '', env)).toBe('P*G\n');
    },
    SLOW,
  );
});

// The newest npm runs no install script of any dependency, so its install is the one that could lack something.
describe('the installed package', () => {
  const project = home(MAJORS.at(-1), 'project');
  const bin = join(project, 'node_modules/.bin/gridgames');

  test('it pulls in no CDK', () => {
    expect(
      ['aws-cdk-lib', 'aws-cdk', 'constructs'].filter((name) => existsSync(join(project, 'node_modules', name))),
    ).toEqual([]);
  });

  test('it has the files for hosting', () => {
    expect(readdirSync(join(project, 'node_modules/gridgames/hosting'))).toEqual(readdirSync(join(ROOT, 'hosting')));
  });

  test('it plays both games', async () => {
    expect(await succeed(project, bin, ['pg'], 'yes\n3\nW\nW\nW\n')).toContain(
      'The maximum possible score with 3 moves is 6.',
    );
    expect(await succeed(project, bin, ['jewels'], '7 3\n5 8\nE\nAnn\n')).toContain('Total score: 85 points.');
  });

  test('it serves the page, and the example bot plays there', async () => {
    const serve = await startServe({ bin });
    try {
      const script = /assets\/[\w-]+\.js/.exec(await (await fetch(serve.url)).text())[0];
      expect((await fetch(`${serve.url}/${script}`)).status).toBe(200);
      copyFileSync(join(project, 'node_modules/gridgames/examples/bot.mjs'), join(project, 'bot.mjs'));
      expect(await succeed(project, process.execPath, ['bot.mjs', serve.url])).toMatch(
        /^jewels: \d+ points. Your rank is 1\/1$/m,
      );
      expect(await succeed(project, bin, ['smoke', serve.url])).not.toBe('');
    } finally {
      await serve.stop();
    }
  });

  test.each(['mts', 'cts'])('its exports have types in a .%s file', async (extension) => {
    const program = `import { Client, type Game, pg } from 'gridgames';
      export const score: number = pg.solve(pg.classic, 3, {}).score;
      export const game: Promise<{ game: Game }> = new Client('').getGame('');
      // @ts-expect-error: not a move
      pg.apply(pg.classic, 'north');`;
    writeFileSync(join(project, `use.${extension}`), program);
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', `use.${extension}`];
    expect(await succeed(project, join(ROOT, 'node_modules/.bin/tsc'), flags)).toBe('');
  });
});
