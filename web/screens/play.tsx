import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Cell } from '../../shared/engine/board';
import { type GameState, legalMoves } from '../../shared/engine/game';
import type { Move } from '../../shared/engine/kind';
import type { Heading } from '../kinds/view';
import { Action } from '../parts/action';
import { CopyButton, linkForFriend } from '../parts/copy-button';
import { Counters } from '../parts/counters';
import { Grid } from '../parts/grid';
import { arrowOf, headingOf, isSpokenFor } from '../parts/keys';
import { useEvent } from '../parts/use-event';
import { describeComing, describeMove, describeScore } from '../play/commentary';
import { player } from '../player';
import { explain } from '../requests';
import { scoresLink } from '../route';
import { isPending } from '../storage/saved-game';
import { Ending } from './ending';
import { HintButton } from './hint-button';
import type { PuzzleProps } from './puzzle-props';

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

export function Play(props: PuzzleProps): VNode {
  const { view, address, session } = props;
  const { saved, state, open } = session;
  const { steering } = view;
  const [latest, setRemark] = useState<Remark>();
  const [stopping, setStopping] = useState(false);
  const newcomer = useRef(!Object.keys(player.profile.bests).some((key) => key.startsWith(`${address.kind}/`)));
  const over = useMemo(() => legalMoves(view.rules, state).length === 0, [state]);
  const playing = open && !over;
  const remark = latest?.about === state ? latest : undefined;
  const hadEnded = useRef(false);
  if (!playing) hadEnded.current = true;
  useLayoutEffect(() => session.lookUp(), []);
  useEffect(() => {
    // The ending had the focus, and is gone. By now the board has placed its cursor.
    if (playing && hadEnded.current && document.activeElement === document.body) focusBoard();
  }, [playing]);

  function say(text: string, cells?: Pick<Remark, 'hinted' | 'refused'>): void {
    setRemark((last) => ({ about: session.state, serial: (last?.serial ?? 0) + 1, text, ...cells }));
  }

  function play(move: Move): void {
    const before = session.state;
    const points = session.play(move);
    setStopping(false);
    if (points !== undefined) say(describeMove(view, before, move, points));
  }

  function choose(cell: Cell): void {
    const aim = view.aim(session.state.board, cell);
    if (aim.ok) play(aim.value.move);
    else say(aim.refusal.detail, { refused: cell, hinted: remark?.hinted });
  }

  function undo(): void {
    if (!session.canUndo) return;
    session.undo();
    say('Undone.');
  }

  function restart(): void {
    session.restart();
    setStopping(false);
    say(session.canUndo ? 'Restarted. Undo brings your game back.' : view.prompt);
    focusBoard();
  }

  async function hint(): Promise<void> {
    // The server would only say the same again.
    if (remark?.hinted) return focusBoard();
    say('Looking for a good move…');
    try {
      const move = await session.hint();
      if (!move) return setRemark(undefined);
      say(`Hint: ${describeComing(view, session.state, move)}`, { hinted: view.cellFor(session.state.board, move) });
      focusBoard();
    } catch (error) {
      say(`No hint came. ${explain(error)}`);
    }
  }

  const steer = steering && playing ? (heading: Heading): void => play(steering.move(heading)) : undefined;

  useEvent('keydown', (event) => {
    if (isSpokenFor(event)) return;
    const heading = steer ? headingOf(event) : arrowOf(event);
    if (event.key.toLowerCase() === 'u') undo();
    if (!heading || !playing) return;
    event.preventDefault();
    focusBoard();
    // A held key would spend every move at once.
    if (!event.repeat && !(event.shiftKey && arrowOf(event))) steer?.(heading);
  });

  const kept = isPending(saved) ? 'Saving…' : saved.server && !saved.expired ? 'Saved' : '';
  return (
    <div class="table">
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
            {session.sender.notice || (remark?.text ?? (playing ? view.prompt : ''))}
            {!remark?.refused && <span class="unseen"> {describeScore(state)}</span>}
          </span>
        </p>
        <div class="tools">
          <Action run={undo} enabled={session.canUndo}>
            Undo
          </Action>
          <Action run={restart} enabled={session.canRestart}>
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
