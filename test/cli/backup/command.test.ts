/** `admin backup` and `admin restore` as an owner runs them: the files, the targets and the refusals. */
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { PutCommand } from '@aws-sdk/lib-dynamodb';
import fc from 'fast-check';
import { checkBackup } from '../../../cli/admin/backup/file';
import { openDataFolder } from '../../../cli/database/data-folder';
import { RESTORE_KEY } from '../../../lambdas/store/keys';
import { Client } from '../../../shared/api/client';
import { startApi } from '../../support/api';
import { folderWith, gridgames, runProgram } from '../../support/run';
import { BIN, startServe } from '../../support/serve';

const cwd = folderWith();
const admin = (...args) => gridgames(['admin', ...args], { cwd });
const refusal = (message) => ({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
const FILE = join(cwd, 'site.gz');

let serve;
let api;
beforeAll(async () => {
  [serve, api] = [await startServe(), await startApi()];
  const client = new Client(serve.url);
  const { game, token } = await client.createGame({ kind: 'pg' });
  await client.finish({ id: game.id, token }, 'Zoë');
  expect((await admin('backup', 'site.gz', '--data', serve.data)).stdout).toMatch(/^Saved \d+ items in site.gz\n$/);
});
afterAll(() => Promise.all([serve.stop(), api.stop()]));

test('only its owner may read a backup', () => expect(statSync(FILE).mode & 0o777).toBe(0o600));

test('a site moves from a served folder to a table that is made for it, and back to a folder', async () => {
  const table = ['--dynamodb-endpoint', api.endpoint, '--table', 'moved'];
  expect((await admin('restore', 'site.gz', ...table)).stdout).toMatch(/^Restored \d+ items \(1 entry\) from /);
  const deployed = { cwd, env: { AWS_ENDPOINT_URL: api.endpoint } };
  expect(await gridgames(['admin', 'backup', 'back.gz', '--table', 'moved'], deployed)).toMatchObject({ status: 0 });
  expect(await admin('restore', 'back.gz', '--data', 'new/home')).toMatchObject({ status: 0, stderr: '' });
  const { stdout } = await admin('export', 'pg', '--format', 'json', '--data', 'new/home');
  expect(JSON.parse(stdout)).toMatchObject([{ rank: 1, name: 'Zoë' }]);
});

test('a backup never replaces a file, and leaves none when it fails', async () => {
  const folder = folderWith({ 'notes.txt': 'Mine' });
  const backUp = (name, ...target) => admin('backup', join(folder, name), ...target);
  expect(await backUp('notes.txt', '--data', serve.data)).toEqual(refusal(/notes.txt: it exists already\n$/));
  expect(await backUp('no/site.gz', '--data', serve.data)).toEqual(refusal(/there is no such file or folder\n$/));
  expect(await backUp('site.gz', '--dynamodb-endpoint', api.endpoint)).toEqual(refusal(/Cannot use the table/));
  expect([readdirSync(folder), readFileSync(join(folder, 'notes.txt'), 'utf8')]).toEqual([['notes.txt'], 'Mine']);
});

test.each([
  ['"$@" backup - --data "$DATA" | "$@" restore - --data new'],
  ['cat "$FILE" | "$@" restore /dev/stdin --data new'],
  ['mkfifo pipe; cat "$FILE" >pipe & "$@" restore pipe --data new; rm pipe'],
  ['gunzip <"$FILE" >unpacked; "$@" restore unpacked --data new; rm unpacked'],
])('a backup restores from %s', async (script) => {
  const options = { cwd: folderWith(), env: { FILE, DATA: serve.data } };
  const { stdout, stderr } = await runProgram('sh', ['-c', script, 'sh', process.execPath, BIN, 'admin'], options);
  expect([stdout, stderr]).toEqual([expect.stringMatching(/^Restored \d+ items \(1 entry\)/), '']);
  expect(readdirSync(options.cwd)).toEqual(['new']);
});

describe('a file is refused before anything is written', () => {
  const edited = (edit) => (bytes) => gzipSync(edit(String(gunzipSync(bytes))));

  test.each([
    ['cut', (bytes) => bytes.subarray(0, -3), 'is cut short'],
    ['saved with CRLF', edited((text) => text.replaceAll('\n', '\r\n')), 'has been altered'],
    ['without its last line', edited((text) => text.replace(/.*\n$/, '')), 'is cut short'],
    ['with another name in it', edited((text) => text.replace('Zoë', 'Zed')), 'has been altered'],
    ['with a line less', edited((text) => text.replace(/\n.*/, '')), 'has been altered'],
    ['twice over', (bytes) => Buffer.concat([bytes, bytes]), 'has been altered'],
    ['of text', () => 'Ann 45\n', 'is not a gridgames backup'],
    ['of other compressed text', () => gzipSync('Ann 45\n'), 'is not a gridgames backup'],
    ['of one endless line', () => gzipSync(Buffer.alloc(20_000_000)), 'is not a gridgames backup'],
    ['of a newer format', edited((text) => text.replace('"format":1', '"format":2')), 'from a newer gridgames'],
    [
      'with newer items',
      edited((text) => text.replace(/"itemFormat":\d+/, '"itemFormat":3')),
      'from a newer gridgames',
    ],
  ])('%s', async (_, change, message) => {
    const folder = folderWith({ 'bad.gz': change(readFileSync(FILE)) });
    expect(await gridgames(['admin', 'restore', 'bad.gz'], { cwd: folder })).toEqual(refusal(message));
    expect(readdirSync(folder)).toEqual(['bad.gz']);
  });

  test('that is missing, or is a folder', async () => {
    expect(await admin('restore', 'none.gz')).toEqual(refusal('Cannot read none.gz: there is no such file'));
    expect(await admin('restore', '.')).toEqual(refusal('it is a folder'));
    expect(existsSync(join(cwd, '.gridgames'))).toBe(false);
  });

  test('wherever it is cut, and whichever byte of its content has changed', async () => {
    const [bytes, path] = [readFileSync(FILE), join(cwd, 'changed.gz')];
    // The first ten bytes are gzip's header, which holds no content.
    const property = fc.asyncProperty(fc.integer({ min: 10, max: bytes.length - 1 }), async (at) => {
      for (const changed of [bytes.subarray(0, at - 10), bytes.with(at, bytes[at] ^ 0xff)]) {
        writeFileSync(path, changed);
        await expect(checkBackup(path)).rejects.toMatchObject({ name: 'CommandError' });
      }
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe('a target is refused', () => {
  test('that is being served', async () => {
    expect(await admin('restore', 'site.gz', '--data', serve.data)).toEqual(refusal('in use'));
  });

  test('on which someone has played, even if it was restored from the same file', async () => {
    expect(await admin('restore', 'site.gz', '--data', 'twice')).toMatchObject({ status: 0 });
    expect(await admin('restore', 'site.gz', '--data', 'twice')).toEqual(refusal('holds other data'));
  });

  test("that holds another program's items", async () => {
    await api.database.client.send(new PutCommand({ TableName: api.tableName, Item: { pk: 'order', sk: '1' } }));
    const table = ['--dynamodb-endpoint', api.endpoint, '--table', api.tableName];
    expect(await admin('restore', 'site.gz', ...table)).toEqual(refusal('holds other data'));
  });
});

test('a half-restored folder is neither served nor backed up, and only the same backup completes it', async () => {
  const data = folderWith();
  const { madeAt, sha256 } = await checkBackup(FILE);
  const { database, close } = await openDataFolder(data);
  await database.put({ ...RESTORE_KEY, madeAt, sha256 }, {});
  await close();
  await admin('backup', 'other.gz', '--data', serve.data);

  const incomplete = refusal(/^gridgames: The data is incomplete.*restore again\n$/s);
  expect(await gridgames(['serve', '--port', '0', '--data', data])).toEqual(incomplete);
  expect(await admin('backup', 'half.gz', '--data', data)).toEqual(incomplete);
  expect(await admin('restore', 'other.gz', '--data', data)).toEqual(refusal('a part of the backup of'));
  expect(await admin('restore', 'site.gz', '--data', data)).toMatchObject({ status: 0, stderr: '' });
  expect((await admin('export', 'pg', '--data', data)).stdout).toBe('Zoë 0\n');
});
