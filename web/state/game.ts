/** A game as the browser stores it, and what can be read from it. Every function here is pure. */
import * as v from 'valibot';
import type { GameState } from '../../shared/engine/game';
import type { Move, Rules } from '../../shared/engine/kind';
import type { Puzzle } from '../../shared/engine/puzzle';
import { viewOf } from '../kinds/list';
import { positionAfter, sameMoves } from './positions';

const strings = v.pipe(v.array(v.string()), v.readonly());

/** Why a game changed without its player. web/parts/notices.ts words each code. */
const NOTICE = v.object({
  code: v.picklist([
    'changed-elsewhere',
    'unranked',
    'gone-on-elsewhere',
    'begun-elsewhere',
    'not-handed-in',
    'handed-in-elsewhere',
    'too-late',
    'named-elsewhere',
    'site-reset',
    'refused',
  ]),
  name: v.optional(v.string()),
});

/** What every game has, whatever it is for. */
const COMMON = {
  puzzle: v.object({ id: v.string(), kind: v.string(), board: strings, moveLimit: v.nullable(v.number()) }),
  moves: strings,
  /** A notice stays until the player's next action. */
  notice: v.nullable(NOTICE),
  /** When the player last changed the game, in milliseconds. It is 0 until then, and such a game is not stored. */
  changedAt: v.number(),
};

/** What the server last said of a game. */
const SERVER_COPY = {
  id: v.string(),
  version: v.number(),
  moves: strings,
  /** What `moves` becomes by the request that is under way. Until that request is answered, no other is made. */
  sent: v.nullable(strings),
};

const PLAYING_STATUS = v.object({ is: v.literal('playing') });
/** The server no longer has the game. */
const EXPIRED_STATUS = v.object({ is: v.literal('expired') });

/** A game's rank when it was finished. It is null for a game that took a hint. */
const RANKING = v.nullable(v.object({ rank: v.number(), total: v.number() }));
/** The name on a free game's entry. It is null for a game that took a hint, or that was finished elsewhere. */
const ENTRY_NAME = v.nullable(v.string());

const OWN_RESULT = v.object({
  gameId: v.string(),
  /** With the game's token, the page can ask the server for its standing again. */
  token: v.optional(v.string()),
  name: ENTRY_NAME,
  score: v.number(),
  ranking: RANKING,
});

const FREE_PROGRESS = {
  moves: strings,
  /** The server's copy is null until there is something to send, so that looking at a puzzle makes no game on the server. */
  server: v.nullable(v.object({ ...SERVER_COPY, token: v.string() })),
  assisted: v.boolean(),
};

const FREE_GAME = v.object({
  mode: v.literal('free'),
  ...COMMON,
  ...FREE_PROGRESS,
  status: v.variant('is', [
    PLAYING_STATUS,
    // The player has asked to finish, and the server has not yet acknowledged it.
    v.object({ is: v.literal('finishing'), name: ENTRY_NAME }),
    v.object({ is: v.literal('finished'), name: ENTRY_NAME, ranking: RANKING }),
    EXPIRED_STATUS,
    // The board is that of an open challenge, so the server starts no free game on it before `closesAt`.
    v.object({ is: v.literal('sealed'), closesAt: v.string() }),
  ]),
  /** The hint that the player asked for, in the position after `moves`. `move` is null until the reply comes. */
  hint: v.nullable(v.object({ moves: strings, move: v.nullable(v.string()) })),
  /** The unfinished game that Restart put aside. */
  setAside: v.nullable(v.object(FREE_PROGRESS)),
  /** The games that the player finished on this puzzle before this one. */
  earlier: v.array(OWN_RESULT),
  /** The tab that sends this game, in a browser without Web Locks. */
  tab: v.string(),
});

/** What a try or practice keeps of its challenge. */
const TERMS = v.object({ date: v.string(), grade: v.string(), target: v.number(), closesAt: v.string() });

/** A try has no token of its own: the player's key opens it. */
const TRY = v.object({
  mode: v.literal('try'),
  ...COMMON,
  challenge: TERMS,
  status: v.variant('is', [
    PLAYING_STATUS,
    // The player has handed in these moves with this many takebacks, and the server has not yet acknowledged it.
    v.object({ is: v.literal('finishing'), takebacks: v.number() }),
    v.object({ is: v.literal('finished') }),
    EXPIRED_STATUS,
    // The server has refused the try, because the challenge had closed.
    v.object({ is: v.literal('late') }),
  ]),
  server: v.nullable(v.object({ ...SERVER_COPY, takebacks: v.number(), afterUndo: v.boolean() })),
  /** The unsent positions at which play changed direction. The server is taken through each, to count the takebacks. */
  reversals: v.array(strings),
  /** The tab that sends this try, in a browser without Web Locks. */
  tab: v.string(),
});

/** Practice is never sent or finished, so it has no status. A training puzzle is practice that has only a target. */
const PRACTICE = v.object({
  mode: v.literal('practice'),
  ...COMMON,
  challenge: v.object({ date: v.optional(v.string()), target: v.number(), closesAt: v.optional(v.string()) }),
  /** Whether the coach has helped with this training puzzle, and whether it has been counted as solved. */
  training: v.optional(v.object({ helped: v.boolean(), counted: v.boolean() })),
});

