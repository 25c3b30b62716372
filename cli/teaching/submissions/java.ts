/** How a program in Java is recognised, compiled and started. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { writeFiles } from '../folders';
import type { Language, Source } from './language';

/** A source file, with what it declares. */
interface JavaFile extends Source {
  /** The package and a dot, or nothing. */
  readonly prefix: string;
  /** The name that the file must have, without `.java`: that of its public class, if it has one. */
  readonly name: string;
  /** The full names of its top-level classes. */
  readonly classes: readonly string[];
}

const DECLARATION = /\b(public\s+(?:[\w-]+\s+){0,3}?)?(?:class|interface|enum|record)\s+([\p{ID_Continue}$]+)/gu;
/** Inline concatenation saves a good part of Java's start-up time, which is paid for every case. */
const COMPILER_FLAGS = ['-encoding', 'UTF-8', '-nowarn', '-proc:none', '-XDstringConcat=inline'];
/** Left alone, Java lets garbage grow past the limit on memory, and keeps temporary files outside its folder. */
const RUN_FLAGS = ['-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xmx768m', '-Djava.io.tmpdir=.'];

export const JAVA: Language = {
  files: /\.java$/,
  startsProgram: ({ code }) => /\bvoid\s+main\s*\(/.test(code),
  tools: () => ['javac', 'java'],
  async build({ main, sources, folder, output, compile }) {
    // Unit tests need a library.
    const wanted = sources.filter(
      ({ path, code }) => !/\bimport (static )?(org\.)?junit\b/.test(code) && !path.endsWith('module-info.java'),
    );
    const files = withoutCopies(wanted.map(parseFile)).map((file) => [pathFor(file), file.forCompiler] as const);
    writeFiles(folder, files);
    await compile('javac', ...COMPILER_FLAGS, '-d', output, ...files.map(([path]) => `./${path}`));
    const classes = readdirSync(output, { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('.class'),
    );
    const ownFiles = new Map(classes.map((path) => [path, readFileSync(join(output, path))]));
    const mainClass = mainClassOf(parseFile(main), ownFiles);
    return { command: ['java', ...RUN_FLAGS, '-cp', output, mainClass], ownFiles };
  },
};

function parseFile(source: Source): JavaFile {
  let depth = 0;
  const topLevel = source.code
    .split(/([{}])/)
    .filter((piece) => {
      depth += Number(piece === '{') - Number(piece === '}');
      return depth === 0;
    })
    .join(' ');
  const packageName = /\bpackage\s+([^\s;]+)/.exec(topLevel)?.[1];
  const prefix = packageName ? `${packageName}.` : '';
  const declarations = [...topLevel.matchAll(DECLARATION)];
  const name = declarations.find(([, isPublic]) => isPublic)?.[2] ?? posix.parse(source.path).name;
  return { ...source, prefix, name, classes: declarations.map(([, , declared]) => prefix + declared) };
}

/** A backup of a source would define its classes twice, so only the first file with each name or class is kept. */
function withoutCopies(files: readonly JavaFile[]): JavaFile[] {
  const seen = new Set<string>();
  return files.filter(({ prefix, name, classes }) => {
    const keys = [`${prefix}${name}.java`, ...classes];
    if (keys.some((key) => seen.has(key))) return false;
    for (const key of keys) seen.add(key);
    return true;
  });
}

/**
 * javac wants a file to be named after its public class. A download renames it to `Main (1).java`, and a zip from
 * Windows garbles its accents, so such a file is compiled as `Main (1)/Main.java`.
 */
function pathFor({ path, name }: JavaFile): string {
  const { dir, name: given } = posix.parse(path);
  return given === name ? path : posix.join(dir, given, `${name}.java`);
}

/** A class file holds the names of its methods and of its source file, each after its length in two bytes. */
function mainClassOf({ prefix, name }: JavaFile, classFiles: ReadonlyMap<string, Buffer>): string {
  const holds = (bytes: Buffer, text: string): boolean =>
    bytes.includes(Buffer.concat([Buffer.from([0, Buffer.byteLength(text)]), Buffer.from(text)]));
  const candidates = [...classFiles]
    .filter(([, bytes]) => holds(bytes, 'main') && holds(bytes, `${name}.java`))
    .map(([file]) => file.replace(/\.class$/, '').replace(/[/\\]/g, '.'))
    .filter((candidate) => candidate.replace(/[^.]*$/, '') === prefix);
  return candidates.includes(prefix + name) ? prefix + name : (candidates[0] ?? prefix + name);
}
