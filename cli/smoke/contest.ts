/** Checks of today's challenges, players and clubs. The last one deletes the test's players, and so their entries. */
import type { Client } from '../../shared/api/client';
import type { Replies } from '../../shared/api/routes';
import { printable } from '../../shared/text/text';
import { type Check, eventually, expectEqual, refusalOf } from './check';
import { checkClub, type Member } from './club';
import { keyChecks, withInvitation } from './keys';

const NAME = 'smoke test';

type Challenge = Replies['getChallenges']['challenges'][number];

/** If the client has a key, that key's player invites the test's players, as a private site requires. */
export function* contestChecks(client: Client, hasKey: boolean, nonces: readonly string[]): Generator<Check> {
  let challenges: readonly Challenge[] = [];
  yield {
    name: "today's challenges are drawn, once, and sealed",
    async run() {
      challenges = await readChallenges(client);
    },
  };

  const members: Member[] = [];
  async function register(invitation?: { club: string; invite: string }): Promise<void> {
    for (const nonce of nonces) {
      const { player, key: token } = await client.createPlayer({ name: 'new', nonce, ...invitation });
      members.push({ id: player.id, token });
      await client.call('renameMe', { token, body: { name: NAME } });
      expectEqual('the stored name', (await client.call('getMe', { token })).player.name, NAME);
    }
  }
  yield {
    name: 'players can be made and renamed',
    run: () => (hasKey ? withInvitation(client, register) : register()),
  };
  const [owner, guest] = members;
  if (!owner || !guest) return;

  yield* keyChecks(client, owner.token);
  yield { name: 'a club can be made, joined, read, renamed and deleted', run: () => checkClub(client, owner, guest) };
  // The tries come last, so that their entries are on today's leaderboards for as short a time as can be.
  for (const challenge of challenges) {
    const name = `${printable(challenge.kind)}: a try is played, ranked and reviewed`;
    yield { name, run: () => playTry(client, challenge, owner) };
    yield {
      name: `${printable(challenge.kind)}: a whole try is handed in`,
      run: () => handIn(client, challenge, guest),
    };
  }
  yield {
    name: `the players called '${NAME}' are deleted`,
    async run() {
      for (const { token } of members) await client.call('deleteMe', { token });
      const refusal = await refusalOf(client.call('getMe', { token: owner.token }));
      expectEqual('the reply to a deleted key', refusal, 'wrong-token');
    },
  };
}

async function readChallenges(client: Client): Promise<readonly Challenge[]> {
  const { date, challenges } = await client.call('getChallenges', {});
  if (challenges.length === 0) throw new Error('there is none');
  const again = await client.call('getChallenges', { query: { date } });
  expectEqual('a second reading', again.challenges, challenges);
  for (const { puzzleId } of challenges)
    expectEqual('the reply for its best line', await refusalOf(client.getBest(puzzleId)), 'sealed');
  return challenges;
}

/** The try has no move, so it earns no points. */
async function handIn(client: Client, { kind, date }: Challenge, { token }: Member): Promise<void> {
  const { result } = await client.call('handIn', { kind, date, token, body: { moves: [] } });
  expectEqual('the points', result?.points, 0);
}

/** The try's only move is taken back, so it earns no points and outranks nobody. */
async function playTry(client: Client, { kind, date, target }: Challenge, { token }: Member): Promise<void> {
  const { game } = await client.call('startTry', { kind, date, token });
  const access = { id: game.id, token };
  await client.move(access, 0, game.legalMoves.slice(0, 1));
  await client.undo(access, 1);
  const { result } = await client.finish(access);
  expectEqual('the takebacks and the points', [result?.takebacks, result?.points], [1, 0]);
  expectEqual("the review's best score", (await client.call('getReview', access)).review.best, target);
  await eventually(async () => {
    const { entries } = await client.call('getChallengeLeaderboard', { kind, date, query: { around: game.id } });
    if (!entries.some(({ gameId }) => gameId === game.id)) throw new Error('the leaderboard does not list the try');
  });
}
