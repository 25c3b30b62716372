import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PRELOADS = ['shifted-clock.js', 'seeded-draws.js'];

/**
 * A running clock that a test can set, for a process that is started with `env`. Its time zone is UTC, and a date has the
 * same challenges in every run.
 */
export function startClock(start: string) {
  const folder = mkdtempSync(join(tmpdir(), 'gridgames-'));
  const file = join(folder, 'shift');
  let shift = 0;
  function set(time: string | number) {
    shift = new Date(time).getTime() - Date.now();
    // Renamed into place, so that the process never reads half a file.
    writeFileSync(`${file}.new`, `${shift}`);
    renameSync(`${file}.new`, file);
  }
  set(start);
  const preloads = PRELOADS.map((name) => `--require ${JSON.stringify(join(__dirname, name))}`);
  return {
    env: { NODE_OPTIONS: preloads.join(' '), CLOCK_SHIFT_FILE: file, TZ: 'UTC' },
    now: () => Date.now() + shift,
    set,
    stop: () => rmSync(folder, { recursive: true, force: true }),
  };
}
