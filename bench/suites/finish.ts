/** A finish with its rank as the leaderboard grows, beside the usual way of ranking: counting the index. */
import { strictEqual } from 'node:assert';
import { BatchWriteCommand, paginateQuery } from '@aws-sdk/lib-dynamodb';
import { FIRST_FORMAT } from '../../lambdas/store/database';
import type { Key } from '../../lambdas/store/keys';
import { bucketKey, gameKey, rankKey, TABLE, tallyKey } from '../../lambdas/store/keys';
import { BUCKET_SIZE } from '../../lambdas/store/tally';
import type { Replies } from '../../shared/api/routes';
import type { Board, Cell } from '../../shared/engine/board';
import { type Random, seededRandom } from '../../shared/engine/random';
import { jewelsRules } from '../../shared/kinds/jewels/rules';
import { meter, readUnits } from '../meter';
import { printTable, quantile, timeMs } from '../report';
import { postEvent, type Rig, withRig } from '../rig';

const SIZES = [1000, 10_000, 100_000];
const FINISHES = 60;
const rules = jewelsRules();

interface Leaderboard {
  readonly size: number;
  readonly puzzleId: string;
  readonly board: Board;
  readonly scores: number;
  readonly times: number[];
  readonly units: number[];
}

export async function run(): Promise<void> {
  const rows = await withRig(async (rig) => {
    const random = seededRandom('finish');
    const leaderboards: Leaderboard[] = [];
    for (const [n, size] of SIZES.entries()) leaderboards.push(await fill(rig, size, n, random));

    // The sizes take turns, so that drift in the machine hits all alike.
    const calls = meter(rig.database);
    for (let n = 1; n <= FINISHES; n++) {
      for (const { size, puzzleId, board, times, units } of leaderboards) {
        const { game, token }: Replies['createGame'] = JSON.parse(await rig.send(postEvent('/games', { puzzleId })));
        await rig.send(
          postEvent(`/games/${game.id}/moves`, { version: 0, moves: playAtRandom(board, random).moves }, token),
        );
        calls.length = 0;
        const finish = async (): Promise<void> => {
          const reply = await rig.send(postEvent(`/games/${game.id}/finish`, { name: 'Player' }, token));
          strictEqual(JSON.parse(reply).standing.total, size + n);
        };
        times.push(await timeMs(finish));
        units.push(readUnits(calls));
      }
    }

    const figures: { size: number; scores: number; ms: number; units: number; countMs: number; countUnits: number }[] =
      [];
    for (const { size, puzzleId, scores, times, units } of leaderboards) {
      calls.length = 0;
      const countMs = await timeMs(async () => strictEqual(await countIndex(rig, puzzleId), size + FINISHES));
      figures.push({
        size,
        scores,
        ms: quantile(times, 0.5),
        units: quantile(units, 0.5),
        countMs,
        countUnits: readUnits(calls),
      });
    }
    const spread = (field: 'ms' | 'units' | 'countMs' | 'countUnits'): string => {
      const values = figures.map((figure) => figure[field]);
      return (Math.max(...values) / Math.min(...values)).toFixed(2);
    };
    return [
      ...figures.map((f) => [f.size, f.scores, f.ms.toFixed(1), f.units, f.countMs.toFixed(0), f.countUnits]),
      ['Most ÷ least', '', spread('ms'), spread('units'), spread('countMs'), spread('countUnits')],
    ];
  });
  const head = [
    'Entries',
    'Distinct scores',
    'Finish, ms',
    'Finish, read units',
    'Counting, ms',
    'Counting, read units',
  ];
  printTable('A finish with its rank', head, rows);
}

function playAtRandom(start: Board, random: Random): { moves: Cell[]; score: number } {
  const moves: Cell[] = [];
  let score = 0;
  for (let board = start; ; ) {
    const legal = rules.legalMoves(board);
    const move = legal[random(legal.length)];
    const step = move && rules.apply(board, move);
    if (!move || !step?.ok) return { moves, score };
    moves.push(move);
    board = step.value.board;
    score += step.value.points;
  }
}

/**
 * Every score is that of a random game played to its end, but the items are written in bulk. Each size has the classic
 * board under its own number of empty rows: another puzzle with the very same scores.
 */
async function fill(rig: Rig, size: number, emptyRows: number, random: Random): Promise<Leaderboard> {
  const board = [...Array<string>(emptyRows).fill('.'.repeat(10)), ...rules.classic];
  const { puzzle }: Replies['createPuzzle'] = JSON.parse(
    await rig.send(postEvent('/puzzles', { kind: 'jewels', board })),
  );
  const idsByScore = new Map<number, string[]>();
  const items: (Key & Record<string, unknown>)[] = [];
  for (let n = 0; n < size; n++) {
    const { score } = playAtRandom(rules.classic, random);
    const gameId = (size * 10 + n).toString(16).padStart(20, '0');
    const ids = idsByScore.get(score) ?? [];
    idsByScore.set(score, ids);
    const rankSk = rankKey({ mode: 'free', score, gameId, finishedAt: new Date(n).toISOString() });
    items.push({
      ...gameKey(gameId),
      name: 'Player',
      startPage: Math.floor(ids.length / BUCKET_SIZE),
      rankPk: puzzle.id,
      rankSk,
    });
    ids.push(gameId);
  }
  for (const [score, ids] of idsByScore) {
    items.push({ ...tallyKey(puzzle.id, score), counted: ids.length });
    for (let at = 0; at < ids.length; at += BUCKET_SIZE) {
      items.push({ ...bucketKey(puzzle.id, score, at / BUCKET_SIZE), ids: new Set(ids.slice(at, at + BUCKET_SIZE)) });
    }
  }
  const { client, tableName } = rig.database;
  for (let at = 0; at < items.length; at += 25) {
    const puts = items.slice(at, at + 25).map((item) => ({ PutRequest: { Item: { ...item, format: FIRST_FORMAT } } }));
    await client.send(new BatchWriteCommand({ RequestItems: { [tableName]: puts } }));
  }
  return { size, puzzleId: puzzle.id, board, scores: idsByScore.size, times: [], units: [] };
}

async function countIndex({ database: { client, tableName } }: Rig, puzzleId: string): Promise<number> {
  const query = {
    TableName: tableName,
    IndexName: TABLE.index.name,
    KeyConditionExpression: 'rankPk = :puzzle',
    ExpressionAttributeValues: { ':puzzle': puzzleId },
    Select: 'COUNT',
  } as const;
  let total = 0;
  for await (const { Count = 0 } of paginateQuery({ client }, { ...query })) total += Count;
  return total;
}
