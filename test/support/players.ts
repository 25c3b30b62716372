import { gradeOf } from '../../shared/engine/challenge';
import { ladder } from './api';

export const TODAY = '2026-12-25';

/** In place of the real drawing, which takes a while. Jewels is a ladder: `row 0` earns 45 of its 225 for each row. */
export async function quickDraw(kind, date) {
  const mark = String.fromCharCode(
    72 + (Number(date.slice(8)) % 8),
    81 + (Number(date.slice(8)) % 9),
    72 + (Number(date.slice(5, 7)) % 8),
  );
  const setup = kind.moveLimit
    ? { board: ['*GGG', 'AAAG', 'AAAG', `${mark}A`], moveLimit: 5 }
    : { board: ladder().board, moveLimit: null };
  const moves = kind.moveLimit
    ? ['right', 'right', 'right', 'down', 'down']
    : [0, 1, 2, 3, 4].map((row) => ({ row, col: 0 }));
  return { ...setup, grade: gradeOf(date), target: kind.moveLimit ? 25 : 225, moves };
}

/** `through` sends each request, for a test that retries or uses another function. */
export async function newPlayer(api, name = 'Ann', through = (send) => send(api)) {
  const { player, key } = (await api.post('/players', { name })).body;
  const send = (method, path, body?) => through((via) => via.call(method, path, { body, token: key }));

  async function start(date = TODAY, kind = 'jewels') {
    const { status, body } = await send('POST', `/challenges/${kind}/${date}/try`);
    if (status !== 200) throw new Error(`No try: ${JSON.stringify(body)}`);
    const path = `/games/${body.game.id}`;
    return {
      ...body.game,
      path,
      move: (version, ...moves) => send('POST', `${path}/moves`, { version, moves }),
      undo: (version, count?) => send('POST', `${path}/undo`, { version, count }),
      finish: () => send('POST', `${path}/finish`, {}),
    };
  }

  /** A counted try at Jewels, worth 20 points for each triple. */
  async function play(triples, date = TODAY) {
    const game = await start(date);
    if (triples > 0) await game.move(0, ...Array.from({ length: triples }, (_, row) => ({ row, col: 0 })));
    return { ...game, ...(await game.finish()).body };
  }

  return {
    ...player,
    key,
    send,
    start,
    play,
    me: async () => (await send('GET', '/me')).body,
    found: async (name) => (await send('POST', '/clubs', { name })).body.club,
    join: ({ id, invite }) => send('POST', `/clubs/${id}/members`, { invite }),
    standings: async ({ id }, query = '') => (await send('GET', `/clubs/${id}/standings${query}`)).body,
  };
}
