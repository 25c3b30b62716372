/** What Linux tells, through /proc, about a running program and the processes that it started. */
import { readdirSync, readFileSync } from 'node:fs';

/** Whether no thread of the process or of its descendants is running. Undefined on a system without /proc. */
export function isAsleep(pid: number): boolean | undefined {
  if (process.platform !== 'linux') return undefined;
  for (const threads of familyOf(pid)) {
    if (threads.some((thread) => /\) [RD] /.test(readProc(`${thread}/stat`)))) return false;
  }
  return true;
}

/** The bytes of memory that the process and its descendants hold. 0 on a system without /proc. */
export function memoryOf(pid: number): number {
  const kilobytesOf = (thread?: string): number =>
    Number(/^VmRSS:\s*(\d+)/m.exec(readProc(`${thread}/status`))?.[1] ?? 0);
  return 1024 * [...familyOf(pid)].reduce((sum, threads) => sum + kilobytesOf(threads.at(-1)), 0);
}

/** For the process and each descendant, the folders of its threads. */
function* familyOf(pid: number | string): Generator<string[]> {
  try {
    const threads = readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}`);
    yield threads;
    for (const thread of threads) {
      for (const child of readProc(`${thread}/children`).match(/\d+/g) ?? []) yield* familyOf(child);
    }
  } catch {
    // The process has ended, or the system has no /proc.
  }
}

/** Empty if the process has just ended. */
function readProc(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
