/** Bytes to lines. A line is handed over as soon as it ends, so a person or a program can answer prompt by prompt. */
import { decodeText, LINE_END } from '../../shared/text/text';
import { CommandError } from '../command';

/** No answer comes near this, and a stream without line ends must not fill the memory. */
const MAX_LINE_BYTES = 65_536;
const CR = 0x0d;
const LF = 0x0a;

/** A CRLF may come out as a line end and then a blank line, since nothing waits to see what follows a CR. */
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
      mark = pending.subarray(0, /^(fffe|feff)/.test(pending.toString('hex', 0, 2)) ? 2 : 0);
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
