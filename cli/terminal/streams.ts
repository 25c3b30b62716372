/**
 * The standard streams. Files and pipes are used by descriptor, because Node's stream objects are slow to load and
 * would queue the output without limit behind a slow reader. A terminal gets Node's streams, which know its encoding.
 */
import { fstatSync, read, writeSync } from 'node:fs';
import { CommandError, causeOf, codeOf } from '../command';

export interface Streams {
  readonly input: AsyncIterable<Buffer>;
  /** Someone is typing, and the terminal shows it. */
  readonly typed: boolean;
  readonly coloured: boolean;
  write(text: string): Promise<void>;
  /** One line on standard error. */
  warn(line: string): void;
}

export function standardStreams(): Streams {
  const typed = fstatSync(0).isCharacterDevice() && process.stdin.isTTY === true;
  const onScreen = fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true;
  return {
    input: typed ? process.stdin : readChunks(),
    typed,
    coloured: onScreen && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
    write: onScreen ? writeToScreen : writeAll,
    // Unlike a bare write, the console ignores a standard error that has been closed.
    warn: (line) => console.error('gridgames: %s', line),
  };
}

async function* readChunks(): AsyncGenerator<Buffer> {
  for (;;) {
    const bytes = Buffer.allocUnsafe(65_536);
    const count = await whenReady('read the input', () => readInto(bytes));
    if (count === 0) return;
    yield bytes.subarray(0, count);
  }
}

function readInto(bytes: Buffer): Promise<number> {
  return new Promise((resolve, reject) => {
    read(0, bytes, 0, bytes.length, null, (error, count) => {
      // Windows reports the end of a pipe as an error.
      if (error && error.code !== 'EOF') reject(error);
      else resolve(error ? 0 : count);
    });
  });
}

async function writeAll(text: string): Promise<void> {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; )
    done += await whenReady('write the output', () => writeSync(1, bytes, done));
}

function writeToScreen(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}

/** A pipe that another program has made non-blocking answers EAGAIN where it would otherwise wait. */
async function whenReady(action: string, transfer: () => number | Promise<number>): Promise<number> {
  for (;;) {
    try {
      return await transfer();
    } catch (error) {
      const code = codeOf(error);
      if (code === 'EPIPE') throw error;
      if (code !== 'EAGAIN') throw new CommandError(`Cannot ${action}: ${causeOf(error)}`);
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
  }
}
