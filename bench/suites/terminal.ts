/** The terminal games as whole processes: start-up beside a bare Node, then time and memory as the input grows. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jewelsRules } from '../../shared/kinds/jewels/rules';
import { formatBoard } from '../../shared/text/board-text';
import { printTable, quantile } from '../report';

const BIN = join(__dirname, '../../dist/gridgames.js');

/** On Linux, maxRSS starts at the size of the parent process, and VmHWM does not. */
const REPORT_MEMORY = `process.on('exit', () => {
  const fs = require('node:fs');
  const status = fs.existsSync('/proc/self/status') ? fs.readFileSync('/proc/self/status', 'utf8') : '';
  fs.writeSync(3, String(/VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS));
});`;

interface Job {
  readonly label: string;
  readonly args: readonly string[];
  readonly input: string;
  readonly files?: Readonly<Record<string, string>>;
}

interface Run {
  readonly ms: number;
  /** Read and printed. */
  readonly bytes: number;
  readonly peakKb: number;
}

const BARE: Job = { label: '`node -e 0`', args: ['-e', '0'], input: '' };

function pgJob(label: string, input: string): Job {
  return { label, args: [BIN, 'pg'], input };
}

function jewelsJob(label: string, moves: string, grid = jewelsRules().classic, leaderboard = ''): Job {
  const files = { 'gameGrid.txt': formatBoard(grid), 'leaderboard.txt': leaderboard };
  return { label, args: [BIN, 'jewels'], input: `${moves}E\nAnn\n`, files };
}

/** Ten moves on the bottom row, so that three whole columns fall each time. */
function gridJob(side: number): Job {
  const grid = Array.from({ length: side }, () => 'S'.repeat(side));
  return jewelsJob(`${side} × ${side} grid, 10 moves`, `${side - 1} 0\n`.repeat(10), grid);
}

function leaderboardJob(lines: number): Job {
  const text = Array.from({ length: lines }, (_, line) => `Player ${line} ${((line * 7919) % 400) * 5}\n`).join('');
  return jewelsJob(`leaderboard of ${lines.toLocaleString('en')} lines`, '7 3\n', undefined, text);
}

function refusalsJob(count: number): Job {
  return jewelsJob(`${count.toLocaleString('en')} refused moves`, '6 9\n'.repeat(count));
}

function runOnce(cwd: string, { label, args, input, files = {} }: Job, nodeArgs: readonly string[] = []): Run {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(process.execPath, [...nodeArgs, ...args], {
    cwd,
    input,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`${label} failed: ${stderr}`);
  const bytes = [input, stdout, ...Object.values(files)].reduce((sum, { length }) => sum + length, 0);
  return { ms, bytes, peakKb: Number(output[3]?.toString()) };
}

/** The jobs take turns, so that a busy moment slows them all alike. */
function compare(title: string, cwd: string, rounds: number, games: readonly Job[]): void {
  const jobs = [BARE, ...games].map((job): { job: Job; times: number[] } => ({ job, times: [] }));
  for (let round = 0; round < rounds; round++) for (const { job, times } of jobs) times.push(runOnce(cwd, job).ms);
  const bareMs = quantile(jobs[0]?.times ?? [], 0.5);
  const rows = jobs.map(({ job, times }) => {
    const ms = quantile(times, 0.5);
    const { bytes, peakKb } = runOnce(cwd, job, ['--require', './memory.cjs']);
    return [job.label, (bytes / 1e6).toFixed(2), ms.toFixed(0), (ms / bareMs).toFixed(2), (peakKb / 1000).toFixed(0)];
  });
  printTable(`${title} (median of ${rounds})`, ['Run', 'MB in and out', 'ms', '× bare Node', 'Peak MB'], rows);
}

export async function run(): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), 'gridgames-bench-'));
  try {
    writeFileSync(join(cwd, 'memory.cjs'), REPORT_MEMORY);
    compare('Terminal start-up', cwd, 41, [
      pgJob('P\\*G, a game of 2 moves', 'Yes\n2\nW\nW\n'),
      jewelsJob('Jewels, a game of 2 moves', '7 3\n5 8\n'),
    ]);
    compare('Terminal games at size', cwd, 5, [
      pgJob('P\\*G, 15 prizes, 1,000 moves', `No\n*GGG\nGGGG\nGGGG\nGGGG\n1000\n${'S\nA\n'.repeat(500)}`),
      ...[100, 316, 1000].map(gridJob),
      ...[10_000, 100_000, 1_000_000].map(leaderboardJob),
      ...[10_000, 100_000].map(refusalsJob),
    ]);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
