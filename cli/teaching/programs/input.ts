/**
 * A program's standard input. A terminal hands over one line for each read, and programs rely on that without knowing:
 * Java that makes a new Scanner for each question loses every line that the previous Scanner read ahead. A real
 * pseudo-terminal needs native code and turns on colour and echo, so the lines go through a named pipe, one at a time.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync, readSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, explained, shown } from '../../command';
import { isAsleep } from './processes';

export interface Input {
  /** The file descriptor for the program. The caller closes it once the program has started. */
  readonly descriptor: number;
  /** Supplies the input until `hasEnded`. Resolves to the number of lines that the program read, if that is known. */
  supply(pid: number, hasEnded: () => boolean): Promise<number | undefined>;
}

const POLL_MS = 2;
/** A program with a thread that never sleeps still gets its next line after this many polls. */
const MOST_BUSY_POLLS = 100;
/** Where the system does not say whether a program sleeps, it gets this many polls to finish its read. */
const BLIND_POLLS = 5;
/** Later lines go in blocks, so that the pauses between lines do not use up the time of a very long case. */
const MOST_SINGLE_LINES = 200;
/** An empty pipe takes this much in one write on every system. */
const BLOCK_BYTES = 4096;

/** All of the input at once, as from a redirected file. `path` is used for a moment. */
export function fileInput(path: string, bytes: Buffer): Input {
  return explained(`write ${shown(path)}`, () => {
    writeFileSync(path, bytes, { flag: 'wx' });
    const descriptor = openSync(path, 'r');
    rmSync(path);
    return { descriptor, supply: async () => undefined };
  });
}

/** One line at a time. Windows has no named pipes of this kind, so there the input is a file. */
export async function typedInput(path: string, bytes: Buffer): Promise<Input> {
  if (process.platform === 'win32') return fileInput(path, bytes);
  // Detached, mkfifo does not get the Ctrl-C that is meant for this process.
  await once(spawn('mkfifo', [path], { detached: true, stdio: 'ignore' }), 'exit');
  const [probe, writer, descriptor] = explained(`make the pipe ${shown(path)}`, () => [
    openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
    openSync(path, 'w'),
    openSync(path, 'r'),
  ]);
  rmSync(path);

  const unread = Buffer.alloc(BLOCK_BYTES);
  /** Node cannot ask how full a pipe is, so this takes out whatever is unread and puts it back. */
  const isEmpty = (): boolean => {
    try {
      writeSync(writer, unread, 0, readSync(probe, unread));
      return false;
    } catch (error) {
      if (codeOf(error) === 'EAGAIN') return true;
      throw error;
    }
  };

  async function supply(pid: number, hasEnded: () => boolean): Promise<number> {
    let linesRead = 0;
    for (const line of splitLines(bytes)) {
      if (hasEnded()) break;
      writeSync(writer, line);
      do await sleep(POLL_MS);
      while (!isEmpty() && !hasEnded());
      if (isEmpty()) linesRead++;
      // Straight after a read, Java looks for more input, so the next line waits until the program has come to rest.
      for (let polls = 0; polls < MOST_BUSY_POLLS && !hasEnded(); polls++) {
        if (isAsleep(pid) ?? polls >= BLIND_POLLS) break;
        await sleep(POLL_MS);
      }
    }
    closeSync(writer);
    closeSync(probe);
    return linesRead;
  }
  return { descriptor, supply };
}

function* splitLines(bytes: Buffer): Generator<Buffer> {
  for (let start = 0, count = 0; start < bytes.length; count++) {
    const block = bytes.subarray(start, start + BLOCK_BYTES);
    const length = (count < MOST_SINGLE_LINES && block.indexOf('\n') + 1) || block.length;
    yield block.subarray(0, length);
    start += length;
  }
}
