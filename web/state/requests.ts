/**
 * Which request a game needs next. Every function here is pure.
 *
 * There is no queue of actions. The player's moves are compared with the server's, so moves that are undone before
 * they are sent cost nothing. Only a try keeps its reversals, because each takeback counts.
 */
import { isPending, type SentGame, type Session, type Try } from './game';
import { type Moves, sharedLength } from './positions';

type ServerCopy = NonNullable<SentGame['server']>;

export type GameRequest =
  | { readonly is: 'create' }
  /** One request takes a whole try, so a hand-in never waits for moves that cannot be sent. */
  | { readonly is: 'hand-in'; readonly saved: Try }
  | { readonly is: 'check' | 'finish'; readonly server: ServerCopy }
  /** `sent` is what the server's moves become. */
  | { readonly is: 'move' | 'undo'; readonly server: ServerCopy; readonly sent: Moves };

/** The position that the server's copy has to reach next. */
export function nextStop(saved: SentGame): Moves {
  return (saved.mode === 'try' && saved.reversals[0]) || saved.moves;
}

export function nextRequest(saved: SentGame, check: Session['check']): GameRequest | undefined {
  const { server, status } = saved;
  if (!isPending(saved) && !(check === 'due' && status.is === 'playing')) return undefined;
  if (saved.mode === 'try' && status.is === 'finishing') return { is: 'hand-in', saved };
  if (!server) return { is: 'create' };
  const stop = nextStop(saved);
  const shared = sharedLength(stop, server.moves);
  const sent = server.sent ?? (shared < server.moves.length ? server.moves.slice(0, shared) : stop);
  if (sent.length === server.moves.length) return { is: status.is === 'finishing' ? 'finish' : 'check', server };
  return { is: sent.length > server.moves.length ? 'move' : 'undo', server, sent };
}
