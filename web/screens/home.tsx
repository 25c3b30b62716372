import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DAY_MS } from '../../shared/engine/days';
import { counted } from '../../shared/text/text';
import { currentDay, formatDay, formatWait, now } from '../days';
import { findView, VIEWS } from '../kinds/list';
import type { KindView } from '../kinds/view';
import { type Address, describeAddress, formatAddress, linkTo, parseAddress, playLink, scoresLink } from '../links';
import { Heading } from '../parts/heading';
import { Picture } from '../parts/picture';
import { isHandedIn } from '../state/game';
import { playedGames, streakOf } from '../state/state';
import { store } from '../state/tab';

const LISTED = 5;

/** It makes no request. */
export function Home(): VNode {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 5000);
    return () => clearInterval(timer);
  }, []);
  const today = currentDay();
  const streak = streakOf(store.state.profile, today);
  const unfinished = playedGames(store.state)
    .filter(({ address, saved }) => saved.moves.length > 0 && !isHandedIn(saved) && address.value !== today)
    .map(({ address, saved }) => ({ address, href: playLink(address), note: counted(saved.moves.length, 'move') }));
  const bests = Object.entries(store.state.profile.bests).flatMap(([key, score]) => {
    const address = parseAddress(key);
    return address ? [{ address, href: scoresLink(address), note: counted(score, 'point') }] : [];
  });
  return (
    <>
      <Heading title="Today’s puzzles" detail={formatDay(today, { weekday: 'long', day: 'numeric', month: 'long' })} />
      <div class="columns">
        {VIEWS.map((view) => (
          <KindCard key={view.rules.name} view={view} today={today} />
        ))}
      </div>
      <p class="today">
        {streak > 0 && <b class="streak">{streak}-day streak</b>}{' '}
        <span>New puzzles in {formatWait(DAY_MS - (now() % DAY_MS))}</span>
      </p>
      <div class="columns">
        <PuzzleList title="Unfinished" items={unfinished} />
        <PuzzleList title="Personal bests" items={bests.reverse()} />
      </div>
    </>
  );
}

function KindCard({ view, today }: { view: KindView; today: string }): VNode {
  const { name: kind, title } = view.rules;
  const address: Address = { kind, source: 'daily', value: today };
  const saved = store.state.sessions[formatAddress(address)]?.saved;
  const done = saved && isHandedIn(saved);
  return (
    <section class="card kind" aria-label={title}>
      <Picture Piece={view.Piece} board={view.emblem} />
      <div>
        <h2>{title}</h2>
        <p class="soft">{view.tagline}</p>
      </div>
      <a class={done ? 'button' : 'button primary'} href={(done ? scoresLink : playLink)(address)}>
        {done ? '✓ See your result for' : saved?.moves.length ? 'Continue' : 'Play'} today’s {title}
      </a>
      <nav aria-label={`More ${title}`}>
        <a href={playLink({ kind, source: 'classic' })}>Classic</a>
        <a href={linkTo(':kind/random', { kind })}>Random</a>
        <a href={linkTo(':kind/own', { kind })}>Your own</a>
        <a href={linkTo(':kind/past', { kind })}>Past days</a>
      </nav>
    </section>
  );
}

interface Item {
  address: Address;
  href: string;
  note: string;
}

function PuzzleList({ title, items }: { title: string; items: Item[] }): VNode | null {
  if (items.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="puzzles">
        {items.slice(0, LISTED).map(({ address, href, note }) => (
          <li key={href}>
            <a href={href}>
              <b>{findView(address.kind)?.rules.title}</b> {describeAddress(address)} <span class="soft">{note}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
