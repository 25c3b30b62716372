/** The board of practice and of training: a target, free undos, and the coach where it is allowed. */
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { t } from '../../language';
import { Action } from '../../parts/buttons';
import { useCoach } from '../../parts/game/coach';
import { type Play, PlayArea } from '../../parts/game/play-area';
import { canUndo } from '../../state/actions';
import type { Practice } from '../../state/game';
import { TargetBar } from './target';

interface Props {
  play: Play<Practice>;
  coached: boolean;
  /** Stands under the bar, opposite the target. */
  badge: ComponentChildren;
  /** Buttons beside Undo and the coach's. */
  tools?: ComponentChildren;
  /** The only buttons once the target is reached. The primary one takes the focus. */
  solvedTools: VNode;
  onSolved(): void;
  children: ComponentChildren;
}

export function PracticeArea({ play, coached, badge, tools, solvedTools, onSolved, children }: Props): VNode {
  const { target } = play.session.saved.challenge;
  const { score } = play.state;
  const solved = score >= target;
  const coach = useCoach(play, coached);
  useLayoutEffect(() => {
    if (solved) onSolved();
  }, [solved]);
  useLayoutEffect(() => {
    if (solved) document.querySelector<HTMLElement>('.tools .primary')?.focus({ preventScroll: true });
  }, [solved]);

  const isStuck = play.over && !coach;
  const short = t('No move is left, {missing} short of the target.', { missing: target - score });
  const playingTools = (
    <>
      {coach?.tools ?? (
        <Action run={play.undo} enabled={canUndo(play.session)} repeats>
          {t('Undo')}
        </Action>
      )}
      {tools}
    </>
  );
  return (
    <PlayArea
      play={solved ? { ...play, playing: false } : play}
      tools={solved ? solvedTools : playingTools}
      progress={
        <TargetBar view={play.view} score={score} target={target} reachable={coach?.reachable}>
          {badge}
        </TargetBar>
      }
      outcome={solved ? t('Target reached!') : isStuck ? short : undefined}
      advice={coach?.advice}
    >
      {children}
    </PlayArea>
  );
}
