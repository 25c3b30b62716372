import { KINDS } from '../../shared/kinds/list';
import { backUp, backUpFolder } from '../admin/backup/backup';
import { prepareRestore } from '../admin/backup/restore';
import * as leaderboards from '../admin/leaderboards';
import * as links from '../admin/links';
import * as people from '../admin/people';
import { asTableFailure, contextOn, existingFolder, openTarget, publicUrlOf } from '../admin/target';
import type { Tool } from '../admin/tool';
import { parseFlags, usageError } from '../command';
import { DEFAULT_FOLDER } from '../database/data-folder';
import { quietSdk } from '../quiet-sdk';
import { standardStreams } from '../terminal/streams';

const KIND = KINDS[0]?.name;

export const help = `Usage: gridgames admin <tool> [flags]

The owner's tools. Each can be run again if it was cut off, and all but restore are safe while people play.

The site's data:
  backup FILE                Write all that lasts to a new compressed file, which holds secrets. - is stdout.
  restore FILE               Fill a new folder, or a table that nobody has played on, from a backup. - is stdin.

Leaderboards:
  challenges                 List the days' challenges, with their leaders.
  puzzles                    List the free-play puzzles that have entries.
  export PUZZLE              Print a leaderboard.
    --format FORMAT            txt (as leaderboard.txt, the default), json or csv.
    --output FILE              Write a new file, in the format of its extension.
  rename GAME NAME           Change the name on a free-play entry.
  remove GAME                Take an entry off its leaderboard, for good.
  recount [PUZZLE]           Count any entry whose finish was cut off.

Players and clubs:
  players [TEXT]             List the players, or those whose name holds TEXT.
  player PLAYER              Show one's clubs and results.
  rename-player PLAYER NAME  Change their name everywhere.
  remove-player PLAYER       Remove them from every leaderboard and club, for good.
  link PLAYER                Print a new private link for one who has lost theirs.
  start-club NAME            Print the invite of a new club. The first to join owns it.
    --site-owner               They become an owner of the site too.
  owner PLAYER               Make them an owner of the site, who can use its page #/site.
    --remove                   Undo that.
  clubs [TEXT]               List the clubs, or those whose name holds TEXT.
  delete-club CLUB           Delete a club. Its members keep their results.

Deleting free play, for good:
  delete-puzzle PUZZLE       Delete a puzzle with its games.
  prune DATE                 Delete the games last played before DATE.
    --dry-run                  With either: only say how much would go.

PUZZLE is a puzzle's id, or a kind (${KINDS.map(({ name }) => name).join(', ')}) in one of these forms:
  ${`${KIND} YYYY-MM-DD`.padEnd(27)}That day's challenge.
  ${`${KIND} daily YYYY-MM-DD`.padEnd(27)}That day's free-play puzzle.
  ${`${KIND}`.padEnd(27)}The classic puzzle.
GAME is an entry's gameId, from the player tool or a json or csv export.
PLAYER and CLUB are an id, or a name that only one has, in quotes if it has spaces.

Where the data is:
  --data DIR               Local data, also while it is served. Default ${DEFAULT_FOLDER}.
  --table NAME             A deployed table, with your usual AWS credentials.
  --region REGION          Its Region, where that is not your usual one.
  --dynamodb-endpoint URL  A DynamoDB-protocol server, as given to serve.
  --public-url URL         The site's address, for links. Default: where the folder was last served.`;

const DAY = ['[daily]', '[DATE]'];

const TOOLS = new Map<string, Tool>([
  ['backup', { operands: ['FILE'], run: backUp, onFolder: (folder, path) => backUpFolder(folder, path) }],
  ['restore', { operands: ['FILE'], purpose: 'restore', prepare: prepareRestore }],
  ['challenges', { operands: [], run: leaderboards.listChallenges }],
  ['puzzles', { operands: [], run: leaderboards.listPuzzles }],
  ['export', { operands: ['PUZZLE', ...DAY], flags: ['format', 'output'], run: leaderboards.exportLeaderboard }],
  ['rename', { operands: ['GAME', 'NAME'], run: leaderboards.rename }],
  ['remove', { operands: ['GAME'], run: leaderboards.remove }],
  ['recount', { operands: ['[PUZZLE]', ...DAY], run: leaderboards.recountEntries }],
  ['players', { operands: ['[TEXT]'], run: people.listPlayers }],
  ['player', { operands: ['PLAYER'], run: people.showPlayer }],
  ['rename-player', { operands: ['PLAYER', 'NAME'], run: people.renamePlayer }],
  ['remove-player', { operands: ['PLAYER'], run: people.removePlayerNamed }],
  ['link', { operands: ['PLAYER'], run: links.linkPlayer }],
  ['start-club', { operands: ['NAME'], flags: ['site-owner'], run: links.startClub }],
  ['owner', { operands: ['PLAYER'], flags: ['remove'], run: people.makeOwner }],
  ['clubs', { operands: ['[TEXT]'], run: people.listClubs }],
  ['delete-club', { operands: ['CLUB'], run: people.deleteClub }],
  ['delete-puzzle', { operands: ['PUZZLE', ...DAY], flags: ['dry-run'], run: leaderboards.deletePuzzleNamed }],
  ['prune', { operands: ['DATE'], flags: ['dry-run'], run: leaderboards.pruneBefore }],
]);

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const { values: flags, positionals } = parseFlags(
    args,
    {
      format: text,
      output: text,
      'dry-run': { type: 'boolean' },
      remove: { type: 'boolean' },
      'site-owner': { type: 'boolean' },
      data: text,
      table: text,
      region: text,
      'public-url': text,
      'dynamodb-endpoint': text,
    },
    Infinity,
  );
  const [name = '', ...operands] = positionals;
  const tool = TOOLS.get(name);
  if (!tool) throw usageError(`Name a tool: ${[...TOOLS.keys()].join(', ')}`);
  const required = tool.operands.filter((operand) => !operand.startsWith('['));
  if (operands.length < required.length || operands.length > tool.operands.length) {
    const advice =
      operands.length > tool.operands.length && /NAME|PLAYER|CLUB|TEXT/.test(tool.operands.join())
        ? '\nPut a name with spaces in quotes'
        : '';
    throw usageError(`Usage: gridgames admin ${[name, ...tool.operands].join(' ')}${advice}`);
  }
  if (!tool.flags?.includes('format') && (flags.format ?? flags.output) !== undefined)
    throw usageError('--format and --output go with export');
  for (const flag of ['dry-run', 'remove', 'site-owner'] as const) {
    const takers = [...TOOLS].filter(([, { flags }]) => flags?.includes(flag)).map(([name]) => name);
    if (flags[flag] && !takers.includes(name)) throw usageError(`--${flag} goes with ${takers.join(' and ')}`);
  }

  const publicUrl = publicUrlOf(flags);
  quietSdk();
  const folder = tool.onFolder && existingFolder(flags);
  if (tool.onFolder && folder) return standardStreams().write(await tool.onFolder(folder, ...operands));
  const runTool = 'run' in tool ? tool.run : await tool.prepare(...operands);
  const { database, close } = await openTarget(flags, tool.purpose);
  const output = await contextOn(database, publicUrl)
    .then((context) => runTool({ ...context, flags }, ...operands))
    .catch((error: unknown) => Promise.reject(asTableFailure(database, error)))
    .finally(close);
  await standardStreams().write(output);
}
