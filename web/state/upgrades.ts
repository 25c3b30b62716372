/** How the values that earlier releases stored become today's. Each step keeps the fields that it does not know. */
import * as v from 'valibot';
import { type Notice, PLAYING, SAVED_GAME, takebacksOf } from './game';
import type { Profile } from './state';

/** What earlier releases wrote where a player or a game had no name. */
const NO_NAME = 'Player';

const GAME_1 = v.looseObject({
  name: v.nullable(v.string()),
  finished: v.boolean(),
  ranking: v.unknown(),
  expired: v.boolean(),
});

/** A game of format 1 had flags where format 2 has a status. */
export function flagsToStatus(value: unknown): unknown {
  if (!v.is(GAME_1, value)) return undefined;
  const { name, finished, ranking, expired, ...game } = value;
  if (finished) return { ...game, status: { is: 'finished', name: name ?? NO_NAME, ranking } };
  if (expired) return { ...game, status: { is: 'expired' } };
  return { ...game, status: name === null ? PLAYING : { is: 'finishing', name } };
}

export const GAME_2 = v.looseObject({
  status: v.looseObject({ is: v.string(), name: v.optional(v.string()) }),
  server: v.nullable(v.looseObject({ token: v.string() })),
});

/** A game of format 2 had optional fields where format 3 has a mode. */
export function fieldsToMode(value: unknown): unknown {
  if (!v.is(GAME_2, value)) return undefined;
  const { challenge, practice, turns = [], status, server, assisted, tab, ...others } = value;
  const game = { ...others, notice: null };
  if (!challenge)
    return { hint: null, setAside: null, earlier: [], ...game, mode: 'free', status, server, assisted, tab };
  if (practice) return { ...game, mode: 'practice', challenge };

  const { token: _playerKey, ...copy } = server ?? { token: '' };
  const counts = { takebacks: 0, afterUndo: false };
  const fields = { mode: 'try', challenge, server: server && { ...counts, ...copy }, reversals: turns, tab };
  const inPlay = { ...game, ...fields, status: PLAYING };
  if (!v.is(SAVED_GAME, inPlay) || inPlay.mode !== 'try') return undefined;
  const confirmed = status.is === 'finishing' && { takebacks: takebacksOf(inPlay).count };
  return { ...inPlay, status: { is: status.is, ...confirmed } };
}

/** Words by which each sentence of format 3 is known. */
const NOTICE_WORDS: [string, Notice['code']][] = [
  ['you stay', 'named-elsewhere'],
  ['changed elsewhere', 'changed-elsewhere'],
  ['took a hint', 'unranked'],
  ['moves made there', 'gone-on-elsewhere'],
  ['already had a try', 'begun-elsewhere'],
  ['was not handed in', 'not-handed-in'],
  ['handed in on another', 'handed-in-elsewhere'],
  ['arrived after', 'too-late'],
  ['been reset', 'site-reset'],
];

/** A game of format 3 had its notice as an English sentence, where format 4 has a code. */
export function sentenceToCode(value: unknown): unknown {
  if (!v.is(v.looseObject({ notice: v.string() }), value)) return value;
  const code = NOTICE_WORDS.find(([words]) => value.notice.includes(words))?.[1] ?? 'refused';
  return { ...value, notice: { code, name: /“(.*)”/.exec(value.notice)?.[1] } };
}

const PROFILE_1 = v.looseObject({ name: v.string() });

/** What a released player's value holds beside the id and the key. Nothing but the upgrade reads it. */
const RELEASED_PLAYER = v.object({
  name: v.string(),
  /** The latest dates in a row with a counted try. */
  run: v.optional(v.object({ last: v.string(), length: v.number() })),
});

/**
 * A profile of format 1 shared the name and the streak with the player's value, and a name that was still to be sent
 * stood in a try. Format 2 has them all.
 */
export function gatherProfile(value: unknown, player: unknown, games: v.InferOutput<typeof GAME_2>[]): unknown {
  if (!v.is(PROFILE_1, value)) return undefined;
  const { name: playerName = NO_NAME, run = undefined } = v.is(RELEASED_PLAYER, player) ? player : {};
  const handedInAs = games.find(({ challenge, status }) => challenge && status.is === 'finishing')?.status.name;
  let name: Profile['name'] = value.name ? { is: 'suggested', text: value.name } : null;
  if (handedInAs) name = { is: 'unsent', text: handedInAs };
  if (playerName !== NO_NAME || run) name = { is: 'saved', text: playerName };
  return { ...value, name, days: run ? [run.last] : [], serverStreak: run?.length ?? null };
}

const PROFILE_2 = v.looseObject({ days: v.array(v.string()), serverStreak: v.nullable(v.number()) });

/** A profile of format 2 listed the streak's dates, and held today's challenges, which `keep` now stores for the device. */
export function trimProfile(value: unknown, keep: (challenges: unknown) => void): unknown {
  if (!v.is(PROFILE_2, value)) return undefined;
  const { days, serverStreak: length, challenges, ...profile } = value;
  keep(challenges);
  const lastDate = days.toSorted().at(-1);
  return length && lastDate ? { ...profile, streak: { length, lastDate } } : profile;
}
