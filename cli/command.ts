/** What every command shares: the Command interface, the parsing of flags, and errors in plain words. */
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { printable } from '../shared/text/text';

/** A module in `commands/`, or a kind's `command.ts`. */
export interface Command {
  readonly help: string;
  run(args: string[]): Promise<void>;
}

/** A failure that the user can put right. It is printed as it stands, with no stack. */
export class CommandError extends Error {
  override readonly name = 'CommandError';

  constructor(
    message: string,
    readonly exitCode = 1,
  ) {
    super(message);
  }
}

/**
 * Compares the error's name, not its class, since each command is a bundle of its own with its own copy of the class.
 */
export function isCommandError(error: unknown): error is CommandError {
  return error instanceof Error && error.name === 'CommandError';
}

export function usageError(message: string): CommandError {
  return new CommandError(message, 2);
}

type Flags = NonNullable<ParseArgsConfig['options']>;
type Parsed<F extends Flags> = ReturnType<typeof parseArgs<{ options: F; allowPositionals: true }>>;

export function parseFlags<const F extends Flags>(args: string[], options: F, maxPositionals = 0): Parsed<F> {
  let parsed: Parsed<F>;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw usageError(printable(messageOf(error).split(/\.\s/)[0] ?? '', 200));
  }
  const extra = parsed.positionals[maxPositionals];
  if (extra !== undefined) throw usageError(`Unexpected argument '${printable(extra)}'`);
  return parsed;
}

export function wholeNumberFlag(flag: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw usageError(`--${flag} needs a whole number from ${min} to ${max}, not '${printable(text)}'`);
}

/** Finds the kind that an operand names, or throws a usage error that lists the choices. */
export function kindNamed<Kind extends { readonly name: string }>(
  kinds: readonly Kind[],
  name: string | undefined,
): Kind {
  const kind = kinds.find((candidate) => candidate.name === name);
  if (kind) return kind;
  const choices = kinds.map((candidate) => candidate.name).join(' or ');
  throw usageError(
    name === undefined ? `Name a kind: ${choices}` : `Unknown kind '${printable(name)}': use ${choices}`,
  );
}

/**
 * Reads a site's URL, dropping the index.html and #route of one copied from a browser. `label` names the flag in
 * errors.
 */
export function readUrl(label: string, text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw usageError(`${label} needs a URL that starts with http:// or https://, not '${printable(text)}'`);
  }
  const { origin, pathname } = new URL(text);
  return origin + pathname.replace(/\/index\.html$|\/+$/, '');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || codeOf(error) || error.name : String(error);
}

/** The cause of an error, or the error itself if it has none. */
export function underlying(error: unknown): unknown {
  return error instanceof Error ? (error.cause ?? error) : error;
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EEXIST: 'it exists already',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program has locked it',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
};

/** Why a file could not be read or written, in plain words. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? printable(messageOf(error), 200);
}

/** Runs a file operation, and turns its failure into "Cannot `action`" with the cause. */
export function explained<Result>(action: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new CommandError(`Cannot ${action}: ${causeOf(error)}`);
  }
}

/** Makes a name, a path or a message safe to print: control characters are spelled out, and only absurd lengths are cut. */
export function shown(text: string): string {
  return printable(text, 300);
}
