/** Loading the play bundle in a fresh process, beside a bundle of nothing but the DynamoDB SDK and its client. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { bundleHandler, LAMBDA_BUNDLE_OPTIONS } from '../../infra/bundle';
import { ENDPOINT_VARIABLE, TABLE_NAME_VARIABLE } from '../../lambdas/store/keys';
import { printTable, quantile } from '../report';

const ROUNDS = 41;

const SDK_ALONE = `
  import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
  import { DynamoDBDocumentClient } from '@aws-sdk/lib-dynamodb';
  export { GetCommand, PutCommand } from '@aws-sdk/lib-dynamodb';
  export const client = DynamoDBDocumentClient.from(new DynamoDBClient({}));`;

const LOADER = `
  const start = performance.now();
  require(process.argv[1]);
  console.log(JSON.stringify({ ms: performance.now() - start, megabytes: process.memoryUsage().rss / 2 ** 20 }));`;

interface Load {
  readonly ms: number;
  readonly megabytes: number;
}

export async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'gridgames-'));
  const files = { play: join(folder, 'index.js'), sdk: join(folder, 'sdk.js') };
  bundleHandler('play', folder);
  buildSync({ ...LAMBDA_BUNDLE_OPTIONS, stdin: { contents: SDK_ALONE, resolveDir: __dirname }, outfile: files.sdk });

  const rounds = Array.from({ length: ROUNDS }, () => ({ play: load(files.play), sdk: load(files.sdk) }));
  const median = (side: keyof typeof files, figure: keyof Load): number =>
    quantile(
      rounds.map((round) => round[side][figure]),
      0.5,
    );
  const row = (label: string, side: keyof typeof files): (string | number)[] => [
    label,
    Math.round(statSync(files[side]).size / 1024),
    median(side, 'ms').toFixed(1),
    (median(side, 'ms') / median('sdk', 'ms')).toFixed(2),
    median(side, 'megabytes').toFixed(0),
  ];
  printTable(
    'Loading a bundle',
    ['Bundle', 'KB', 'ms', 'Ratio', 'Resident MB'],
    [row('The SDK alone', 'sdk'), row('Play', 'play')],
  );
  rmSync(folder, { recursive: true });
}

/** Loading makes no call, so nothing needs to listen at the endpoint. */
function load(file: string): Load {
  const env = { ...process.env, [TABLE_NAME_VARIABLE]: 'bench', [ENDPOINT_VARIABLE]: 'http://127.0.0.1:1' };
  return JSON.parse(execFileSync(process.execPath, ['--no-warnings', '-e', LOADER, file], { env, encoding: 'utf8' }));
}
