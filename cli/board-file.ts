import { closeSync, openSync, readSync } from 'node:fs';
import { type Board, MAX_SIDE } from '../shared/engine/board';
import type { Rules } from '../shared/engine/kind';
import { parseBoard } from '../shared/text/board-text';
import { decodeText } from '../shared/text/text';
import { CommandError, causeOf, shown } from './command';

/** A million cells, each quoted, padded and in UTF-16, take 12 MB. */
const MAX_MEGABYTES = 16;

/** Throws a CommandError that names the file, and the line, column and cause where its text is at fault. */
export function readBoardFile(rules: Rules, path: string, maxSide = MAX_SIDE): Board {
  const bytes = readAtMost(path, MAX_MEGABYTES * 2 ** 20);
  if (!bytes) {
    const cause = `it is over ${MAX_MEGABYTES} MB, too large for a board of at most ${maxSide} × ${maxSide}`;
    throw new CommandError(`${shown(path)}: ${cause}`);
  }
  const board = parseBoard(rules.format, decodeText(bytes).text, maxSide);
  if (!board.ok) throw new CommandError(`${shown(path)}, ${board.refusal.detail}`);
  return board.value;
}

/**
 * Reads a file, or returns undefined if it is too long. The bytes are counted as they come, since a pipe has no size.
 */
function readAtMost(path: string, maxBytes: number): Uint8Array | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    // This large buffer is cheap, because memory pages that are never written to are never allocated.
    const bytes = Buffer.allocUnsafe(maxBytes + 1);
    for (let length = 0; length <= maxBytes; ) {
      const count = readSync(file, bytes, length, bytes.length - length, null);
      if (count === 0) return bytes.subarray(0, length);
      length += count;
    }
    return undefined;
  } catch (error) {
    throw new CommandError(`Cannot read ${shown(path)}: ${causeOf(error)}`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
