/** Standard input, output and error, with their failures in plain words. */
import { fstatSync, writeFileSync } from 'node:fs';
import { decodeText, LINE_END } from '../../shared/text/text';
import { CommandError, causeOf, codeOf } from '../command';

/** Wipes a line of progress on a terminal, ready for the next. */
export const CLEAR_LINE = '\r\x1b[K';

export interface Streams {
  readonly input: AsyncIterable<Buffer>;
  /** Someone is typing, and the terminal shows it. */
  readonly typed: boolean;
  readonly coloured: boolean;
  /** Waits for a slow reader, so that output does not pile up in memory. */
  write(text: string): Promise<void>;
  /** One line on standard error. */
  warn(line: string): void;
}

/** No answer comes near this, and a stream without line ends must not fill the memory. */
const MAX_LINE_BYTES = 65_536;
const CR = 0x0d;
const LF = 0x0a;

export function standardStreams(): Streams {
  // Node sets up a stream when it is first named, which takes a few milliseconds.
  const typed = fstatSync(0).isCharacterDevice() && process.stdin.isTTY === true;
  const onScreen = fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true;
  const write = outputWriter();
  return {
    input: readInput(),
    typed,
    coloured: onScreen && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
    write: (text) =>
      write(text).catch((error: unknown) => {
        throw codeOf(error) === 'EPIPE' ? error : new CommandError(`Cannot write the output: ${causeOf(error)}`);
      }),
    // Unlike a bare write, the console ignores a standard error that has been closed.
    warn: (line) => console.error('gridgames: %s', line),
  };
}

async function* readInput(): AsyncGenerator<Buffer> {
  try {
    // Node would read a folder as an empty input.
    if (fstatSync(0).isDirectory()) throw new Error('it is a folder');
    yield* process.stdin;
  } catch (error) {
    throw new CommandError(`Cannot read the input: ${causeOf(error)}`);
  }
}

function outputWriter(): Streams['write'] {
  // On a file, process.stdout does not notice a write that a full disk cut short.
  if (fstatSync(1).isFile()) return async (text) => writeFileSync(1, text);
  // The callback of the write gets the error too.
  process.stdout.on('error', () => {});
  return (text) =>
    new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));
}

/**
 * Hands over each line as soon as it ends, so a program can answer prompt by prompt. A CRLF split between two chunks
 * therefore gives an extra blank line. Not readline, which reads only UTF-8 and lets one line grow without limit.
 */
export async function* inputLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let pending: Buffer = Buffer.alloc(0);
  /** The byte order mark of UTF-16, or no bytes. It goes before each line, which is decoded as a file of its own. */
  let mark: Buffer | undefined;
  const linesIn = (bytes: Buffer): string[] =>
    decodeText(mark?.length ? Buffer.concat([mark, bytes]) : bytes).text.split(LINE_END);

  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    if (!mark) {
      if (pending.length === 1 && pending.readUInt8() >= 0xfe) continue;
      mark = pending.subarray(0, decodeText(pending.subarray(0, 2)).encoding.startsWith('utf-16') ? 2 : 0);
      pending = pending.subarray(mark.length);
    }
    const unit = mark.length || 1;
    let start = 0;
    for (let at = 0; at + unit <= pending.length; at += unit) {
      const code = mark[0] === 0xfe ? pending.readUInt16BE(at) : pending.readUIntLE(at, unit);
      if (at - start > MAX_LINE_BYTES)
        throw new CommandError('The input has a line of over 64 KB, too long for an answer');
      if (code !== CR && code !== LF) continue;
      const endsCrLf = code === LF && at === start && at > 0 && pending.subarray(at - unit, at).includes(CR);
      if (!endsCrLf) yield* linesIn(pending.subarray(start, at));
      start = at + unit;
    }
    pending = pending.subarray(start);
  }
  if (pending.length > 0) yield* linesIn(pending);
}
