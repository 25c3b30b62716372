import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A running clock that a test can set, for a process that is started with `env`. Its time zone is UTC. */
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
  const preload = JSON.stringify(join(__dirname, 'shifted-clock.js'));
  return {
    env: { NODE_OPTIONS: `--require ${preload}`, CLOCK_SHIFT_FILE: file, TZ: 'UTC' },
    now: () => Date.now() + shift,
    set,
    stop: () => rmSync(folder, { recursive: true, force: true }),
  };
}
