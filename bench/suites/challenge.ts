/** Proving the hardest P*G boards, drawing and reviewing eight weeks of challenges, and drawing for training. */
import type { Board } from '../../shared/engine/board';
import { REVIEW_BUDGET } from '../../shared/engine/budgets';
import { legalMoves, playMoves, startGame } from '../../shared/engine/game';
import { type DrawnChallenge, drawChallenge } from '../../shared/engine/grading';
import type { Kind, Move } from '../../shared/engine/kind';
import { type Random, seededRandom } from '../../shared/engine/random';
import { reviewGame } from '../../shared/engine/review';
import { drawPuzzle, KINDS } from '../../shared/kinds/list';
import { pg } from '../../shared/kinds/pg/kind';
import { printTable, quantile } from '../report';

/** Found by changing a cell at a time for as long as that slowed the solver. */
const HARDEST_PG: readonly Board[] = [
  ['GGPAPG', 'PPPGAG', 'G*GPGP', 'PGPGPG', 'GPGPPP', 'GAPPGG'],
  ['PGPPGG', 'GPPAPG', 'P*PGPP', 'GPGAGP', 'GPGGPG', 'PPGPGA'],
  ['GGPPPG', 'PPPGAP', 'GPGPGP', 'PGP*PG', 'GPGPAA', 'GPAPGP'],
];

const DATES = Array.from({ length: 56 }, (_, day) => new Date(Date.UTC(2026, 0, 5 + day)).toISOString().slice(0, 10));

export async function run(): Promise<void> {
  const solves = HARDEST_PG.flatMap((board) => [1, 2, 3].map(() => cpuMs(() => pg.solve(board, 16, {})).ms));
  const rows = [summary('Prove the hardest P*G boards, 16 moves', solves)];
  const training: string[][] = [];
  const days = DATES.map(() => 0);
  for (const kind of KINDS.filter(({ challenge }) => challenge)) {
    const random = seededRandom(`bench ${kind.name}`);
    const draws = DATES.map((date) => cpuMs(() => drawChallenge(kind, date, random)));
    for (const [day, { ms }] of draws.entries()) days[day] = (days[day] ?? 0) + ms;
    const reviews = draws.map(({ value }) => {
      const moves = randomGame(kind, value, random);
      return cpuMs(() => reviewGame(kind, value, moves, REVIEW_BUDGET)).ms;
    });
    const drawing = draws.map(({ ms }) => ms);
    rows.push(summary(`Draw ${kind.title}`, drawing), summary(`Review a random game of ${kind.title}`, reviews));
    for (const level of [1, 2]) {
      const times = DATES.map((seed) => cpuMs(() => drawPuzzle(kind.name, level, seed)).ms);
      const share = quantile(times, 0.5) / quantile(drawing, 0.5);
      training.push([...summary(`Draw ${kind.title}, level ${level}`, times), share.toFixed(3)]);
    }
  }
  rows.push(summary("Draw a day's challenges", days));
  printTable('Challenges, in CPU time', ['Task', 'Median, ms', 'Longest, ms'], rows);
  printTable('Training, in CPU time', ['Task', 'Median, ms', 'Longest, ms', "Of a challenge's draw"], training);
}

function randomGame(kind: Kind, challenge: DrawnChallenge, random: Random): readonly Move[] {
  let state = startGame(challenge);
  for (;;) {
    const moves = legalMoves(kind, state);
    const move = moves[random(moves.length)];
    const played = move === undefined ? undefined : playMoves(kind, state, [move]);
    if (!played?.ok) return state.moves;
    state = played.value.state;
  }
}

/** A small function is given a share of a CPU, so CPU time says how long it will take there. */
function cpuMs<Value>(work: () => Value): { value: Value; ms: number } {
  const before = process.cpuUsage();
  const value = work();
  const { user, system } = process.cpuUsage(before);
  return { value, ms: (user + system) / 1000 };
}

function summary(task: string, times: readonly number[]): string[] {
  return [task, quantile(times, 0.5).toFixed(1), quantile(times, 1).toFixed(1)];
}
