/** Test cases: built from a kind's drafts, written as folders, and read back. */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { seededRandom } from '../../shared/engine/random';
import { CommandError, explained, printablePath } from '../command';
import { Dialogue } from '../terminal/dialogue';
import type { Draft, Exercise, Extra } from './exercise';

export const INPUT = 'input.txt';
export const RULE = 'rule.txt';
export const EXPECTED = 'expected.txt';
/** `expected-scores.txt` is what `scores.txt` must hold afterwards. */
export const SAVED_PREFIX = 'expected-';
export const DEFAULT_SEED = '1';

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
}

export async function buildCases(exercise: Exercise, options: CaseOptions = {}): Promise<Case[]> {
  const drafts = chooseDrafts(exercise, options);
  const digits = String(drafts.length).length;
  const cases: Case[] = [];
  for (const [index, draft] of drafts.entries()) {
    const words = draft.name.toLowerCase().replace(/[^\p{L}\d]+/gu, '-');
    const name = `${exercise.name}-${String(index + 1).padStart(digits, '0')}-${words}`;
    cases.push({ name, files: await play(exercise, draft) });
  }
  return cases;
}

/** Fewer cases than rules are spread evenly over the rules. More go round them again on new boards. */
function chooseDrafts(exercise: Exercise, { seed = DEFAULT_SEED, count, extras = [] }: CaseOptions): Draft[] {
  const random = seededRandom(`cases:${seed}`);
  const chosen: Draft[] = [];
  const seen = new Set<string>();
  do {
    const all = exercise.draftCases(random).filter((draft) => !seen.has(JSON.stringify(draft)));
    for (const draft of all) seen.add(JSON.stringify(draft));
    if (all.length === 0) break;
    // The extras come last, so that asking for them leaves the numbers of the others alone.
    const round = [undefined, ...extras].flatMap((extra) => all.filter((draft) => draft.extra === extra));
    const wanted = Math.min(round.length, (count ?? round.length) - chosen.length);
    chosen.push(...round.filter((_, index) => (index * wanted) % round.length < wanted));
  } while (chosen.length < (count ?? 0));
  return chosen;
}

/** What is expected is what the real terminal game prints and saves. */
function play(exercise: Exercise, draft: Draft): Promise<Map<string, Buffer>> {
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
      .set(INPUT, input)
      .set(EXPECTED, Buffer.from(output))
      .set(RULE, Buffer.from(`${draft.rule}\n`));
  });
}

export async function inFreshFolder<Result>(
  files: Iterable<readonly [string, Buffer]>,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = explained(`write in ${printablePath(tmpdir())}`, () => mkdtempSync(join(tmpdir(), 'gridgames-')));
  try {
    writeFiles(folder, files);
    return await work(folder);
  } finally {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
    } catch {
      // A program that locked its folder costs some space among the temporary files, and not the whole run.
    }
  }
}

/** Refuses a folder that is in use: older cases in it would be run along with the new ones. */
export function writeCases(folder: string, cases: readonly Case[]): void {
  if (existsSync(folder) && subfoldersOf(folder).length > 0) {
    throw new CommandError(`${printablePath(folder)} holds folders already. Name a new or an empty one`);
  }
  for (const { name, files } of cases) writeFiles(join(folder, name), files);
}

/** The folder itself if it is a case, or else its subfolders that are. `skip` is told of one that has an input but no expected output. */
export function readCases(folder: string, skip: (name: string) => void): Case[] {
  if ([INPUT, EXPECTED].every((file) => existsSync(join(folder, file)))) {
    return [{ name: basename(resolve(folder)), files: readFiles(folder) }];
  }
  return subfoldersOf(folder).flatMap((name) => {
    if (!existsSync(join(folder, name, INPUT))) return [];
    const files = readFiles(join(folder, name));
    if (!files.has(EXPECTED)) skip(name);
    return files.has(EXPECTED) ? { name, files } : [];
  });
}

/** The second is the folder that macOS adds to an archive. */
export function isHidden(name: string): boolean {
  return name.startsWith('.') || name === '__MACOSX';
}

/** In the order in which people sort them, without the hidden ones. */
export function subfoldersOf(folder: string): string[] {
  return explained(`read ${printablePath(folder)}`, () => readdirSync(folder, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory() || (entry.isSymbolicLink() && existsSync(`${join(folder, entry.name)}/`)))
    .map(({ name }) => name)
    .filter((name) => !isHidden(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
}

function readFiles(folder: string): Map<string, Buffer> {
  return explained(`read ${printablePath(folder)}`, () => {
    const names = readdirSync(folder).filter((name) => statSync(join(folder, name)).isFile());
    return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
  });
}

function writeFiles(folder: string, files: Iterable<readonly [string, Buffer]>): void {
  explained(`write ${printablePath(folder)}`, () => {
    mkdirSync(folder, { recursive: true });
    for (const [name, bytes] of files) writeFileSync(join(folder, name), bytes);
  });
}
