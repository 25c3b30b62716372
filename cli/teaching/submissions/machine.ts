/** Tries this machine before a class is marked, so that no student gets 0 for a missing compiler or a broken sandbox. */
import { resolve } from 'node:path';
import { CommandError, isCommandError, shown } from '../../command';
import { inFreshFolder } from '../folders';
import { launchOf, PLACEHOLDER } from '../programs/command-line';
import { type Run, runProgram } from '../programs/run';
import { findProgram, type Sandbox, sandboxFor } from '../programs/sandbox';
import { unpack } from './archives';
import { toolsFor } from './building';
import type { Submission } from './roster';

/** A teacher's own script may start any of these, so a command's sandbox holds them all. */
const USUAL_TOOLS = ['javac', 'java', 'cc', 'c++', 'python3', 'node'];
const PROBE_SECONDS = 60;
const SANDBOX_ADVICE = 'Fix that, or give --no-sandbox to run the programs with all your rights';

/**
 * Throws unless the command can start or, without one, every compiler and interpreter that the submissions need.
 * If `confinement` is given, they must run in the sandbox, which is returned.
 */
export async function checkMachine(
  submissions: readonly Submission[],
  command: readonly string[],
  confinement?: { readonly secret: readonly string[] },
): Promise<Sandbox | undefined> {
  const builds = command.length === 0;
  const users = builds ? await firstUsers(submissions) : undefined;
  const program = command.slice(0, 1).filter((word) => !word.includes(PLACEHOLDER));
  const tools = users ? [...users.keys()] : launchOf(program, new Set()).command;
  const sandbox = confinement && (await openSandbox([...tools, ...(builds ? [] : USUAL_TOOLS)], confinement.secret));
  for (const tool of tools) {
    const inside = await probe(tool, sandbox);
    if (!inside.fault) continue;
    const outside = sandbox ? await probe(tool) : inside;
    if (!outside.fault)
      throw new CommandError(`No program for ${tool} can run in the sandbox: ${reasonOf(inside)}\n${SANDBOX_ADVICE}`);
    const student = users?.get(tool);
    if (student !== undefined) {
      const need = `The submission of ${shown(student)} needs ${tool}`;
      throw new CommandError(`${need}. ${reasonOf(outside)}\nInstall it, or take such submissions out`);
    }
    // A teacher's own script need not know --version, so only a failure to start counts against it.
    if (outside.fault.kind === 'not-started') throw new CommandError(outside.fault.sentence);
  }
  return sandbox;
}

/** Each tool that a submission needs, with the first student who needs it. */
async function firstUsers(submissions: readonly Submission[]): Promise<Map<string, string>> {
  const users = new Map<string, string>();
  for (const { student, items } of submissions) {
    try {
      const { files } = await unpack(items());
      for (const tool of toolsFor(files)) if (!users.has(tool)) users.set(tool, student);
    } catch (error) {
      // A submission that cannot be unpacked is reported when its turn comes.
      if (!isCommandError(error)) throw error;
    }
  }
  return users;
}

async function openSandbox(tools: readonly string[], secret: readonly string[]): Promise<Sandbox> {
  if (process.platform !== 'linux' || !findProgram('bwrap'))
    throw new CommandError(`--each needs a sandbox: bubblewrap, on Linux.\n${SANDBOX_ADVICE}`);
  // The installed gridgames is secret too, since it holds a right answer to each exercise, and the solver.
  const sandbox = sandboxFor(tools, [...secret, resolve(__dirname, '..')]);
  const run = await probe('true', sandbox);
  if (run.fault) throw new CommandError(`No program can run in the sandbox: ${reasonOf(run)}\n${SANDBOX_ADVICE}`);
  return sandbox;
}

function probe(tool: string, sandbox?: Sandbox): Promise<Run> {
  // Java 8 knows only the flag with one dash.
  const command = [tool, /(^|\/)javac?$/.test(tool) ? '-version' : '--version'];
  const program = { command, sandbox, timeoutSeconds: PROBE_SECONDS, signal: new AbortController().signal };
  return inFreshFolder([], (folder) => runProgram(program, folder));
}

function reasonOf({ stderr, fault }: Run): string {
  return shown(stderr.trim() || (fault?.sentence ?? ''));
}
