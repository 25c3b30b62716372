import { MAX_SIDE } from '../../shared/engine/board';
import { KINDS } from '../../shared/kinds/list';
import { counted, printable } from '../../shared/text/text';
import { CommandError, kindNamed, parseFlags, readUrl, usageError, wholeNumberFlag } from '../command';
import { KEY_FLAG_HELP, readKey } from '../key';
import { drawBoards, withPar } from '../teaching/arena/boards';
import { type Bot, playBoards } from '../teaching/arena/games';
import { checkSite, publish } from '../teaching/arena/publishing';
import { formatJson, formatStandingsCsv, formatTable } from '../teaching/arena/standings';
import { secondsFlag } from '../teaching/cases/flags';
import { errorInOneLine, formatError } from '../teaching/marking/report';
import { PLACEHOLDER, splitAtDashes } from '../teaching/programs/command-line';
import { catchInterrupts } from '../teaching/programs/run';
import { findEntrants } from '../teaching/submissions/entrants';
import { showProgress, standardStreams } from '../terminal/streams';

const DEFAULTS = { seed: '1', boards: '20', time: '1' };
const MOST_BOARDS = 1000;

export const help = `Usage: gridgames arena <${KINDS.map(({ name }) => name).join('|')}> [PATH] [flags] [-- COMMAND...]

Runs a bot once on each board, and gives its score as a percent of the solver's.
A bot reads a line "rows cols moveLimit seconds" and then the rows, and prints one
move a line, such as "7 3" or "left". The bot is COMMAND, or is built from the
Java, C, C++ or Python in PATH. A class's bots run in a sandbox. A single bot can
do all that you can.

  --seed S        Any text. The same seed gives the same boards (default ${DEFAULTS.seed})
  --boards N      How many boards (default ${DEFAULTS.boards})
  --rows R        The boards' height, and
  --cols C        their width (default: the kind's own)
  --jewels SET    For jewels: the symbols to draw from, such as DSTW
  --move-limit M  For pg: the number of moves
  --time SECONDS  For each board, with the bot's start-up (default ${DEFAULTS.time})
  --each PATH     Run a class's bots, from a folder or a zip as Moodle gives it, and
                  print a CSV. In a COMMAND, ${PLACEHOLDER} stands for a student's folder
  --no-sandbox    Run a class's bots with all your rights
  --server URL    Enter each game on that site, and print the links
  --key KEY       ${KEY_FLAG_HELP}
  --name NAME     The name of a single bot (default: that of its file)
  --json          Print the boards and every game as JSON

  gridgames arena jewels examples/starter_bot.py
  gridgames arena jewels --seed 'our secret' --each submissions.zip > arena.csv`;

const FLAGS = {
  seed: { type: 'string', default: DEFAULTS.seed },
  boards: { type: 'string', default: DEFAULTS.boards },
  rows: { type: 'string' },
  cols: { type: 'string' },
  jewels: { type: 'string' },
  'move-limit': { type: 'string' },
  time: { type: 'string', default: DEFAULTS.time },
  each: { type: 'string' },
  'no-sandbox': { type: 'boolean' },
  server: { type: 'string' },
  key: { type: 'string' },
  name: { type: 'string' },
  json: { type: 'boolean' },
} as const;

export async function run(args: string[]): Promise<void> {
  const { own, command } = splitAtDashes(args);
  const { values: flags, positionals } = parseFlags(own, FLAGS, 2);
  const { seed, jewels, each } = flags;
  const kind = kindNamed(KINDS, positionals[0]);
  const timeoutSeconds = secondsFlag('time', flags.time);
  const site =
    flags.server === undefined ? undefined : { url: readUrl('--server', flags.server), key: readKey(flags.key) };
  if (jewels !== undefined && !kind.options.includes('jewels'))
    throw usageError(`--jewels does not apply to ${kind.name}`);
  if (flags.name !== undefined && each !== undefined) throw usageError('--name is for one bot, not --each');
  if (flags['move-limit'] !== undefined && !kind.moveLimit)
    throw usageError(`--move-limit does not apply to ${kind.name}`);
  const number = (flag: 'rows' | 'cols' | 'move-limit', most: number): number | undefined =>
    flags[flag] === undefined ? undefined : wholeNumberFlag(flag, flags[flag], 1, most);
  const moveLimit = number('move-limit', kind.moveLimit?.max ?? 0);
  const spec = { seed, jewels, moveLimit, rows: number('rows', MAX_SIDE), cols: number('cols', MAX_SIDE) };
  const setups = drawBoards(kind, spec, wholeNumberFlag('boards', flags.boards, 1, MOST_BOARDS));

  const { write, warn } = standardStreams();
  const entrants = await findEntrants({ command, path: positionals[1], each, noSandbox: flags['no-sandbox'] }, warn);
  if (site && entrants.length === 0) throw usageError('--server needs a bot whose games it can enter');
  if (site) await checkSite(site, kind.name, setups);

  console.error('Working out par on %s', counted(setups.length, 'board'));
  const boards = setups.map((setup, index) => {
    showProgress(`${index}/${setups.length}`);
    return withPar(kind, setup);
  });
  showProgress('');

  // One bot is built and run at a time, so that no compiler or other bot takes its time.
  const signal = catchInterrupts();
  const options = { reserved: new Set([kind.name]), optimise: true, signal };
  const bots: Bot[] = [];
  for (const entrant of entrants) {
    const name = flags.name || entrant.name;
    const label = `${bots.length + 1}/${entrants.length} ${printable(name, 60)}:`;
    showProgress(label);
    const { games, error } = await entrant.use(options, async (prepared) => {
      if ('error' in prepared) {
        const forfeit = { score: 0, moves: [], fault: errorInOneLine(prepared.error) };
        return { games: boards.map(() => forfeit), error: prepared.error };
      }
      const onBoard = (done: number): void => showProgress(`${label} ${done}/${boards.length}`);
      return playBoards(kind, boards, { ...prepared, timeoutSeconds, signal }, onBoard);
    });
    showProgress('');
    if (signal.aborted) break;
    if (error && each === undefined) throw new CommandError(formatError(error));
    const points = games.reduce((sum, { score }) => sum + score, 0);
    console.error('%s %s', label, error ? errorInOneLine(error) : counted(points, 'point'));
    bots.push({ name, games, error });
  }

  // Where standard output holds data, the text for people goes to standard error.
  const data = flags.json ? formatJson : each === undefined ? undefined : formatStandingsCsv;
  const tell = data
    ? async (text: string): Promise<void> => console.error('%s', text)
    : (text: string): Promise<void> => write(`${text}\n`);
  if (data) await write(data(boards, bots));
  if (!flags.json) await tell(formatTable(boards, bots).trimEnd());
  signal.throwIfAborted();
  for await (const line of site ? publish(site, kind.name, boards, bots) : []) {
    await tell(line);
    signal.throwIfAborted();
  }
}
