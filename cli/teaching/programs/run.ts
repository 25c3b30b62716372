/** Runs someone's program once, within limits on its time, output, files and memory, and ends what it started. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once, setMaxListeners } from 'node:events';
import { accessSync, closeSync, constants as fileModes } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { counted, decodeText } from '../../../shared/text/text';
import { CommandError, causeOf, codeOf, shown } from '../../command';
import { sizeOfFolder } from '../folders';
import { fileInput, typedInput } from './input';
import { memoryOf } from './processes';
import { confine, findProgram, type Sandbox } from './sandbox';

/** How to start a program. */
export interface Launch {
  readonly command: readonly string[];
  /** The program's own files, for the caller to put in the folder in which it runs. */
  readonly ownFiles?: ReadonlyMap<string, Buffer>;
  readonly env?: Readonly<Record<string, string>>;
  readonly sandbox?: Sandbox;
}

export interface Program extends Launch {
  readonly timeoutSeconds: number;
  /** Aborting it ends the program at once. */
  readonly signal: AbortSignal;
}

export interface RunOptions {
  readonly input?: Buffer;
  /** Hand over the input a line at a time, as a terminal does. */
  readonly typed?: boolean;
  /** The size of a correct output, which raises the output limit for a large case. */
  readonly expectedBytes?: number;
}

export interface Run {
  readonly stdout: string;
  readonly stderr: string;
  /** How many lines of typed input the program had read when it ended. */
  readonly linesRead?: number;
  readonly fault?: Fault;
}

/** Why a program did not end well. `crashed` covers a signal and an exit code other than 0. */
export interface Fault {
  readonly kind: 'not-started' | 'crashed' | 'timed-out' | 'over-a-limit' | 'interrupted';
  readonly sentence: string;
}

const MEGABYTE = 2 ** 20;
const FLOOD_KEPT_BYTES = 16_384;
const MOST_FILE_MEGABYTES = 64;
const MOST_MEMORY_MEGABYTES = 1024;
/** How often the files and the memory are measured. */
const POLL_MS = 50;
/** How long the children of a program that has ended get to finish its output. */
const GRACE_MS = 250;

export async function runProgram(program: Program, folder: string, options: RunOptions = {}): Promise<Run> {
  const { input = Buffer.alloc(0), typed = false, expectedBytes = 0 } = options;
  const mostBytes = sizeOfFolder(folder) + MOST_FILE_MEGABYTES * MEGABYTE;
  const stdin = await (typed ? typedInput : fileInput)(`${folder}.input`, input);
  let child: ChildProcess;
  try {
    child = await start(program, folder, stdin.descriptor, mostBytes);
  } catch (error) {
    await stdin.supply(0, () => true);
    const cause = codeOf(error) === 'ENOENT' ? 'there is no such program' : causeOf(error);
    const sentence = `Cannot start ${shown(program.command[0] ?? '')}: ${cause}`;
    return { stdout: '', stderr: '', fault: { kind: 'not-started', sentence } };
  } finally {
    closeSync(stdin.descriptor);
  }

  const pid = Number(child.pid);
  let fault: Fault | undefined;
  const stop = (kind: Fault['kind'], sentence: string): void => {
    fault ??= { kind, sentence };
    killGroup(child);
  };
  const overLimit = (deed: string): void => stop('over-a-limit', `The program ${deed}, so it was ended.`);
  const measure = (): void => {
    if (sizeOfFolder(folder, mostBytes) >= mostBytes) overLimit(`wrote over ${MOST_FILE_MEGABYTES} MB of files`);
    if (memoryOf(pid) > MOST_MEMORY_MEGABYTES * MEGABYTE) overLimit(`took over ${MOST_MEMORY_MEGABYTES} MB of memory`);
  };
  const megabytes = Math.ceil((4 * expectedBytes + 1) / MEGABYTE);
  let room = megabytes * MEGABYTE;
  const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream?.on('data', (chunk: Buffer) => {
      room -= chunk.length;
      if (room >= 0) chunks.push(chunk);
      else if (!fault) overLimit(`printed over ${megabytes} MB`);
    });
    return chunks;
  });
  const late = `The program was still running after ${counted(program.timeoutSeconds, 'second')}, so it was ended.`;
  const timer = setTimeout(() => stop('timed-out', late), program.timeoutSeconds * 1000);
  const interrupt = (): void => stop('interrupted', 'The run was interrupted.');
  program.signal.addEventListener('abort', interrupt);
  if (program.signal.aborted) interrupt();

  const measuring = setInterval(measure, POLL_MS);
  const closing = once(child, 'close');
  const supplying = stdin.supply(pid, () => child.exitCode !== null || child.signalCode !== null);
  await once(child, 'exit');
  clearTimeout(timer);
  clearInterval(measuring);
  measure();
  // bubblewrap passes on a signal as a shell does, as 128 + its number.
  const passedOn = Object.entries(constants.signals).find(([, number]) => 128 + number === child.exitCode)?.[0];
  const signal = child.signalCode ?? (program.sandbox && passedOn);
  if (signal) stop('crashed', `The program crashed (${signal}).`);
  if (child.exitCode) stop('crashed', `The program ended with exit code ${child.exitCode}.`);

  await Promise.race([closing, sleep(GRACE_MS, undefined, { ref: false })]);
  killGroup(child);
  program.signal.removeEventListener('abort', interrupt);
  child.stdout?.destroy();
  child.stderr?.destroy();
  // The start of a flood shows where it began, and reading the rest would only take time.
  const kept = room < 0 ? expectedBytes + FLOOD_KEPT_BYTES : undefined;
  return { stdout: textOf(stdout, kept), stderr: textOf(stderr, kept), linesRead: await supplying, fault };
}

async function start(program: Program, folder: string, stdin: number, mostBytes: number): Promise<ChildProcess> {
  const { sandbox, command: own } = program;
  // Inside the sandbox, a program that cannot be started would look like one that failed.
  if (sandbox) accessSync(findProgram(own[0] ?? '') ?? '', fileModes.X_OK);
  const { command, env } = sandbox ? confine(sandbox, own, folder, mostBytes) : { command: own, env: process.env };
  const child = spawn(command[0] ?? '', command.slice(1), {
    cwd: folder,
    // Python holds back what it prints to a pipe, and would lose it if it had to be ended.
    env: { ...env, PYTHONUNBUFFERED: '1', ...program.env },
    // A detached program has no terminal, and leads a process group that can be ended as one. Windows has no groups.
    detached: process.platform !== 'win32',
    stdio: [stdin, 'pipe', 'pipe'],
  });
  await once(child, 'spawn');
  return child;
}

function killGroup(child: ChildProcess): void {
  try {
    process.kill(-Number(child.pid), 'SIGKILL');
  } catch {
    child.kill('SIGKILL');
  }
}

/** Programs run in process groups of their own, which Ctrl-C does not reach. This signal passes it on to them. */
export function catchInterrupts(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    const error = new CommandError('The run was interrupted, so it is not complete', 128 + constants.signals[name]);
    process.on(name, () => controller.abort(error));
  }
  return controller.signal;
}

function textOf(chunks: Buffer[] = [], mostBytes?: number): string {
  return stripVTControlCharacters(decodeText(Buffer.concat(chunks).subarray(0, mostBytes)).text);
}
