import { counted } from '../../shared/text/text';
import { kindNamed, parseFlags, shown, usageError, wholeNumberFlag } from '../command';
import { buildCases, DEFAULT_SEED, writeCases } from '../teaching/cases/cases';
import { EXTRAS } from '../teaching/cases/exercise';
import { CASE_FLAGS, editionFlag } from '../teaching/cases/flags';
import { EXERCISE_NAMES, EXERCISES } from '../teaching/kinds/list';
import { standardStreams } from '../terminal/streams';

const MOST_CASES = 2000;

export const help = `Usage: gridgames cases <${EXERCISE_NAMES.join('|')}> --out DIR [flags]

Writes test cases for a program that plays the game in a terminal: a folder for
each rule, with the input, the game's files and the expected output.

  --out DIR     A new or an empty folder
  --count N     How many, up to ${MOST_CASES} (default: one for each rule). Fewer leave rules out
  --seed S      Any text. The same seed gives the same cases (default ${DEFAULT_SEED}, the set that check runs)
  --edition E   For jewels: 2018 (the default), or 2022, whose programs use files
  --open-rules  Add cases for rules that the original exercise leaves open, such as ties
  --odd-input   Add cases for input that it does not define, such as small letters`;

export async function run(args: string[]): Promise<void> {
  const { values: flags, positionals } = parseFlags(
    args,
    {
      out: { type: 'string' },
      count: { type: 'string' },
      seed: { type: 'string' },
      ...CASE_FLAGS,
    },
    1,
  );
  const exercise = kindNamed(EXERCISES, positionals[0]);
  if (!flags.out) throw usageError('Name a folder for the cases with --out');
  const count = flags.count === undefined ? undefined : wholeNumberFlag('count', flags.count, 1, MOST_CASES);
  const edition = editionFlag(exercise, flags.edition);
  const extras = EXTRAS.filter((extra) => flags[extra]);
  const cases = await buildCases(exercise, { seed: flags.seed, count, extras, edition });
  writeCases(flags.out, cases);
  await standardStreams().write(`Wrote ${counted(cases.length, 'case')} to ${shown(flags.out)}\n`);
}
