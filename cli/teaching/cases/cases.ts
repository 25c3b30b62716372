/** Test cases: built from a kind's drafts, written as folders, and read back. */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { seededRandom } from '../../../shared/engine/random';
import { CommandError, explained, shown } from '../../command';
import { Dialogue } from '../../terminal/dialogue';
import { inFreshFolder, listFolder, typeOf, writeFiles } from '../folders';
import { ASPECTS, type Aspect, type Draft, type Edition, type Exercise, type Extra } from './exercise';

export const INPUT = 'input.txt';
export const RULE = 'rule.txt';
export const EXPECTED = 'expected.txt';
/** `expected-scores.txt` is what `scores.txt` must hold after the game. */
export const SAVED_PREFIX = 'expected-';
export const DEFAULT_SEED = '1';
/** The topic of a case whose name fits no other, such as one that a teacher wrote. */
export const OTHER_TOPIC = 'other';

/** A folder's name and its files. */
export interface Case {
  readonly name: string;
  readonly files: ReadonlyMap<string, Buffer>;
}

export interface CaseOptions {
  readonly seed?: string;
  /** By default, one case for each rule. */
  readonly count?: number;
  readonly extras?: readonly Extra[];
  readonly edition?: Edition;
}

export async function buildCases(exercise: Exercise, options: CaseOptions = {}): Promise<Case[]> {
  const drafts = chooseDrafts(exercise, options);
  const digits = String(drafts.length).length;
  const cases: Case[] = [];
  for (const [index, draft] of drafts.entries()) {
    const name = `${exercise.name}-${String(index + 1).padStart(digits, '0')}-${hyphenated(draft.name)}`;
    cases.push({ name, files: await play(exercise, draft, options.edition) });
  }
  return cases;
}

export function hyphenated(words: string): string {
  return words.toLowerCase().replace(/[^\p{L}\d]+/gu, '-');
}

/** A case's topic, its part of the mark, and the aspects on which it is judged. */
export function topicOf(
  exercise: Exercise,
  caseName: string,
): { topic: string; part: string; aspects: readonly Aspect[] } {
  const [, words = ''] = /^\w+-\d+-(.+)/.exec(caseName) ?? [];
  for (const { name, cases } of exercise.topics) {
    const [, aspects, part = name] = cases.find(([pattern]) => pattern.test(words)) ?? [];
    if (aspects) return { topic: name, part, aspects };
  }
  return { topic: OTHER_TOPIC, part: OTHER_TOPIC, aspects: ASPECTS };
}

/** A count below the number of rules picks rules at even intervals. A higher count repeats the rules on new boards. */
function chooseDrafts(exercise: Exercise, { seed = DEFAULT_SEED, count, extras = [], edition }: CaseOptions): Draft[] {
  const random = seededRandom(`cases:${seed}`);
  const chosen: Draft[] = [];
  const seen = new Set<string>();
  do {
    const all = exercise
      .draftCases(random)
      .filter((draft) => !seen.has(JSON.stringify(draft)) && !edition?.leavesOut?.test(hyphenated(draft.name)));
    for (const draft of all) seen.add(JSON.stringify(draft));
    if (all.length === 0) break;
    // The extras come last, so that asking for them leaves the numbers of the other cases alone.
    const round = [undefined, ...extras].flatMap((extra) => all.filter((draft) => draft.extra === extra));
    const wanted = Math.min(round.length, (count ?? round.length) - chosen.length);
    chosen.push(...round.filter((_, index) => (index * wanted) % round.length < wanted));
  } while (chosen.length < (count ?? 0));
  return chosen;
}

