/**
 * Confines other people's programs with bubblewrap. A program gets no network, sees no other process, and writes only
 * in the folder in which it runs. It reads the system, the languages' installations and its own files.
 */
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, relative, resolve } from 'node:path';
import { typeOf } from '../folders';

export interface Sandbox {
  readonly readable: readonly string[];
  /** Paths that are hidden even inside a readable folder, such as a container's /usr/src/app inside /usr. */
  readonly secret: readonly string[];
  /** Links to programs, such as ~/bin/python3. They stay links, since a program finds its files by its real path. */
  readonly links: readonly string[];
}

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
/** What languages need from /etc. The rest holds passwords and keys, which are readable if the teacher is root. */
const SETTINGS = /^(alternatives|ld\.so|java|python|perl|php|mono|crypto-policies|localtime|passwd$|group$)/;
/** The teacher's other variables may hold a key or the seed. */
const VARIABLES = /^(PATH|HOME|LANG|LC_\w+|JAVA_HOME|LD_LIBRARY_PATH|\w+ENV_(ROOT|VERSION))$/;
const MOST_PROCESSES = 4096;

/** A sandbox in which these programs can run, wherever they are installed. */
export function sandboxFor(programs: readonly string[], secret: readonly string[]): Sandbox {
  const files = [...programs, 'prlimit'].flatMap((program) => followLinks(findProgram(program)));
  const settings = readdirSync('/etc').flatMap((name) => (SETTINGS.test(name) ? join('/etc', name) : []));
  const installations = files.flatMap((file) => installationOf(file) ?? []);
  const folders = [...SYSTEM, ...settings, ...installations.filter((path) => !SYSTEM.some((top) => holds(top, path)))];
  const loose = files.filter((file) => !folders.some((folder) => holds(folder, file)));
  return {
    readable: [...folders, ...loose.filter((file) => !isLink(file))].filter(existsSync),
    secret: [homedir(), '.', ...secret],
    links: [...new Set(loose.filter(isLink))],
  };
}

export function widened(sandbox: Sandbox, ...paths: string[]): Sandbox {
  return { ...sandbox, readable: [...sandbox.readable, ...paths.map((path) => resolve(path))] };
}

/** The command line and the environment that run `command` in the sandbox, with `folder` as the one place to write. */
export function confine(
  { readable, secret, links }: Sandbox,
  command: readonly string[],
  folder: string,
  mostFileBytes: number,
): { command: string[]; env: NodeJS.ProcessEnv } {
  // Secret paths are looked up for each run, since the feedback folder is made only after the sandbox has been tried.
  const hidden = secret.filter(existsSync).map((path) => realpathSync(path));
  const masked = readable.flatMap((path) => {
    const real = realpathSync(path);
    return hidden.filter((one) => holds(real, one)).map((one) => join(path, relative(real, one)));
  });
  const mounts = [
    ...[...new Set(readable)].map((path) => ['--ro-bind', path, path]),
    ...masked.map((path) => (typeOf(path) === 'folder' ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path])),
    ...links.map((path) => ['--symlink', followLinks(path)[1] ?? path, path]),
    ['--bind', folder, folder],
    // A folder is mounted before what lies in it.
  ].sort((a, b) => String(a.at(-1)).length - String(b.at(-1)).length);
  const readOnly = ['/', '/dev', '/proc', ...masked.filter((path) => typeOf(path) === 'folder')];
  return {
    command: [
      ...['bwrap', '--unshare-all', '--die-with-parent', '--cap-drop', 'ALL', '--proc', '/proc', '--dev', '/dev'],
      // Python's multiprocessing keeps its locks in /dev/shm.
      ...['--bind', folder, '/dev/shm', ...mounts.flat(), ...readOnly.flatMap((path) => ['--remount-ro', path])],
      ...['--chdir', folder, 'prlimit', '--core=0', `--fsize=${mostFileBytes}`, `--nproc=${MOST_PROCESSES}`, '--'],
      ...command,
    ],
    env: {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => VARIABLES.test(name))),
      TMPDIR: folder,
    },
  };
}

/** The file that a shell would run for this word. */
export function findProgram(word: string): string | undefined {
  const folders = basename(word) === word ? (process.env.PATH ?? '').split(delimiter) : ['.'];
  return folders.map((folder) => resolve(folder, word)).find((path) => typeOf(path) === 'file');
}

/** The path, and each path that its links lead through. */
function followLinks(path: string | undefined): string[] {
  if (path === undefined) return [];
  return [path, ...followLinks(isLink(path) ? resolve(realpathSync(dirname(path)), readlinkSync(path)) : undefined)];
}

/**
 * The folder of a language, such as a JDK or ~/.pyenv, in whose `bin` or `shims` the program lies. The teacher's home,
 * ~/.local and the current folder may look like one, but hold more.
 */
function installationOf(program: string): string | undefined {
  const folder = dirname(dirname(program));
  const isPersonal = [join(homedir(), '.local'), process.cwd()].some((path) => holds(folder, path));
  const hasLibrary = ['lib', 'shims'].some((name) => typeOf(join(folder, name)) === 'folder');
  return !isPersonal && hasLibrary && ['bin', 'shims'].includes(basename(dirname(program))) ? folder : undefined;
}

function isLink(path: string): boolean {
  return lstatSync(path).isSymbolicLink();
}

function holds(folder: string, path: string): boolean {
  return relative(folder, path).split('/')[0] !== '..';
}
