import type { GameProps } from '../../parts/game/play';
import type { Practice, Try } from '../../state/game';
import type { KindAndDate } from '../../state/try';

/** What every screen about one challenge is given. */
export interface ChallengeProps<Game extends Try | Practice = Try> extends GameProps<Game> {
  challenge: KindAndDate;
  /** Whether the challenge has closed, by the device's clock. */
  closed: boolean;
  /** Whether the server has said that it has closed. Only then may the page give its solution away. */
  unsealed: boolean;
}
