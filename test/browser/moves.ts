/** Good and bad moves on any board. */
import { advise } from '../../shared/engine/coach';
import { legalMoves, playMoves, startGame } from '../../shared/engine/game';
import { findKind } from '../../shared/engine/kind';
import { KINDS } from '../../shared/kinds/list';

/** The best line from the start of a puzzle, and the first point on it where a move can go wrong. */
export function study(puzzle) {
  const kind = findKind(KINDS, puzzle.kind);
  const { line, reachable: target } = advise(kind, puzzle, []);
  for (const at of line.keys()) {
    const before = line.slice(0, at);
    const { state } = playMoves(kind, startGame(puzzle), before).value;
    const changesBoard = (move) => `${kind.apply(state.board, move).value.board}` !== `${state.board}`;
    const costs = (move) => advise(kind, puzzle, [...before, move]).reachable < target;
    const wrong = legalMoves(kind, state).filter(changesBoard).find(costs);
    if (wrong) return { line, target, before, wrong };
  }
  return { line, target };
}

/** The key that makes a move of P*G. */
const keyFor = (move) => `Arrow${move[0].toUpperCase()}${move.slice(1)}`;

/** A day's challenge, with its link and its moves. `keys` is the best line of P*G as arrow keys. */
export async function studyChallenge(site, kind, date) {
  const { challenges } = await site.api().call('getChallenges', { query: { date } });
  const challenge = challenges.find((other) => other.kind === kind);
  const moves = study(challenge);
  const keys = kind === 'pg' ? moves.line.map(keyFor) : [];
  return { ...challenge, ...moves, keys, link: `#/challenge/${kind}/${date}` };
}

/** Moves the clock to a day. A test with a day of its own has its own leaderboards. */
export async function challengeOn(site, date, kind) {
  await site.setTime(`${date}T12:00Z`);
  return studyChallenge(site, kind, date);
}

export async function handIn(tab, name?) {
  await tab.button('Hand in').click();
  if (name) await tab.page.getByLabel('Your name').fill(name);
  await tab.answer('Hand in');
}

export async function play(tab, moves) {
  for (const move of moves) {
    if (typeof move === 'string') await tab.press(keyFor(move));
    else await tab.cell(move.row, move.col).press('Enter');
  }
}
