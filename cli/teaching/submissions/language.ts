/** What a language supplies so that submissions in it can be built. */
import type { Launch } from '../programs/run';

export interface Source {
  readonly path: string;
  /** The text without its comments and strings. */
  readonly code: string;
  readonly text: string;
  /** In UTF-8, since compilers refuse a comment in a Windows code page, unless the file declares its encoding. */
  readonly forCompiler: Buffer | string;
}

export interface Build {
  /** The file in which the program starts. */
  readonly main: Source;
  /** The language's files, with those nearest to `main` first. */
  readonly sources: readonly Source[];
  /** The folder that holds the sources, in which a compiler runs. */
  readonly folder: string;
  /** An empty folder for what the compiler makes. */
  readonly output: string;
  readonly optimise: boolean;
  compile(...command: string[]): Promise<void>;
}

export interface Language {
  readonly files: RegExp;
  startsProgram(source: Source, all: readonly Source[]): boolean;
  /** The programs that these sources need on the machine. */
  tools(sources: readonly Source[]): string[];
  build(build: Build): Promise<Launch>;
}
