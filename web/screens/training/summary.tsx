/** Training on other screens: the way into it, and what the player has achieved in it. */
import type { VNode } from 'preact';
import { Picture } from '../../kinds/picture';
import { t } from '../../language';
import { linkTo } from '../../links/links';
import { challengeViews } from '../../parts/challenges/progress';
import { store } from '../../state/tab';
import { LEVELS, STARS_A_LEVEL, trainingOf } from '../../state/training';

/** The stars of one level. Past a full row they are shown as a number. */
export function Stars({ count }: { count: number }): VNode {
  return (
    <span class="stars" role="img" aria-label={t('{count, plural, one {# star} other {# stars}}', { count })}>
      {count > STARS_A_LEVEL ? `★${count}` : '★'.repeat(count).padEnd(STARS_A_LEVEL, '☆')}
    </span>
  );
}

/** A line for each game in which the player has solved a training puzzle. */
export function TrainingAchievements(): VNode {
  return (
    <>
      {challengeViews().map(({ rules: { name: kind, title: game } }) => {
        const { solved, stars } = trainingOf(store.state, kind);
        const level = LEVELS.findLast((level) => level in stars);
        const count = Object.values(stars).reduce((sum, earned) => sum + earned, 0);
        return (
          level && (
            <a key={kind} class="card trained" href={linkTo('train/:kind', { kind })}>
              <Stars count={count} />
              {t('{game} training: {solved, plural, one {# puzzle} other {# puzzles}} solved, up to level {level}', {
                game,
                solved,
                level,
              })}
            </a>
          )
        );
      })}
    </>
  );
}

/** A button into each game's training. */
export function TrainingLinks({ primary }: { primary: boolean }): VNode {
  return (
    <div class="row training-links">
      {challengeViews().map(({ rules: { name: kind, title: game }, Piece, emblem }) => (
        <a key={kind} class={primary ? 'button primary' : 'button'} href={linkTo('train/:kind', { kind })}>
          <span class={`tray ${kind}`}>
            <Picture Piece={Piece} board={[emblem[1]?.charAt(1) ?? '']} />
          </span>
          {t('Train {game}', { game })}
        </a>
      ))}
    </div>
  );
}
