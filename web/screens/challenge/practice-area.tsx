/** The board of practice and of training: a target, free undos, and the coach where it is allowed. */
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { t } from '../../language';
import { useCoach } from '../../parts/game/coach';
import { type Play, PlayArea } from '../../parts/game/play-area';
import type { Practice } from '../../state/game';
import { TargetBar } from './target';

interface Props {
  play: Play<Practice>;
  coached: boolean;
  /** Stands under the bar, opposite the target. */
  badge: ComponentChildren;
  /** Buttons beside the coach's. */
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

  const isStuck = play.over && !coached;
  const short = t('No move is left, {missing} short of the target.', { missing: target - score });
  return (
    <PlayArea
      play={solved ? { ...play, playing: false } : play}
      tools={
        solved ? (
          solvedTools
        ) : (
          <>
            {coach.tools}
            {tools}
          </>
        )
      }
      progress={
        <TargetBar view={play.view} score={score} target={target} reachable={coach.reachable}>
          {badge}
        </TargetBar>
      }
      outcome={solved ? t('Target reached!') : isStuck ? short : undefined}
      tip={coach.tip}
    >
      {children}
    </PlayArea>
  );
}
