import { openStore } from '../../lambdas/context';
import { KINDS } from '../../shared/kinds/list';
import { printable } from '../../shared/text/text';
import { openTarget } from '../admin/target';
import { TOOLS } from '../admin/tools';
import { CommandError, isCommandError, messageOf, parseFlags, underlying, usageError } from '../command';
import { DEFAULT_FOLDER } from '../database/data-folder';
import { quietSdk } from '../quiet-sdk';
import { standardStreams } from '../terminal/streams';

export const help = `Usage: gridgames admin <tool> [flags]

The owner's leaderboard tools. Each is safe while people play.

  puzzles              List the puzzles that have entries.
  export PUZZLE        Print a leaderboard.
    --format FORMAT      txt (as leaderboard.txt, the default), json or csv.
    --output FILE        Write a new file, in the format of its extension.
  rename GAME NAME     Change an entry's name.
  remove GAME          Take an entry off its leaderboard, for good.
  recount [PUZZLE]     Count any entry whose finish was cut off.

PUZZLE is a puzzle's id, or ${KINDS.map(({ name }) => name).join(' or ')} for the classic one.
GAME is an entry's gameId, which a json or csv export shows.

Where the data is:
  --data DIR               Local data, also while it is served. Default ${DEFAULT_FOLDER}.
  --table NAME             A deployed table, with your usual AWS credentials.
  --region REGION          Its Region, where that is not your usual one.
  --dynamodb-endpoint URL  A DynamoDB-protocol server, as given to serve.`;

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const { values: flags, positionals } = parseFlags(
    args,
    { format: text, output: text, data: text, table: text, region: text, 'dynamodb-endpoint': text },
    3,
  );
  const [name = '', ...operands] = positionals;
  const tool = TOOLS.get(name);
  if (!tool) throw usageError(`Name a tool: ${[...TOOLS.keys()].join(', ')}`);
  const required = tool.operands.filter((operand) => !operand.startsWith('['));
  if (operands.length < required.length || operands.length > tool.operands.length) {
    throw usageError(`Usage: gridgames admin ${[name, ...tool.operands].join(' ')}`);
  }
  if (name !== 'export' && (flags.format ?? flags.output) !== undefined)
    throw usageError('--format and --output go with export');

  quietSdk();
  const { database, close } = await openTarget(flags, name === 'recount');
  const output = await tool
    .run({ database, store: openStore(database, KINDS), flags }, ...operands)
    .catch((error: unknown) => {
      if (isCommandError(error)) throw error;
      const cause = underlying(error);
      throw new CommandError(`Cannot use the table ${database.tableName}: ${printable(messageOf(cause), 300)}`);
    })
    .finally(close);
  await standardStreams().write(output);
}
