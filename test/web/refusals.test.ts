/** The page words every refusal and notice from its code, through the catalogue. */
import { readFileSync } from 'node:fs';
import { ApiError } from '../../shared/api/client';
import { PROBLEM_STATUS } from '../../shared/api/problems';
import { describeNotice } from '../../web/parts/notices';
import { explain } from '../../web/parts/refusals';

jest.mock('../../web/language', () => ({ t: (message) => `«${message}»`, formatWait: () => '' }));

const ONE_MESSAGE = /^«[^«»]+»$/;

const wordsFor = (code, status) => explain(new ApiError('English', status, { code, detail: 'English' } as never));

test('each refusal is one message of the catalogue, whatever the server wrote', () => {
  const others = [new Error('English'), ...[0, 404, 429, 502].map((status) => new ApiError('English', status))];
  const refusals = Object.entries({ ...PROBLEM_STATUS, 'of-a-new-kind': 422 });
  for (const words of [...refusals.map(([code, status]) => wordsFor(code, status)), ...others.map(explain)]) {
    expect(words).toMatch(ONE_MESSAGE);
    expect(words).not.toContain('English');
  }
});

test('a refusal lacks words of its own only if a player never reads it', () => {
  const onlyForPrograms = ['invalid-request', 'method-not-allowed', 'is-a-site-owner'];
  const handledByThePage = ['version-conflict', 'game-finished', 'nothing-to-undo', 'game-over'];
  const withOwnScreen = ['not-the-site-owner', 'no-passkeys'];
  const general = wordsFor('of-a-new-kind', 422);
  const lacking = Object.keys(PROBLEM_STATUS).filter((code) => wordsFor(code, PROBLEM_STATUS[code]) === general);
  expect(new Set(lacking)).toEqual(new Set([...onlyForPrograms, ...handledByThePage, ...withOwnScreen]));
});

test('each notice is one message of the catalogue, and no two are alike', () => {
  // The compiler sees to it that this table has every code.
  const table = readFileSync(require.resolve('../../web/parts/notices.ts'), 'utf8');
  const codes = [...table.matchAll(/^ {2}'?([a-z-]+)'?: \(/gm)].map(([, code]) => code);
  const words = codes.map((code) => describeNotice({ code, name: 'Ann' } as never));
  expect(codes).toContain('too-late');
  expect(new Set(words.filter((text) => ONE_MESSAGE.test(text))).size).toBe(codes.length);
});
