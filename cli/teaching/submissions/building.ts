/** Finds the program among a student's source files, and builds it. */
import { join, posix } from 'node:path';
import { decodeText } from '../../../shared/text/text';
import { CommandError, isCommandError, shown } from '../../command';
import { writeFiles } from '../folders';
import { groupBy } from '../lists';
import { type Launch, runProgram } from '../programs/run';
import type { UnpackedFile } from './archives';
import type { Language, Source } from './language';
import { isSource, LANGUAGES } from './languages';

const BUILD_SECONDS = 300;
/** Without a UTF-8 locale, Java cannot open a class that is named after a student with an accent. */
const ENV: Launch['env'] = process.platform === 'linux' ? { LC_ALL: 'C.UTF-8' } : {};
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'/g;
/** A larger file is taken to be data, and is not compiled. */
const MOST_SOURCE_BYTES = 2 ** 20;
/** Files beside the main source are copied into each run's folder. This limit leaves out a report as a PDF. */
const MOST_OWN_FILE_BYTES = 2 ** 18;
/** How people and their file managers name a copy that was set aside, such as `old/` or `Main - Copy.java`. */
const BACKUP = /(?<!\p{L})(old|backup|bak|copy)(?!\p{L})/iu;

export interface BuildOptions {
  /**
   * Make C and C++ fast. Students test without the optimiser, and it breaks programs with slips that were harmless
   * then, such as a missing `return`.
   */
  readonly optimise?: boolean;
  readonly signal: AbortSignal;
  readonly sandbox?: Launch['sandbox'];
}

/** Builds in an empty folder. A failure is a CommandError that holds the compiler's words. */
export async function buildProgram(
  files: ReadonlyMap<string, UnpackedFile>,
  folder: string,
  { optimise = false, signal, sandbox }: BuildOptions,
): Promise<Launch & { remarks: string[] }> {
  const candidates = programsIn(files);
  const [chosen] = candidates;
  if (!chosen) throw new CommandError(describeMissingProgram([...files.keys()]));

  const { language, main, sources } = chosen;
  // Hidden files are never unpacked, so this name is free.
  const output = join(folder, '.built');
  writeFiles(folder, new Map([...files].map(([path, { bytes }]) => [path, bytes])));
  writeFiles(folder, new Map(sources.map(({ path, forCompiler }) => [path, forCompiler])));
  writeFiles(output, []);
  async function compile(...command: string[]): Promise<void> {
    const { fault, stdout, stderr } = await runProgram(
      { command, env: ENV, timeoutSeconds: BUILD_SECONDS, signal, sandbox },
      folder,
    );
    if (fault?.kind === 'not-started') throw new CommandError(fault.sentence);
    if (fault?.kind === 'over-a-limit') throw new CommandError(`The build was ended. ${fault.sentence}`);
    if (fault)
      throw new CommandError(`The build with ${command[0]} failed.\n${(stderr + stdout).trimEnd() || fault.sentence}`);
  }
  const home = posix.dirname(main.path);
  const distance = ({ path }: Source): number =>
    path === main.path ? 0 : posix.relative(home, path).split('/').length;
  // Within one folder, a copy has a longer name than its original.
  const nearestFirst = sources.toSorted((a, b) => distance(a) - distance(b) || a.path.length - b.path.length);
  const remarks = candidates.length > 1 ? [`Several files could start the program, and ${main.path} was run.`] : [];
  const build = { main, sources: nearestFirst, folder, output, optimise, compile };
  // An abandoned draft that no longer compiles must not fail a program that does not use it.
  const launch = await language.build(build).catch((error: unknown) => {
    const used = usedBy(main, nearestFirst);
    if (!isCommandError(error) || used.length === sources.length) throw error;
    remarks.push(`The sources do not all build together, so only those that ${main.path} uses were built.`);
    return language.build({ ...build, sources: used }).catch(() => Promise.reject(error));
  });
  const beside = [...files]
    .filter(([path, { bytes }]) => posix.dirname(path) === home && bytes.length <= MOST_OWN_FILE_BYTES)
    .map(([path, { bytes }]) => [posix.basename(path), bytes] as const);
  return { ...launch, env: ENV, ownFiles: new Map([...beside, ...(launch.ownFiles ?? [])]), remarks };
}

/** The programs that `buildProgram` would need on the machine for these files. */
export function toolsFor(files: ReadonlyMap<string, UnpackedFile>): string[] {
  const [chosen] = programsIn(files);
  return chosen?.language.tools(chosen.sources) ?? [];
}

/** Each file in which the program could start, with the likeliest first. */
function programsIn(
  files: ReadonlyMap<string, UnpackedFile>,
): { language: Language; main: Source; sources: Source[] }[] {
  const all = [...files].flatMap(([path, { bytes }]) =>
    isSource(path) && bytes.length <= MOST_SOURCE_BYTES ? sourceOf(path, bytes) : [],
  );
  return LANGUAGES.flatMap((language) => {
    const sources = all.filter(({ path }) => language.files.test(path));
    const mains = sources.filter((source) => language.startsProgram(source, sources)).sort(likelierMain);
    return mains.map((main) => ({ language, main, sources }));
  });
}

function sourceOf(path: string, bytes: Buffer): Source {
  const { text } = decodeText(bytes);
  const declaresEncoding = /^(.*\r?\n)?#.*coding[:=]/.test(text);
  return {
    // Windows does not mind GAME.CPP, but a compiler tells the language by an extension in small letters.
    path: path.replace(/\.\w+$/, (extension) => extension.toLowerCase()),
    text,
    code: text.replace(COMMENT_OR_STRING, ' '),
    forCompiler: declaresEncoding ? bytes : text,
  };
}

/** Orders files that could each start the program. Each test counts only where those before it tie. */
function likelierMain(a: Source, b: Source): number {
  const isBackup = ({ path }: Source): number => Number(BACKUP.test(path));
  const isNamedMain = ({ path }: Source): number => Number(/(^|\/)_*main_*\.\w+$/i.test(path));
  const depthOf = ({ path }: Source): number => path.split('/').length;
  const isInSrc = ({ path }: Source): number => Number(/(^|\/)src\//i.test(path));
  return (
    isBackup(a) - isBackup(b) ||
    isNamedMain(b) - isNamedMain(a) ||
    depthOf(a) - depthOf(b) ||
    isInSrc(b) - isInSrc(a) ||
    b.text.length - a.text.length
  );
}

/** `main`, the files whose names it mentions, as a class or as a header, and so on. Of namesakes, the first counts. */
function usedBy(main: Source, sources: readonly Source[]): Source[] {
  const originals = groupBy(sources, ({ path }) => posix.basename(path)).map(([first]) => first);
  const used = new Set([main]);
  // The loop also visits the files that it adds.
  for (const { text } of used) {
    const words = new Set(text.match(/[\p{ID_Continue}$]+/gu));
    for (const source of originals) if (words.has(posix.parse(source.path).name)) used.add(source);
  }
  return sources.filter((source) => used.has(source));
}

function describeMissingProgram(paths: readonly string[]): string {
  const archive = paths.find((path) => /\.(rar|7z|tar|tgz|gz|xz|bz2)$/i.test(path));
  if (archive) return `Cannot unpack ${shown(archive)}: only zips are read`;
  if (paths.some(isSource)) return 'No source file has a main function';
  const found = paths.length === 0 ? 'no files' : `only ${shown(paths.join(', '))}`;
  return `There is no Java, C, C++ or Python source. The submission has ${found}`;
}
