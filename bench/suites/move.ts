/** A move through the handler, beside the least that any handler must do: one read and one conditional write. */
import { GetCommand, PutCommand } from '@aws-sdk/lib-dynamodb';
import type { HttpEvent } from '../../lambdas/http/handler';
import { gameKey } from '../../lambdas/store/keys';
import type { Replies } from '../../shared/api/routes';
import { KINDS } from '../../shared/kinds/list';
import { printTable, quantile, timeMs } from '../report';
import { postEvent, type Rig, withRig } from '../rig';

const MOVES = 3000;
const WARM_UP = 500;

export async function run(): Promise<void> {
  const rows: string[][] = [];
  for (const { name } of KINDS) {
    const { ours, bare } = await withRig((rig) => timeMoves(rig, name));
    for (const [label, share] of [
      ['median', 0.5],
      ['p99', 0.99],
    ] as const) {
      const [oursMs, bareMs] = [quantile(ours, share), quantile(bare, share)];
      rows.push([`${name}, ${label}`, oursMs.toFixed(2), bareMs.toFixed(2), (oursMs / bareMs).toFixed(2)]);
    }
  }
  printTable('A move, in ms', ['Move', 'Handler', 'Bare handler', 'Ratio'], rows);
}

/** The two take turns on twin games, and swap who goes first, so that drift in the machine hits both alike. */
async function timeMoves(rig: Rig, kind: string): Promise<{ ours: number[]; bare: number[] }> {
  const ours: number[] = [];
  const bare: number[] = [];
  const start = async (): Promise<Replies['createGame']> => JSON.parse(await rig.send(postEvent('/games', { kind })));
  while (ours.length < WARM_UP + MOVES) {
    let { game, token } = await start();
    const twin = (await start()).game.id;
    while (game.status === 'playing') {
      const event = postEvent(`/games/${game.id}/moves`, { version: game.version, moves: [game.legalMoves[0]] }, token);
      let reply = '';
      const turns = [
        async () =>
          ours.push(
            await timeMs(async () => {
              reply = await rig.send(event);
            }),
          ),
        async () => bare.push(await timeMs(() => bareHandler(rig, twin, event))),
      ];
      for (const turn of ours.length % 2 ? turns : turns.reverse()) await turn();
      ({ game } = JSON.parse(reply));
    }
  }
  return { ours: ours.slice(WARM_UP), bare: bare.slice(WARM_UP) };
}

async function bareHandler(
  { database: { client, tableName: TableName } }: Rig,
  id: string,
  event: HttpEvent,
): Promise<string> {
  const { version } = JSON.parse(event.body ?? '');
  const { Item } = await client.send(new GetCommand({ TableName, Key: gameKey(id), ConsistentRead: true }));
  const next = { ...Item, version: version + 1 };
  const condition = { ConditionExpression: 'version = :version', ExpressionAttributeValues: { ':version': version } };
  await client.send(new PutCommand({ TableName, Item: next, ...condition }));
  return JSON.stringify(next);
}
