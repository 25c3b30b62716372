/** The languages that are built, and how a program in C, C++ or Python is recognised, compiled and started. */
import { join, posix } from 'node:path';
import { writeFiles } from '../folders';
import { groupBy } from '../lists';
import { JAVA } from './java';
import type { Language, Source } from './language';

/** Makes C print each line at once, as it does at a terminal, so that a crash does not lose the lines before it. */
const LINE_BUFFERING = `#include <stdio.h>
__attribute__((constructor)) static void buffer_lines(void) { setvbuf(stdout, NULL, _IOLBF, BUFSIZ); }
`;

const C_AND_CPP: Language = {
  files: /\.(c|cc|cpp|cxx|h|hpp)$/,
  startsProgram: ({ code }) => /(?<![\w.>:])main\s*\(/.test(code),
  tools: (sources) => [sources.some(({ path }) => /\.(cc|cpp|cxx)$/.test(path)) ? 'c++' : 'cc'],
  async build({ main, sources, output, optimise, compile }) {
    const included = new Set(
      sources.flatMap(({ text }) => text.match(/(?<=#include ?"(?:[^"\n]{0,200}\/)?)[^"/\n]+(?=")/g) ?? []),
    );
    const isUnit = (source: Source): boolean =>
      source === main ||
      !(
        /\.h(pp)?$/.test(source.path) ||
        included.has(posix.basename(source.path)) ||
        this.startsProgram(source, sources)
      );
    const units = groupBy(sources.filter(isUnit), ({ path }) => posix.basename(path)).map(([{ path }]) => `./${path}`);
    const includes = new Set(sources.map(({ path }) => `-I./${posix.dirname(path)}`));
    const compiler = units.every((path) => path.endsWith('.c')) ? 'cc' : 'c++';
    const [program, buffering] = [join(output, 'program'), join(output, 'buffering.c')];
    writeFiles(output, [['buffering.c', LINE_BUFFERING]]);
    // Older compilers let several C files define one global variable, as a header without `extern` makes them do.
    const flags = [optimise ? '-O2' : '-O0', '-fcommon', '-w'];
    await compile(compiler, ...flags, ...includes, '-o', program, ...units, buffering, '-lm');
    return { command: [program] };
  },
};

const TEST_OR_SETUP = /(^|\/)(__init__|setup|tests?|test_\w*|\w*_test)\.py$/;

const PYTHON: Language = {
  files: /\.py$/,
  startsProgram({ path }, all) {
    const { name } = posix.parse(path);
    const imports = all.flatMap((other) =>
      other.path === path || TEST_OR_SETUP.test(other.path)
        ? []
        : (other.text.match(/^[ \t]*(from|import) .*/gm) ?? []),
    );
    const isImported = imports.some((line) => line.split(/[\s,.]+/).includes(name));
    return /^_*main_*$/i.test(name) || !(isImported || TEST_OR_SETUP.test(path));
  },
  tools: () => ['python3'],
  async build({ main, folder, compile }) {
    await compile('python3', '-I', '-m', 'py_compile', `./${main.path}`);
    return { command: ['python3', join(folder, main.path)] };
  },
};

/** The first language with a program wins, so a helper script in Python does not hide a program in Java. */
export const LANGUAGES = [JAVA, C_AND_CPP, PYTHON];

export function isSource(path: string): boolean {
  return LANGUAGES.some(({ files }) => files.test(path.toLowerCase()));
}
