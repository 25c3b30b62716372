/** Turns what was named on the command line into programs that are ready to run, for `check` and `arena`. */
import { chmodSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isCommandError, shown, usageError } from '../../command';
import { inFreshFolder, listFolder, typeOf, writeFiles } from '../folders';
import { launchOf, PLACEHOLDER, pathsNamedBy } from '../programs/command-line';
import type { Launch } from '../programs/run';
import { type Sandbox, widened } from '../programs/sandbox';
import { isZip, unpack } from './archives';
import { type BuildOptions, buildProgram } from './building';
import { checkMachine } from './machine';
import { readClass, readSubmission, type Submission } from './roster';

/** The three ways of naming programs: a command, one submission's path, or a class's path with or without a command. */
export interface Request {
  readonly command: readonly string[];
  readonly path?: string;
  readonly each?: string;
  /** A class's programs run in a sandbox, unless this is set. */
  readonly noSandbox?: boolean;
  /** The teacher's files and folders that the sandbox must hide, such as the cases. */
  readonly secret?: readonly string[];
}

/** A program, or why a submission could not be unpacked or built. */
export type Prepared = (Launch & { readonly remarks?: readonly string[] }) | { readonly error: string };

interface Options extends BuildOptions {
  /** As for `launchOf`. */
  readonly reserved: ReadonlySet<string>;
}

export interface Entrant extends Pick<Submission, 'participant'> {
  readonly name: string;
  /** Prepares the program, does the work with it and clears up. */
  use<Result>(options: Options, work: (prepared: Prepared) => Promise<Result>): Promise<Result>;
}

/** Empty if the request names no program. */
export async function findEntrants(request: Request, warn: (line: string) => void): Promise<Entrant[]> {
  const { command, path, each, noSandbox, secret = [] } = request;
  if (path !== undefined && (each !== undefined || command.length > 0)) {
    throw usageError(`Unexpected argument '${shown(path)}'`);
  }
  if (each !== undefined) {
    if (command.length > 0 && !command.some((word) => word.includes(PLACEHOLDER))) {
      throw usageError(`With --each, put ${PLACEHOLDER} in the command where a submission's folder belongs`);
    }
    const submissions = await readClass(each, command.length === 0, warn);
    const sandbox = await checkMachine(submissions, command, noSandbox ? undefined : { secret: [each, ...secret] });
    return submissions.map((submission) => entrantOf(submission, command, sandbox));
  }
  if (path !== undefined) {
    if (!typeOf(path)) throw usageError(`There is no file or folder ${shown(path)}. A command goes after --`);
    return [entrantOf(readSubmission(path), command)];
  }
  if (command.length === 0) return [];
  const name = basename(command.findLast((word) => typeOf(word) === 'file') ?? command.at(-1) ?? '');
  return [{ name, use: ({ reserved }, work) => work(launchOf(command, reserved)) }];
}

function entrantOf(submission: Submission, command: readonly string[], sandbox?: Sandbox): Entrant {
  const { student, participant, folder, items } = submission;
  async function prepare(workspace: string, { reserved, ...options }: Options): Promise<Prepared> {
    const commandIn = (own: string): Launch => ({
      ...launchOf(command, reserved, own),
      // A path in the command, such as the teacher's own script or a library, is meant to be read.
      sandbox: sandbox && widened(sandbox, own, ...pathsNamedBy(command, reserved)),
    });
    // A folder that the teacher has prepared for a command may rely on its links and its place, so it is not copied.
    if (command.length > 0 && folder && isUnpacked(folder, command)) return commandIn(folder);
    const { files, clashes } = await unpack(items());
    const remarks = clashes.slice(0, 1).map((path) => `There are two versions of ${path}, and the first was used.`);
    if (command.length === 0) {
      const built = await buildProgram(files, workspace, { ...options, sandbox });
      return { ...built, sandbox: sandbox && widened(sandbox, workspace), remarks: [...remarks, ...built.remarks] };
    }
    writeFiles(
      workspace,
      [...files].map(([path, { bytes }]) => [path, bytes]),
    );
    for (const [path, { executable }] of files) if (executable) chmodSync(join(workspace, path), 0o755);
    return { ...commandIn(workspace), remarks };
  }
  const refused = (error: unknown): Prepared => {
    if (isCommandError(error)) return { error: error.message };
    throw error;
  };
  return {
    name: student,
    participant,
    use: (options, work) =>
      inFreshFolder([], async (workspace) => work(await prepare(workspace, options).catch(refused))),
  };
}

/** Whether the folder holds no zip, or already holds a file that the command names. */
function isUnpacked(folder: string, command: readonly string[]): boolean {
  const isThere = (word: string): boolean =>
    word.startsWith(`${PLACEHOLDER}/`) && existsSync(join(folder, word.slice(PLACEHOLDER.length)));
  return command.some(isThere) || !listFolder(folder).some(({ name }) => isZip(name));
}
