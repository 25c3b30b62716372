/** What the screens fetch. Every request costs the owner money, so a reply is used again while it is good. */
import { ApiError, Client } from '../shared/api/client';
import type { Game, Leaderboard, LeaderboardQuery } from '../shared/api/types';
import type { Solution } from '../shared/engine/kind';
import type { Puzzle } from '../shared/engine/puzzle';
import { type Address, specOf } from './address';
import { fetchAndSetClock } from './clock';

const LEADERBOARD_KEPT_MS = 60_000;

export function clientTrying(attempts: number): Client {
  return new Client(location.origin, { attempts, backoffMs: 800, fetch: fetchAndSetClock });
}

export const client = clientTrying(3);

/** `/best` answers 503 for up to six seconds while another function solves the puzzle, and five tries outlast that. */
const patientClient = clientTrying(5);

function keeper<Reply>(keepMs = Infinity): (key: string, ask: () => Promise<Reply>) => Promise<Reply> {
  const kept = new Map<string, { until: number; reply: Promise<Reply> }>();
  return (key, ask) => {
    const known = kept.get(key);
    if (known && known.until > Date.now()) return known.reply;
    const reply = ask();
    kept.set(key, { until: Date.now() + keepMs, reply });
    reply.catch(() => kept.delete(key));
    return reply;
  };
}

const leaderboards = keeper<Leaderboard>(LEADERBOARD_KEPT_MS);
const games = keeper<{ game: Game }>();
const bests = new Map<string, Solution>();

export async function fetchPuzzle(address: Address): Promise<Puzzle> {
  const { source, value = '' } = address;
  return (await (source === 'puzzle' ? client.getPuzzle(value) : client.createPuzzle(specOf(address)))).puzzle;
}

/** `ownGame` is the player's finished game, whose entry an older reply would lack. */
export function fetchLeaderboard(puzzleId: string, query: LeaderboardQuery, ownGame?: string): Promise<Leaderboard> {
  return leaderboards(JSON.stringify([puzzleId, query, ownGame]), () => client.getLeaderboard(puzzleId, query));
}

/** Asks again only when an entry has beaten the line that it has. */
export async function fetchBest(puzzleId: string, topScore = 0): Promise<Solution> {
  const known = bests.get(puzzleId);
  const best = known && known.score >= topScore ? known : await patientClient.getBest(puzzleId);
  bests.set(puzzleId, best);
  return best;
}

export async function fetchGame(id: string): Promise<Game> {
  return (await games(id, () => client.getGame(id))).game;
}

/** A failure as a sentence for a player. */
export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) return 'Something went wrong.';
  if (error.status === 0) return 'The server cannot be reached.';
  if (error.status === 429) return 'The server is busy or paused.';
  return error.problem && !error.temporary ? `${error.message}.` : 'The server is having trouble.';
}

export function mayPassLater(error: unknown): boolean {
  return !(error instanceof ApiError && error.problem) || error.temporary;
}