/** Plays the draft in the real terminal game. What that prints and saves is what the case expects. */
function play(exercise: Exercise, draft: Draft, edition?: Edition): Promise<Map<string, Buffer>> {
  const input = Buffer.from(`${draft.input.join('\n')}\n`);
  const given = new Map(Object.entries(draft.files ?? {}).map(([name, text]) => [name, Buffer.from(text)]));
  return inFreshFolder(given, async (folder) => {
    let output = '';
    const write = async (text: string): Promise<void> => {
      output += text;
    };
    const streams = { input: Readable.from([input]), typed: false, coloured: false, write, warn: (): void => {} };
    await Dialogue.run(streams, (dialogue) => exercise.play(dialogue, folder));
    const files = new Map<string, Buffer>(given);
    for (const [name, bytes] of readFiles(folder)) {
      if (!given.get(name)?.equals(bytes)) files.set(SAVED_PREFIX + name, bytes);
    }
    return files
      .set(edition?.files?.input ?? INPUT, input)
      .set(EXPECTED, Buffer.from(edition?.reword?.(output) ?? output))
      .set(RULE, Buffer.from(`${draft.rule}\n`));
  });
}

/** Refuses a folder that is in use, because older cases in it would be run along with the new ones. */
export function writeCases(folder: string, cases: readonly Case[]): void {
  const advice = 'Name a new or an empty folder';
  if (typeOf(folder) === 'file') throw new CommandError(`${shown(folder)} is a file. ${advice}`);
  if (typeOf(folder) && listFolder(folder).some(({ name }) => typeOf(join(folder, name)) === 'folder')) {
    throw new CommandError(`${shown(folder)} holds folders already. ${advice}`);
  }
  for (const { name, files } of cases) writeFiles(join(folder, name), files);
}

/**
 * Reads the folder as one case if it is one, and otherwise its subfolders. `leaveOut` is called for each subfolder that
 * looks like a case but cannot be used.
 */
export function readCases(
  folder: string,
  edition: Edition | undefined,
  leaveOut: (name: string, reason: string) => void,
): Case[] {
  if (typeOf(folder) === 'file') throw new CommandError(`${shown(folder)} is a file, not a folder of cases`);
  const fileIn = (path: string, names: readonly string[]): string | undefined =>
    names.find((name) => typeOf(join(path, name)) === 'file');
  const inputs = [INPUT, edition?.files?.input ?? INPUT];
  // One folder can serve two editions, with `expected-2022.txt` beside `expected.txt`.
  const outputs = edition ? [`expected-${edition.name}.txt`, EXPECTED] : [EXPECTED];

  const readCase = (path: string, name: string): Case[] => {
    const [input, output] = [fileIn(path, inputs), fileIn(path, outputs)];
    if (input && !output) leaveOut(name, `has no ${EXPECTED}`);
    if (output && !input) leaveOut(name, `has no ${INPUT}`);
    if (!input || !output) return [];
    if (edition?.leavesOut?.test(name)) {
      leaveOut(name, `is not part of the ${edition.name} edition`);
      return [];
    }
    const files = readFiles(path, (file) => leaveOut(`${name}/${file}`, 'is a broken link'));
    files.set(EXPECTED, files.get(output) ?? Buffer.alloc(0));
    return [{ name, files: new Map([...files].filter(([file]) => !/^expected-\d{4}\.txt$/.test(file))) }];
  };
  if (fileIn(folder, inputs) && fileIn(folder, outputs)) return readCase(folder, basename(resolve(folder)));
  return listFolder(folder).flatMap(({ name }) => {
    if (!typeOf(join(folder, name))) leaveOut(name, 'is a broken link');
    return readCase(join(folder, name), name);
  });
}

function readFiles(folder: string, onBrokenLink?: (name: string) => void): Map<string, Buffer> {
  return explained(`read ${shown(folder)}`, () => {
    const files = new Map<string, Buffer>();
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const type = typeOf(join(folder, entry.name));
      if (type === 'file') files.set(entry.name, readFileSync(join(folder, entry.name)));
      else if (!type && entry.isSymbolicLink()) onBrokenLink?.(entry.name);
    }
    return files;
  });
}
