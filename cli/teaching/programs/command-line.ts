/** Makes a command that was typed in one folder work in the fresh folder in which each run takes place. */
import { existsSync, readFileSync } from 'node:fs';
import { basename, delimiter, join, normalize, parse, resolve } from 'node:path';
import { listFolder, typeOf } from '../folders';
import type { Launch } from './run';

/** Stands for a submission's folder. */
export const PLACEHOLDER = '{}';

/** Splits a command's arguments into its own and the command line of the program that it is to run. */
export function splitAtDashes(args: readonly string[]): { own: string[]; command: string[] } {
  const dashes = args.includes('--') ? args.indexOf('--') : args.length;
  return { own: args.slice(0, dashes), command: args.slice(dashes + 1) };
}

/**
 * Gives each word that names a file or folder its full path, except the `reserved` words. As in a shell, a bare first
 * word is looked up on the PATH. `folder` replaces the placeholder.
 */
export function launchOf(words: readonly string[], reserved: ReadonlySet<string>, folder?: string): Launch {
  const command = words.map((word, index) => {
    if (folder && word.includes(PLACEHOLDER)) {
      return word.replace(/^\.\/(?=\{\})/, '').replaceAll(PLACEHOLDER, () => resolve(folder));
    }
    if (reserved.has(normalize(word))) return word;
    return (index === 0 ? basename(word) !== word : existsSync(word)) ? resolve(word) : word;
  });
  return { command, ownFiles: classFilesOf(command) };
}

/** The files and folders that a command's arguments name, apart from a submission's. */
export function pathsNamedBy([, ...args]: readonly string[], reserved: ReadonlySet<string>): string[] {
  return args.filter((word) => !word.includes(PLACEHOLDER) && !reserved.has(normalize(word)) && existsSync(word));
}

/** The course runs `java Main` among the compiled classes, so a program may look for them in its current folder. */
function classFilesOf([program = '', ...args]: readonly string[]): Map<string, Buffer> {
  if (parse(program).name !== 'java') return new Map();
  const flag = args.findIndex((word) => /^(-cp|-classpath|--class-path)$/.test(word));
  // A jar or a source file brings its own classes. Those in the current folder may be the teacher's solution.
  if (flag < 0 && args.some((word) => word === '-jar' || word.endsWith('.java'))) return new Map();
  const folders = (flag < 0 ? '.' : (args[flag + 1] ?? '')).split(delimiter);
  const paths = folders
    .filter((folder) => typeOf(folder) === 'folder')
    .flatMap((folder) => listFolder(folder).flatMap((entry) => (entry.isFile() ? join(folder, entry.name) : [])))
    .filter((path) => path.endsWith('.class'));
  return new Map(paths.map((path) => [basename(path), readFileSync(path)]));
}
