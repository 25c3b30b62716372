/** The files of hosting/, checked by systemd and run with Caddy on loopback. No unit is started by systemd itself. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import pRetry from 'p-retry';
import { close, listen } from '../../cli/server/listen';
import { folderWith, gridgames, runProgram, startProgram } from '../support/run';
import { BIN } from '../support/serve';

const ROOT = join(__dirname, '../..');
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

const home = folderWith();
const running = [];
afterAll(async () => {
  for (const { child } of running) child.kill();
  await Promise.all(running.map(({ ended }) => ended));
});

async function freePort() {
  const server = createServer();
  const { port } = new URL(await listen(server));
  await close(server);
  return port;
}

/** Starts a command of a unit, with the test's folders and port. A shell splits these lines as systemd does. */
function startUnitCommand(unit, setting, { port = '', ...env } = {}) {
  const command = new RegExp(`^${setting}=(.*)`, 'm')
    .exec(read(`hosting/${unit}`))[1]
    .replace('--port 3000', `--port ${port}`)
    .replaceAll('/var/lib/gridgames', home);
  return startProgram('sh', ['-c', `exec ${command}`], { env: { ...env, PATH: `${home}:${process.env.PATH}` } });
}

/** Starts Caddy with its own certificate authority, and gives the environment in which Node trusts that. */
async function startCaddy(sites, httpsPort) {
  const folder = folderWith({ sites });
  const options = [
    'admin off',
    'local_certs',
    'skip_install_trust',
    'auto_https disable_redirects',
    'default_bind 127.0.0.1',
    `https_port ${httpsPort}`,
  ];
  writeFileSync(join(folder, 'Caddyfile'), `{\n${options.join('\n')}\n}\nimport sites\n`);
  const env = { HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  running.push(startProgram('caddy', ['run'], { cwd: folder, env }));
  const isReady = () =>
    expect(existsSync(join(folder, 'caddy/certificates/local/localhost/localhost.json'))).toBe(true);
  await pRetry(isReady, { retries: 150, factor: 1, minTimeout: 200 });
  return { NODE_EXTRA_CA_CERTS: join(folder, 'caddy/pki/authorities/local/root.crt') };
}

beforeAll(() => {
  writeFileSync(join(home, 'gridgames'), `#!/bin/sh\nexec '${process.execPath}' '${BIN}' "$@"\n`, { mode: 0o755 });
});

test('systemd finds no fault in the unit', async () => {
  const units = readdirSync(join(ROOT, 'hosting')).filter((name) => name.startsWith('gridgames'));
  const { status, stderr } = await runProgram('systemd-analyze', ['verify', ...units.map((unit) => `./${unit}`)], {
    cwd: join(ROOT, 'hosting'),
  });
  // An unknown setting is only a warning, and other warnings are about the machine's own units.
  expect([units.length, status, stderr.match(/.*gridgames.*/g)]).toEqual([1, 0, null]);
});

test.each([
  ['the Caddyfile', read('hosting/Caddyfile'), ''],
  ["the manual's Caddyfile for a path", /```caddyfile\n(.*?)```/s.exec(read('docs/hosting.md'))[1], '/games'],
])("the unit's server passes the smoke test over HTTPS behind %s", async (_, caddyfile, path) => {
  const [port, httpsPort] = [await freePort(), await freePort()];
  const site = `https://localhost:${httpsPort}${path}`;
  const serve = startUnitCommand('gridgames.service', 'ExecStart', { port, SERVE_FLAGS: `--public-url ${site}` });
  running.push(serve);
  await serve.waitFor('passkeys use\n');
  const sites = caddyfile.replace(/\S*example\.org/, `localhost:${httpsPort}`).replace(':3000', `:${port}`);
  const env = await startCaddy(sites, httpsPort);

  const { stdout } = await gridgames(['smoke', site], { env });
  expect([stdout.match(/^FAIL.*/gm), stdout.split('\n').at(-2)]).toEqual([
    null,
    expect.stringMatching(/^All \d+ checks/),
  ]);
  serve.child.kill('SIGTERM');
  // The server has logged nothing, so it took Caddy for a trusted proxy.
  expect(await serve.ended).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^.*ready.*\nPlay at .*\n$/),
    stderr: '',
  });
});

test('the server has made a backup outside its data folder, which restores', async () => {
  const files = readdirSync(join(home, 'backups'));
  expect([files.length, existsSync(join(home, 'data/backups'))]).toEqual([1, false]);
  const restored = await gridgames(['admin', 'restore', `backups/${files[0]}`, '--data', 'restored'], { cwd: home });
  expect(restored.stdout).toMatch(/^Restored [1-9]/);
});
