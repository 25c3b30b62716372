import { build } from 'esbuild';
import { LAMBDA_BUNDLE_OPTIONS } from '../../infra/bundle';

async function sourcesOf(handler) {
  const entryPoints = [`lambdas/handlers/${handler}.ts`];
  const { metafile } = await build({ ...LAMBDA_BUNDLE_OPTIONS, entryPoints, write: false, metafile: true });
  const { inputs } = Object.values(metafile.outputs)[0];
  return Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0);
}

test.each([
  ['play', false],
  ['leaderboard', false],
  ['solver', true],
])('the %s function carries a solver: %s', async (handler, carries) => {
  expect((await sourcesOf(handler)).some((path) => /^shared.*(solver|grading|review)/.test(path))).toBe(carries);
});

test.each([
  ['play', false],
  ['leaderboard', false],
  ['solver', false],
  ['passkeys', true],
])('the %s function carries the WebAuthn library: %s', async (handler, carries) => {
  expect((await sourcesOf(handler)).some((path) => /simplewebauthn|peculiar/.test(path))).toBe(carries);
});

test.each([
  ['play', false],
  ['leaderboard', false],
  ['solver', false],
  ['owner', true],
])("the %s function carries Unicode's tables for names: %s", async (handler, carries) => {
  expect((await sourcesOf(handler)).some((path) => /any-ascii|unhomoglyph/.test(path))).toBe(carries);
});
