/** P*G moves a second, in the engine and as the same game on boardgame.io's reducer. */
import { strictEqual } from 'node:assert';
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { playMoves, startGame } from '../../shared/engine/game';
import { seededRandom } from '../../shared/engine/random';
import { OFFSETS, PG_MOVES, type PgMove, PRIZES, pgRules, SIDE, STAR, TAKEN } from '../../shared/kinds/pg/rules';
import { printTable, quantile } from '../report';

const MOVES_A_GAME = 20;
const ROUNDS = 7;

/** Plays one game a move at a time, and gives its score. */
type Player = (moves: readonly PgMove[]) => number;

interface PeerGame {
  cells: string[];
  score: number;
  made: number;
}

interface PeerState {
  G: PeerGame;
}

interface PeerLibrary {
  InitializeGame(options: { game: object; numPlayers: number }): PeerState;
  CreateGameReducer(options: { game: object }): (state: PeerState, action: object) => PeerState;
}

export async function run(): Promise<void> {
  const random = seededRandom('engine');
  const games = Array.from({ length: 100 }, () =>
    Array.from({ length: MOVES_A_GAME }, () => PG_MOVES[random(4)] ?? 'up'),
  );
  const peer = peerPlayer();
  for (const moves of games) strictEqual(peer(moves), playInEngine(moves));

  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: movesASecond(playInEngine, games),
    theirs: movesASecond(peer, games),
  }));
  const [ours = 0, theirs = 0] = (['ours', 'theirs'] as const).map((side) =>
    quantile(
      rounds.map((round) => round[side]),
      0.5,
    ),
  );
  printTable(
    'P*G moves a second',
    ['Engine', 'boardgame.io 0.50', 'Ratio'],
    [[Math.round(ours), Math.round(theirs), Math.round(ours / theirs)]],
  );
}

function movesASecond(play: Player, games: readonly PgMove[][]): number {
  const start = performance.now();
  let moves = 0;
  for (; performance.now() - start < 400; moves += games.length * MOVES_A_GAME) games.forEach(play);
  return (moves / (performance.now() - start)) * 1000;
}

function playInEngine(moves: readonly PgMove[]): number {
  let state = startGame<PgMove>({ board: pgRules.classic, moveLimit: MOVES_A_GAME });
  for (const move of moves) {
    const played = playMoves(pgRules, state, [move]);
    if (played.ok) state = played.value.state;
  }
  return state.score;
}

/** In production mode, without its debugging checks, and with its start made once. Like ours, it keeps what undo needs. */
function peerPlayer(): Player {
  const peers = join(__dirname, '../peers');
  if (!existsSync(join(peers, 'node_modules/boardgame.io'))) {
    execSync('npm install --ignore-scripts --no-package-lock --no-audit --no-fund', {
      cwd: peers,
      stdio: ['ignore', 2, 2],
    });
  }
  process.env.NODE_ENV = 'production';
  const library: PeerLibrary = createRequire(join(peers, 'package.json'))('boardgame.io/internal');
  const game = {
    setup: (): PeerGame => ({ cells: [...pgRules.classic.join('')], score: 0, made: 0 }),
    moves: { swap },
    endIf: ({ G }: PeerState) => G.made === MOVES_A_GAME || undefined,
  };
  const reduce = library.CreateGameReducer({ game });
  const start = library.InitializeGame({ game, numPlayers: 1 });
  const action = (move: PgMove): object => ({
    type: 'MAKE_MOVE',
    payload: { type: 'swap', args: [move], playerID: '0' },
  });
  return (moves) => moves.reduce((state, move) => reduce(state, action(move)), start).G.score;
}

function swap({ G }: PeerState, move: PgMove): void {
  G.made++;
  const star = G.cells.indexOf(STAR);
  const row = Math.floor(star / SIDE) + OFFSETS[move].row;
  const col = (star % SIDE) + OFFSETS[move].col;
  const letter = col >= 0 && col < SIDE ? G.cells[row * SIDE + col] : undefined;
  if (letter === undefined) return;
  G.score += PRIZES[letter] ?? 0;
  G.cells[star] = letter in PRIZES ? TAKEN : letter;
  G.cells[row * SIDE + col] = STAR;
}
