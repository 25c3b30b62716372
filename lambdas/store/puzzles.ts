import type { Puzzle } from '../../shared/engine/puzzle';
import type { Database } from './database';
import { bestKey, isId, type Key, puzzleKey, searchKey } from './keys';

interface PuzzleItem extends Key {
  readonly kind: string;
  readonly board: string;
  readonly moveLimit: number | null;
}

/** The best line known for a puzzle, in the kind's notation. */
export interface BestLine {
  readonly score: number;
  readonly line: string;
  readonly optimal: boolean;
  readonly upperBound: number;
}

export class Puzzles {
  constructor(private readonly database: Database) {}

  async get(id: string): Promise<Puzzle | undefined> {
    const item = isId(id) ? await this.database.get<PuzzleItem>(puzzleKey(id)) : undefined;
    return item && { id, kind: item.kind, board: item.board.split('\n'), moveLimit: item.moveLimit };
  }

  /** Stores a puzzle if it is new. It reads first, because most games are of a known puzzle, and a refused write costs five times a read. */
  async ensure({ id, kind, board, moveLimit }: Puzzle): Promise<void> {
    if (await this.get(id)) return;
    const item: PuzzleItem = { ...puzzleKey(id), kind, board: board.join('\n'), moveLimit };
    await this.database.putIfMissing(item);
  }

  getBest(puzzleId: string): Promise<BestLine | undefined> {
    return this.database.get<BestLine>(bestKey(puzzleId));
  }

  /** Returns false while another search of this puzzle or game is under way. A claim expires by itself, in case its holder dies. */
  claimSearch(puzzleId: string, now: Date, forMs: number): Promise<boolean> {
    const item = { ...searchKey(puzzleId), expiresAt: Math.ceil((now.getTime() + forMs) / 1000) };
    return this.database.put(item, {
      ConditionExpression: 'attribute_not_exists(pk) OR expiresAt <= :now',
      ExpressionAttributeValues: { ':now': Math.floor(now.getTime() / 1000) },
    });
  }

  /** Stores the line unless an equally good one is stored already, and returns whichever is then stored. */
  async offerBest(puzzleId: string, best: BestLine): Promise<BestLine> {
    const { score, line, optimal, upperBound } = best;
    const item: Key & BestLine = { ...bestKey(puzzleId), score, line, optimal, upperBound };
    const kept = await this.database.put(item, {
      ConditionExpression: 'attribute_not_exists(pk) OR score < :score',
      ExpressionAttributeValues: { ':score': score },
    });
    return kept ? best : ((await this.getBest(puzzleId)) ?? best);
  }
}
