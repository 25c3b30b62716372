/** `npm run sam` runs the API under the AWS SAM command line. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { messageOf } from '../../cli/command';
import { quietSdk } from '../../cli/quiet-sdk';
import { HELP, readOptions } from './options';
import { prepareTable } from './table';

/** On Windows `sam` is a .cmd file, which only a shell starts, and a shell needs its arguments quoted. */
const shell = process.platform === 'win32';

async function main(): Promise<number> {
  const options = readOptions(process.argv.slice(2));
  if (options.help) {
    console.log(HELP);
    return 0;
  }
  if (spawnSync('sam', ['--version'], { shell }).status !== 0)
    throw new Error('This needs the AWS SAM CLI and Docker. `npm start` serves the same handlers with neither');

  quietSdk();
  await prepareTable(options);
  // The CDK takes seconds to load, so it is imported only after the flags and the table have been checked.
  const { synthesizeForSam } = await import('../../infra/sam/template');
  const args = [
    ...['local', ...options.forSam],
    ...['--template', synthesizeForSam()],
    ...['--env-vars', options.envFile],
    // Docker Desktop resolves this name by itself, but Docker Engine has to be told.
    ...['--add-host', 'host.docker.internal:host-gateway'],
  ];
  const sam = spawn('sam', shell ? args.map((arg) => `"${arg}"`) : args, { stdio: 'inherit', shell });
  // The terminal gives Ctrl-C to SAM as well, which needs a moment to remove its containers.
  process.on('SIGINT', () => {}).on('SIGTERM', () => sam.kill());
  const [code] = await once(sam, 'exit');
  return code ?? 1;
}

main().then(process.exit, (error: unknown) => {
  console.error(`gridgames: ${messageOf(error)}`);
  process.exit(1);
});
