import { API_PREFIX } from '../../shared/api/routes';
import { parseFlags, readUrl, usageError } from '../command';
import { KEY_FLAG_HELP, readKey } from '../key';
import { smokeTest } from '../smoke/run';

export const help = `Usage: gridgames smoke URL [--key KEY]

Checks that a deployment works: the page, its headers, and the API, as players use it.
A URL that ends in ${API_PREFIX} checks the API alone.

  --key KEY  ${KEY_FLAG_HELP}

It leaves nothing that players see: its free games are on puzzles of its own, and it deletes
its club and its players, with their tries at today's challenges.
The exit code is 1 if any check fails.`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseFlags(args, { key: { type: 'string' } }, 1);
  const [given] = positionals;
  if (given === undefined) throw usageError('Give the URL of a deployment');
  await smokeTest(readUrl('smoke', given), readKey(values.key));
}
