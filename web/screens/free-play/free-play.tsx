/** The first screen of free play: each kind's boards, the games left unfinished, and the player's best scores. */

import type { VNode } from 'preact';
import { widthOf } from '../../../shared/engine/board';
import { findView, VIEWS } from '../../kinds/list';
import { Picture } from '../../kinds/picture';
import type { KindView } from '../../kinds/view';
import { formatTime, t } from '../../language';
import { type Address, describeAddress, formatAddress, parseAddress } from '../../links/address';
import { linkTo, playLink, scoresLink } from '../../links/links';
import { Heading } from '../../parts/heading';
import { isHandedIn, positionOf } from '../../state/game';
import { playedGames, sessionAt } from '../../state/state';
import { store } from '../../state/tab';

const BESTS_LISTED = 5;
/** How many rows and columns of a board are pictured, to tell it from the others. */
const CORNER = 4;

export function FreePlayScreen(): VNode {
  return (
    <div class="free-play">
      <Heading title={t('Free play')} />
      <div class="columns">
        {VIEWS.map((view) => (
          <Boards key={view.rules.name} view={view} />
        ))}
        <Unfinished />
        <Bests />
      </div>
    </div>
  );
}

function Boards({ view }: { view: KindView }): VNode {
  const { name: kind, title } = view.rules;
  return (
    <section class={`kind tray ${kind}`}>
      <div>
        <h2>{title}</h2>
        <p class="state">{view.tagline()}</p>
      </div>
      <div class="emblem">
        <Picture Piece={view.Piece} board={view.emblem} />
      </div>
      <nav class="tools" aria-label={t('{game} boards', { game: title })}>
        <a class="button primary" href={linkTo(':kind/random', { kind })}>
          {t('Random')}
        </a>
        <a class="button" href={playLink({ kind, source: 'classic' })}>
          {t('Classic')}
        </a>
        <a class="button" href={linkTo(':kind/own', { kind })}>
          {t('Your own')}
        </a>
      </nav>
    </section>
  );
}

function Unfinished(): VNode {
  const games = playedGames(store.state).filter(
    ({ saved }) => (saved.moves.length > 0 || saved.setAside) && !isHandedIn(saved),
  );
  const rows = games.map(({ address, saved }) => {
    const when = formatTime(saved.changedAt, { day: 'numeric', month: 'short', hour: 'numeric', minute: 'numeric' });
    const { score } = positionOf(saved);
    const progress = t('{count, plural, one {# move} other {# moves}}, score {score}', {
      count: saved.moves.length,
      score,
    });
    return { address, link: playLink(address), detail: `${progress} · ${when}` };
  });
  return <PuzzleList title={t('Unfinished')} rows={rows} />;
}

function Bests(): VNode {
  const rows = Object.entries(store.state.profile.bests).flatMap(([key, score]) => {
    const address = parseAddress(key);
    return address ? { address, link: scoresLink(address), detail: t('Score {score}', { score }) } : [];
  });
  return <PuzzleList title={t('Personal bests')} rows={rows.slice(-BESTS_LISTED).reverse()} />;
}

interface Row {
  readonly address: Address;
  readonly link: string;
  readonly detail: string;
}

function PuzzleList({ title, rows }: { title: string; rows: readonly Row[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <section class="card">
      <h2>{title}</h2>
      <ul class="puzzles">
        {rows.map((row) => (
          <PuzzleRow key={row.link} {...row} />
        ))}
      </ul>
    </section>
  );
}

/** Random boards share one description, and so do a player's own. A picture, a size and an id's start tell them apart. */
function PuzzleRow({ address, link, detail }: Row): VNode | null {
  const view = findView(address.kind);
  if (!view) return null;
  const board = sessionAt(store.state, formatAddress(address), 'free')?.saved.puzzle.board;
  const name = address.source === 'seed' || address.source === 'puzzle' ? `“${address.value?.slice(0, 8)}”` : '';
  return (
    <li>
      <a href={link}>
        <span class={`tray ${address.kind}`} translate={false}>
          {board && <Picture Piece={view.Piece} board={board.slice(0, CORNER).map((row) => row.slice(0, CORNER))} />}
        </span>
        <span>
          <b>{view.rules.title}</b> {describeAddress(address)} {name}{' '}
          <small>
            {board && `${board.length} × ${widthOf(board)} · `}
            {detail}
          </small>
        </span>
      </a>
    </li>
  );
}