export const SAVED_GAME = v.variant('mode', [FREE_GAME, TRY, PRACTICE]);

export type FreeGame = Readonly<v.InferOutput<typeof FREE_GAME>>;
export type Try = Readonly<v.InferOutput<typeof TRY>>;
export type Practice = Readonly<v.InferOutput<typeof PRACTICE>>;
/** A game of which the server keeps a copy. */
export type SentGame = FreeGame | Try;
export type SavedGame = SentGame | Practice;
export type Mode = SavedGame['mode'];
export type GameIn<M extends Mode> = { free: FreeGame; try: Try; practice: Practice }[M];
export type Notice = Readonly<v.InferOutput<typeof NOTICE>>;
export type Terms = Readonly<v.InferOutput<typeof TERMS>>;
export type OwnResult = Readonly<v.InferOutput<typeof OWN_RESULT>>;

/** A game in one tab. Only `saved` is stored, and shared with other tabs. */
export interface Session<Game extends SavedGame = SavedGame> {
  readonly saved: Game;
  /** Why the last request failed. */
  readonly trouble?: unknown;
  /** The game as the player's last action in this tab left it. A new value is what starts the sending. */
  readonly lastAction?: SavedGame;
  /** `due`: fetch the server's copy, or make one, even if there is nothing to send. */
  readonly check?: 'due' | 'done';
}

/** `time` is the present, in milliseconds. A change that is not allowed returns the session as it was. */
export type GameChange = (session: Session, time: number) => Session;

export const PLAYING = { is: 'playing' } as const;

export function hasMode<M extends Mode>(session: Session | undefined, mode: M): session is Session<GameIn<M>> {
  return session?.saved.mode === mode;
}

export function newFreeGame(puzzle: Puzzle): FreeGame {
  const progress = { moves: [], status: PLAYING, server: null, assisted: false, hint: null };
  return { mode: 'free', puzzle, ...progress, setAside: null, earlier: [], notice: null, tab: '', changedAt: 0 };
}

export function rulesOf({ puzzle }: SavedGame): Rules {
  return viewOf(puzzle.kind).rules;
}

export function positionOf(saved: SavedGame): GameState {
  return positionAfter(rulesOf(saved), saved.puzzle, saved.moves);
}

/** Whether the game has a target and has reached it. */
export function isSolved(saved: SavedGame): boolean {
  return saved.mode !== 'free' && positionOf(saved).score >= saved.challenge.target;
}

/** Whether the game takes moves and undos. */
export function isInPlay(saved: SavedGame): boolean {
  return saved.mode === 'practice' || saved.status.is === 'playing';
}

/** Whether the player has finished, acknowledged or not. */
export function isHandedIn(saved: SavedGame): boolean {
  return saved.mode !== 'practice' && (saved.status.is === 'finishing' || saved.status.is === 'finished');
}

/** Whether the game has moves, undos or a finish that the server has not acknowledged. */
export function isPending(saved: SavedGame): boolean {
  if (saved.mode === 'practice') return false;
  const { moves, server, status } = saved;
  if (status.is !== 'playing') return status.is === 'finishing';
  const reversed = saved.mode === 'try' && saved.reversals.length > 0;
  return Boolean(server?.sent) || reversed || !sameMoves(moves, server?.moves ?? []);
}

/** The server's count of takebacks, and what the moves and undos that it has yet to hear of will add. */
export function takebacksOf({ server, reversals, moves }: Try): { count: number; afterUndo: boolean } {
  let { takebacks: count = 0, afterUndo = false } = server ?? {};
  let from = server?.moves.length ?? 0;
  for (const { length } of [...reversals, moves]) {
    if (length < from && !afterUndo) count++;
    if (length !== from) afterUndo = length < from;
    from = length;
  }
  return { count, afterUndo };
}

/** Every game that the player has finished on this puzzle, the latest last. Playing again loses none. */
export function resultsOf(saved: FreeGame): OwnResult[] {
  const { earlier, server, status } = saved;
  if (status.is !== 'finished' || !server) return earlier;
  return [
    ...earlier,
    {
      gameId: server.id,
      token: server.token,
      name: status.name,
      score: positionOf(saved).score,
      ranking: status.ranking,
    },
  ];
}

/**
 * The ids of the player's entries on a leaderboard. `latest` is the game whose result is shown, unless that took a hint.
 * `best` is the highest entry, and the first of equal ones.
 */
export function entriesAmong(results: readonly OwnResult[]): { latest?: string; best?: string } {
  const latest = results.at(-1);
  const [best] = results.filter(({ ranking }) => ranking).sort((a, b) => b.score - a.score);
  return { latest: latest?.ranking ? latest.gameId : undefined, best: best?.gameId };
}

/** The move that the player was shown, while the board is still the one that it is for. */
export function hintOf(saved: FreeGame): Move | undefined {
  const { hint, moves } = saved;
  return hint?.move && sameMoves(hint.moves, moves) ? rulesOf(saved).parseMove(hint.move) : undefined;
}

/** Whether the game became unranked for a hint that never reached the player. */
export function isHintMissing({ assisted, hint }: FreeGame): boolean {
  return assisted && hint?.move === null;
}
