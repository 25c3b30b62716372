/** A game as the browser has it, and what a player can do to it. Every function here is pure. */
import * as v from 'valibot';
import { type GameState, playMoves } from '../../shared/engine/game';
import type { Move, Rules } from '../../shared/engine/kind';
import type { Puzzle } from '../../shared/engine/puzzle';
import { viewOf } from '../kinds/list';
import { type Moves, positionAfter, sameMoves } from './positions';

const strings = v.pipe(v.array(v.string()), v.readonly());

export const RANKING = v.nullable(v.object({ rank: v.number(), total: v.number(), message: v.string() }));

const STATUS = v.variant('is', [
  v.object({ is: v.literal('playing') }),
  // The player has asked to finish, and the server has not yet acknowledged it.
  v.object({ is: v.literal('finishing'), name: v.string() }),
  v.object({ is: v.literal('finished'), name: v.string(), ranking: RANKING }),
  // The server no longer has the game, or takes no more of it.
  v.object({ is: v.literal('expired') }),
]);

const SERVER_COPY = v.object({
  id: v.string(),
  token: v.string(),
  version: v.number(),
  moves: strings,
  /** What `moves` becomes by the request that is under way. Until that is answered, no other is made. */
  sent: v.nullable(strings),
  /** Of a try. */
  takebacks: v.optional(v.number()),
  afterUndo: v.optional(v.boolean()),
});

/** A game that the player has finished. Without a ranking it took a hint, and is on no leaderboard. */
const OWN_RESULT = v.object({ gameId: v.string(), name: v.string(), score: v.number(), ranking: RANKING });

/** What a try keeps of its challenge. */
export const TERMS = v.object({ date: v.string(), grade: v.string(), target: v.number(), closesAt: v.string() });

export const SAVED_GAME = v.object({
  puzzle: v.object({ id: v.string(), kind: v.string(), board: strings, moveLimit: v.nullable(v.number()) }),
  moves: strings,
  status: STATUS,
  /** Null until there is something to send, so that looking at a puzzle makes no game. */
  server: v.nullable(SERVER_COPY),
  assisted: v.boolean(),
  /** The hint that the player asked for. `move` is null until it comes, and is for the position after `moves`. */
  hint: v.optional(v.object({ moves: strings, move: v.nullable(v.string()) })),
  /** The unfinished game that Restart put aside. */
  setAside: v.optional(v.object({ moves: strings, server: v.nullable(SERVER_COPY), assisted: v.boolean() })),
  /** Set for a try, and for practice on a challenge. */
  challenge: v.optional(TERMS),
  /** Of a try: where play turned between forward and back. The server is taken through each, to count the takebacks. */
  turns: v.optional(v.array(strings)),
  /** Practice stays in the browser. */
  practice: v.optional(v.boolean()),
  /** The player's games on this puzzle that came before this one. */
  earlier: v.optional(v.array(OWN_RESULT)),
  /** The tab that sends this game, in a browser without Web Locks. */
  tab: v.string(),
  /** When the player last changed it, in milliseconds. It is 0 until then, and such a game is not stored. */
  changedAt: v.number(),
});

export type Status = Readonly<v.InferOutput<typeof STATUS>>;
export type ServerCopy = Readonly<v.InferOutput<typeof SERVER_COPY>>;
export type Terms = Readonly<v.InferOutput<typeof TERMS>>;
export type OwnResult = Readonly<v.InferOutput<typeof OWN_RESULT>>;
export type SavedGame = Readonly<v.InferOutput<typeof SAVED_GAME>>;

/** A game in one tab. Only `saved` is stored, and shared with other tabs. */
export interface Session {
  readonly saved: SavedGame;
  /** Why the server changed the player's game. */
  readonly notice?: string;
  /** Why the last request failed. */
  readonly trouble?: unknown;
  /** The game as the player's last action in this tab left it. A new value is what starts the sending. */
  readonly lastAction?: SavedGame;
  /** `due`: fetch the server's copy, or make one, even if there is nothing to send. */
  readonly check?: 'due' | 'done';
}

/** `time` is the present, in milliseconds. A change that is not allowed returns the session as it was. */
export type GameChange = (session: Session, time: number) => Session;

export const PLAYING: Status = { is: 'playing' };

/** For a finish that ranks nothing new, where the API still wants a name. */
export const NO_NAME = 'Player';

export function newGame(puzzle: Puzzle): SavedGame {
  return { puzzle, moves: [], status: PLAYING, server: null, assisted: false, tab: '', changedAt: 0 };
}

export function rulesOf({ puzzle }: SavedGame): Rules {
  return viewOf(puzzle.kind).rules;
}

export function positionOf(saved: SavedGame): GameState {
  return positionAfter(rulesOf(saved), saved.puzzle, saved.moves);
}

/** Whether the player has finished, acknowledged or not. */
export function isHandedIn({ status }: SavedGame): boolean {
  return status.is === 'finishing' || status.is === 'finished';
}

/** Every game that the player has finished on this puzzle, the latest last. Playing again loses none. */
export function resultsOf(saved: SavedGame): OwnResult[] {
  const { earlier = [], server, status } = saved;
  if (status.is !== 'finished' || !server) return earlier;
  return [
    ...earlier,
    { gameId: server.id, name: status.name, score: positionOf(saved).score, ranking: status.ranking },
  ];
}

/** The player's highest entry on the puzzle's leaderboard. Of equal ones the first stands higher. */
export function bestEntryOf(saved: SavedGame): OwnResult | undefined {
  return resultsOf(saved)
    .filter(({ ranking }) => ranking)
    .sort((a, b) => b.score - a.score)[0];
}

