import type { ServedKind } from '../../shared/engine/kind';
import { Challenges } from './challenges';
import { Chats } from './chats';
import { ClubRecords } from './club-records';
import { Clubs } from './clubs';
import type { Database } from './database';
import { Deletions } from './deletions';
import { Draws } from './draws';
import { Entries } from './entries';
import { Games } from './games';
import { PasskeyChallenges } from './passkey-challenges';
import { Players } from './players';
import { Puzzles } from './puzzles';
import { Results } from './results';
import { Site } from './site';
import { Tally } from './tally';
import { chatFromItem, clubFromItem } from './upgrades';

export interface Store {
  readonly site: Site;
  readonly puzzles: Puzzles;
  readonly games: Games;
  readonly entries: Entries;
  readonly tally: Tally;
  readonly challenges: Challenges;
  readonly draws: Draws;
  readonly deletions: Deletions;
  readonly players: Players;
  readonly results: Results;
  readonly clubs: Clubs;
  readonly clubRecords: ClubRecords;
  readonly chats: Chats;
  readonly passkeyChallenges: PasskeyChallenges;
}

export function openStore(database: Database, kinds: readonly ServedKind[]): Store {
  return {
    site: new Site(database),
    puzzles: new Puzzles(database),
    games: new Games(database, kinds),
    entries: new Entries(database),
    tally: new Tally(database),
    challenges: new Challenges(database),
    draws: new Draws(database),
    deletions: new Deletions(database),
    players: new Players(database),
    results: new Results(database),
    clubs: new Clubs(database, clubFromItem),
    clubRecords: new ClubRecords(database),
    chats: new Chats(database, chatFromItem),
    passkeyChallenges: new PasskeyChallenges(database),
  };
}
