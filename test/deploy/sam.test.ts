import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort, run } from './tools';

const folder = mkdtempSync(join(tmpdir(), 'gridgames-sam-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('without SAM it says what is needed', async () => {
  const args = ['--import', 'tsx', 'scripts/sam/start.ts'];
  expect(await run(process.execPath, args, { ...process.env, PATH: folder })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gridgames: This needs the AWS SAM CLI and Docker.*\n$/),
  });
});

test('npm run sam gives sam a template, an env file and a table on which a sample event succeeds', async () => {
  symlinkSync(join(__dirname, 'sam.cjs'), join(folder, 'sam'));
  const envFile = join(folder, 'env.json');
  const Parameters = { TABLE_NAME: 'sample', DYNAMODB_ENDPOINT: `http://127.0.0.1:${await freePort()}` };
  writeFileSync(envFile, JSON.stringify({ Parameters }));

  const args = ['invoke', 'SolverFunction', '--event', 'infra/sam/events/get-best.json', '--env-vars', envFile];
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
  const { code, stdout, stderr } = await run('npm', ['run', '--silent', 'sam', '--', ...args], env);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const answer = JSON.parse(stdout.trim().split('\n').at(-1));
  expect(answer.args.slice(0, 3)).toEqual(['local', 'invoke', 'SolverFunction']);
  expect(JSON.parse(answer.reply.body)).toMatchObject({ optimal: true });
}, 180_000);