/** Whether the server has yet to hear of something. */
export function isPending({ moves, server, status, turns = [], practice }: SavedGame): boolean {
  if (status.is !== 'playing' || practice) return status.is === 'finishing';
  return Boolean(server?.sent) || turns.length > 0 || !sameMoves(moves, server?.moves ?? []);
}

export function canUndo({ saved: { status, moves, setAside } }: Session): boolean {
  return status.is === 'playing' && (moves.length > 0 || setAside !== undefined);
}

/** A finish that is not yet acknowledged is never thrown away, and there is no second try. */
export function canRestart({ saved: { status, moves, assisted, challenge } }: Session): boolean {
  return status.is === 'playing' ? moves.length > 0 || assisted : status.is !== 'finishing' && !challenge;
}

/** The move that the player was shown, while the board is still the one that it is for. */
export function hintOf(saved: SavedGame): Move | undefined {
  const { hint, moves } = saved;
  return hint?.move && sameMoves(hint.moves, moves) ? rulesOf(saved).parseMove(hint.move) : undefined;
}

/** The game became unranked for a hint that never reached the player. */
export function isOwedHint({ assisted, hint }: SavedGame): boolean {
  return assisted && hint?.move === null;
}

export function withSaved(session: Session, change: Partial<SavedGame>): Session {
  return { ...session, saved: { ...session.saved, ...change } };
}

/** Every action of the player ends here. */
export function act(session: Session, time: number, change: Partial<SavedGame> = {}): Session {
  // It rises even if the clock goes back, because `restoreLastAction` orders the actions by it.
  const changedAt = Math.max(time, session.saved.changedAt + 1);
  const saved = { ...session.saved, ...change, changedAt };
  return { ...session, saved, lastAction: saved, notice: undefined };
}

/** The stored moves up to the first that cannot be played, which only damaged storage has. */
function playableMoves(saved: SavedGame): Moves {
  return saved.moves.slice(0, positionOf(saved).moves.length);
}

/** Forward or back. A try remembers each change of direction that the server has yet to see. */
function goTo(session: Session, time: number, to: Moves): Session {
  const { moves, server, challenge, practice, turns = [] } = session.saved;
  const from = turns.at(-1) ?? server?.moves ?? [];
  const turning = challenge && !practice && (moves.length - from.length) * (to.length - moves.length) < 0;
  return act(session, time, turning ? { moves: to, turns: [...turns, moves] } : { moves: to });
}

/** Drops the turn at which the server has arrived. */
export function passTurn(saved: SavedGame): SavedGame {
  const [next, ...later] = saved.turns ?? [];
  return next && saved.server && sameMoves(next, saved.server.moves) ? { ...saved, turns: later } : saved;
}

export function play(move: Move): GameChange {
  return (session, time) => {
    const { saved } = session;
    const rules = rulesOf(saved);
    if (saved.status.is !== 'playing' || !playMoves(rules, positionOf(saved), [move]).ok) return session;
    return goTo(session, time, [...playableMoves(saved), rules.formatMove(move)]);
  };
}

/** From the start, it goes back to the game before the restart. */
export function undo(session: Session, time: number): Session {
  const { saved } = session;
  if (!canUndo(session)) return session;
  return saved.moves.length > 0 ? goTo(session, time, playableMoves(saved).slice(0, -1)) : bringBack(session, time);
}

/** A try goes back to its start. In free play a new game begins. */
export function restart(session: Session, time: number): Session {
  const { saved } = session;
  if (!canRestart(session)) return session;
  if (saved.challenge) return goTo(session, time, []);
  const setAside = asideFrom(saved) ?? saved.setAside;
  return act(session, time, { ...newGame(saved.puzzle), hint: undefined, setAside, earlier: resultsOf(saved) });
}

/** Swaps the game with the one that Restart put aside. */
export function bringBack(session: Session, time: number): Session {
  const { saved } = session;
  if (!saved.setAside || saved.status.is !== 'playing') return session;
  return act(session, time, { ...saved.setAside, hint: undefined, setAside: asideFrom(saved) });
}

function asideFrom({ status, moves, server, assisted }: SavedGame): SavedGame['setAside'] {
  return status.is === 'playing' && moves.length > 0 ? { moves, server, assisted } : undefined;
}

/** With no move, the hint is only asked for. */
export function noteHint(move?: Move): GameChange {
  return (session, time) => {
    const { saved } = session;
    return act(session, time, { hint: { moves: saved.moves, move: move ? rulesOf(saved).formatMove(move) : null } });
  };
}

/** Plays an expired game's moves into a new one. An assisted game would come back ranked, so it cannot. */
export function carryOn(session: Session, time: number): Session {
  const { status, assisted } = session.saved;
  return status.is === 'expired' && !assisted ? act(session, time, { status: PLAYING, server: null }) : session;
}

export function finish(name: string): GameChange {
  return (session, time) =>
    session.saved.status.is === 'playing' ? act(session, time, { status: { is: 'finishing', name } }) : session;
}

/** Once a visit, has the server asked whether it still has a game from an earlier visit. */
export function checkOnce(session: Session): Session {
  const { server, status } = session.saved;
  return session.check ? session : { ...session, check: server && status.is !== 'finished' ? 'due' : 'done' };
}

export function checkAgain(session: Session): Session {
  return { ...session, check: 'due' };
}

/** Tabs see each other's writes a moment late, so another tab may have stored a reply over the player's last action. */
export function restoreLastAction(session: Session): Session {
  const { lastAction } = session;
  const { changedAt, server } = session.saved;
  if (!lastAction || changedAt === 0 || changedAt >= lastAction.changedAt) return session;
  const saved = passTurn({ ...lastAction, server: server?.id === lastAction.server?.id ? server : lastAction.server });
  return { ...session, saved, lastAction: saved };
}
