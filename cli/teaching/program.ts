/** Runs someone's program once, and ends it with all that it started. It guards against accidents, and is no sandbox. */
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { counted, decodeText } from '../../shared/text/text';
import { causeOf, codeOf, printablePath } from '../command';
import type { Output } from './exercise';

export interface Program {
  readonly command: readonly string[];
  readonly timeoutSeconds: number;
  /** Ends the program at once. */
  readonly signal: AbortSignal;
}

export interface Run extends Output {
  /** A sentence, if the program did not end well. */
  readonly fault?: string;
  readonly started: boolean;
}

const MEGABYTE = 2 ** 20;
const FLOOD_KEPT_BYTES = 16_384;
const POLL_MS = 10;
/** How long the children of a program that has ended get to follow it. */
const GRACE_POLLS = 25;
/** An environment variable that marks every process of one run. */
const MARK = 'GRIDGAMES_RUN';

/** `expectedBytes` raises the limit on the output for a large case. */
export async function runProgram(program: Program, folder: string, input: string, expectedBytes: number): Promise<Run> {
  const [file = '', ...args] = program.command;
  const mark = randomUUID();
  const stdin = openSync(input, 'r');
  let child: ChildProcess;
  try {
    // Detached, it leads a process group of its own, which can be ended as one. Windows has no such groups.
    const options = { cwd: folder, env: { ...process.env, [MARK]: mark }, detached: process.platform !== 'win32' };
    child = spawn(file, args, { ...options, stdio: [stdin, 'pipe', 'pipe'] });
    await once(child, 'spawn');
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'there is no such program' : causeOf(error);
    return { stdout: '', stderr: '', started: false, fault: `Cannot start ${printablePath(file)}: ${cause}` };
  } finally {
    closeSync(stdin);
  }

  let fault: string | undefined;
  const stop = (reason: string): void => {
    fault ??= reason;
    child.kill('SIGKILL');
    for (const target of survivorsOf(child, mark)) send(target, 'SIGKILL');
  };
  const megabytes = Math.ceil((4 * expectedBytes + 1) / MEGABYTE);
  let room = megabytes * MEGABYTE;
  const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream?.on('data', (chunk: Buffer) => {
      room -= chunk.length;
      if (room >= 0) chunks.push(chunk);
      else if (!fault)
        stop(`The program printed over ${megabytes} MB, so it was ended. Look for a loop that never ends.`);
    });
    return chunks;
  });
  const late = `The program was still running after ${counted(program.timeoutSeconds, 'second')}, so it was ended.`;
  const timer = setTimeout(() => stop(`${late} Look for a loop that never ends.`), program.timeoutSeconds * 1000);
  const interrupt = (): void => stop('The check was interrupted.');
  program.signal.addEventListener('abort', interrupt);
  if (program.signal.aborted) interrupt();

  let closed = false;
  const closing = once(child, 'close').then(() => {
    closed = true;
  });
  await once(child, 'exit');
  clearTimeout(timer);
  if (child.signalCode) stop(`The program crashed (${child.signalCode}).`);
  if (child.exitCode) stop(`The program ended with exit code ${child.exitCode}, and should end with 0.`);

  // Output that stays open shows a process that cannot be found. Ending is repeated, since a child may fork meanwhile.
  for (let polls = 0; polls < 2 * GRACE_POLLS && (!closed || survivorsOf(child, mark).length > 0); polls++) {
    if (fault || polls >= GRACE_POLLS) stop('The program ended, but left a process of its own running.');
    await (closed ? sleep(POLL_MS) : Promise.race([closing, sleep(POLL_MS)]));
  }
  program.signal.removeEventListener('abort', interrupt);
  child.stdout?.destroy();
  child.stderr?.destroy();
  // The start of a flood shows where it began, and reading the rest would only take time.
  const kept = room < 0 ? expectedBytes + FLOOD_KEPT_BYTES : undefined;
  return { stdout: textOf(stdout, kept), stderr: textOf(stderr), started: true, fault };
}

/**
 * What is left of a run, as targets for a signal. Linux shows each process's environment, so there a process is found
 * even if it has left the group, as a daemon does.
 */
function survivorsOf({ pid }: ChildProcess, mark: string): number[] {
  if (pid === undefined) return [];
  const group = send(-pid, 0) ? [-pid] : [];
  if (process.platform !== 'linux') return group;
  const isMarked = (other: number): boolean => {
    try {
      return readFileSync(`/proc/${other}/environ`).includes(`${MARK}=${mark}`);
    } catch {
      // It has ended, or is someone else's.
      return false;
    }
  };
  // Reading every process after every case is slow, and ids only rarely start again from the bottom.
  const younger = readdirSync('/proc')
    .map(Number)
    .filter((other) => other > pid);
  return [...group, ...younger.filter(isMarked)];
}

/** False if there is no such process. */
function send(target: number, signal: 'SIGKILL' | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

function textOf(chunks: Buffer[] = [], mostBytes?: number): string {
  return stripVTControlCharacters(decodeText(Buffer.concat(chunks).subarray(0, mostBytes)).text);
}
