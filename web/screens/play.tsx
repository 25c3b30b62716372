import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Cell } from '../../shared/engine/board';
import { type GameState, legalMoves } from '../../shared/engine/game';
import type { Move } from '../../shared/engine/kind';
import type { Direction } from '../kinds/view';
import { describeComing, describeMove, describeScore } from '../kinds/view';
import { type Address, linkForFriend, scoresLink } from '../links';
import { Action, CopyButton } from '../parts/buttons';
import { Counters, Grid } from '../parts/grid';
import { arrowOf, isKeyTaken, useEvent } from '../parts/input';
import { type PuzzleProps, WithPuzzle } from '../parts/puzzle';
import * as game from '../state/game';
import { explain } from '../state/queries';
import { sender, store } from '../state/tab';
import { Ending } from './ending';

/** Something said about one state of the game, and dropped with it. */
interface Remark {
  readonly about: GameState;
  /** A screen reader announces the same words twice only if they are in a new element. */
  readonly serial: number;
  readonly text: string;
  readonly hinted?: Cell;
  readonly refused?: Cell;
}

function focusBoard(): void {
  document.querySelector<HTMLElement>('[role=gridcell][tabindex="0"]')?.focus();
}

export function PlayScreen({ address }: { address: Address }): VNode {
  return <WithPuzzle address={address}>{(props) => <Play {...props} />}</WithPuzzle>;
}

function Play(props: PuzzleProps): VNode {
  const { view, address, gameKey, session } = props;
  const { saved } = session;
  const state = game.positionOf(saved);
  const { steering } = view;
  const [latest, setRemark] = useState<Remark>();
  const [stopping, setStopping] = useState(false);
  const newcomer = useRef(!Object.keys(store.state.profile.bests).some((key) => key.startsWith(`${address.kind}/`)));
  const over = useMemo(() => legalMoves(view.rules, state).length === 0, [state]);
  const playing = saved.status.is === 'playing' && !over;
  const remark = latest?.about === state ? latest : undefined;
  const hadEnded = useRef(false);
  useLayoutEffect(() => store.updateGame(gameKey, game.checkOnce), []);
  useEffect(() => {
    if (!playing) hadEnded.current = true;
    // When an undo removes the ending, the focus goes with it. Give it back to the board.
    else if (hadEnded.current && document.activeElement === document.body) focusBoard();
  }, [playing]);

  // Several keys can arrive between two drawings, so the handlers read the store.
  const current = (): game.Session => store.state.sessions[gameKey] ?? session;
  const position = (): GameState => game.positionOf(current().saved);

  function say(text: string, cells?: Pick<Remark, 'hinted' | 'refused'>): void {
    setRemark((last) => ({ about: position(), serial: (last?.serial ?? 0) + 1, text, ...cells }));
  }

  function play(move: Move): void {
    const before = position();
    store.updateGame(gameKey, game.play(move));
    setStopping(false);
    if (position() !== before) say(describeMove(view, before, move, position().score - before.score));
  }

  function choose(cell: Cell): void {
    const aim = view.aim(position().board, cell);
    if (aim.ok) play(aim.value.move);
    else say(aim.refusal.detail, { refused: cell, hinted: remark?.hinted });
  }

  function undo(): void {
    if (!game.canUndo(current())) return;
    store.updateGame(gameKey, game.undo);
    say('Undone.');
  }

  function restart(): void {
    store.updateGame(gameKey, game.restart);
    setStopping(false);
    say(game.canUndo(current()) ? 'Restarted. Undo brings your game back.' : view.prompt);
    focusBoard();
  }

  async function hint(): Promise<void> {
    // The server would only say the same again.
    if (remark?.hinted) return focusBoard();
    say('Looking for a good move…');
    try {
      const move = await sender.hint(gameKey);
      if (!move) return setRemark(undefined);
      say(`Hint: ${describeComing(view, position(), move)}`, { hinted: view.cellFor(position().board, move) });
      focusBoard();
    } catch (error) {
      say(`No hint came. ${explain(error)}`);
    }
  }

  const steer = steering && playing ? (direction: Direction): void => play(steering.move(direction)) : undefined;

  useEvent('keydown', (event) => {
    if (isKeyTaken(event)) return;
    const direction = arrowOf(event) ?? steering?.directionFor(event.key);
    if (event.key.toLowerCase() === 'u') undo();
    if (!direction || !playing) return;
    event.preventDefault();
    focusBoard();
    // A held key would spend every move at once.
    if (!event.repeat && !(event.shiftKey && arrowOf(event))) steer?.(direction);
  });

  const kept = game.isPending(saved) ? 'Saving…' : saved.server && saved.status.is !== 'expired' ? 'Saved' : '';
  return (
    <div class="board-layout">
      <div class="stack">
        <Counters state={state} note={saved.assisted ? 'Unranked' : kept} />
        <Grid
          view={view}
          state={state}
          marked={remark?.hinted}
          refused={remark?.refused}
          onChoose={playing ? choose : undefined}
          onSwipe={steer}
        />
        <p class="remark" role="status">
          <span key={remark?.serial}>
            {session.notice || (remark?.text ?? (playing ? view.prompt : ''))}
            {!remark?.refused && <span class="unseen"> {describeScore(state)}</span>}
          </span>
        </p>
        <div class="tools">
          <Action run={undo} enabled={game.canUndo(session)}>
            Undo
          </Action>
          <Action run={restart} enabled={game.canRestart(session)}>
            Restart
          </Action>
          <HintButton run={hint} enabled={playing} warn={!saved.assisted} />
          <Action run={() => setStopping(!stopping)} enabled={playing}>
            Finish
          </Action>
        </div>
      </div>
      <div class="stack">
        {(stopping || !playing) && <Ending {...props} over={over} onRestart={restart} />}
        <div class="row">
          <a class="button" href={scoresLink(address)}>
            Leaderboard
          </a>
          <CopyButton label="Copy link" text={linkForFriend(address)} />
        </div>
        <details class="card" open={newcomer.current}>
          <summary>How to play</summary>
          <view.Guide board={state.start} />
        </details>
      </div>
    </div>
  );
}

interface HintProps {
  run(): Promise<void>;
  enabled: boolean;
  /** Whether the game is still ranked, and so has something to lose. */
  warn: boolean;
}

function HintButton({ run, enabled, warn }: HintProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [waiting, setWaiting] = useState(false);
  async function take(): Promise<void> {
    dialog.current?.close();
    setWaiting(true);
    await run();
    setWaiting(false);
  }
  return (
    <>
      <Action run={warn ? () => dialog.current?.showModal() : take} enabled={enabled && !waiting}>
        Hint
      </Action>
      <dialog ref={dialog} class="card" aria-labelledby="hint-title" aria-describedby="hint-cost">
        <h2 id="hint-title">Take a hint?</h2>
        <p id="hint-cost">This game becomes unranked: its score will not go on the leaderboard.</p>
        <div class="row">
          <Action run={() => dialog.current?.close()}>Stay ranked</Action>
          <Action run={take} primary>
            Show the hint
          </Action>
        </div>
      </dialog>
    </>
  );
}
