/**
 * A DynamoDB table inside this process: the SDK's requests go straight to dynalite's actions, which keep their items and
 * index rows in SQLite. This depends on dynalite's internals, so its version is pinned.
 *
 * The calls that arrive in one turn of the event loop run one after another in one transaction, and are answered once
 * it is on the disk. So an item and its index row never disagree, and several processes can use the file at once.
 *
 * A finish stores its entry first and counts it afterwards. The transaction therefore also notes each entry in a journal,
 * where it stays until the request that wrote it has ended. After a crash, the journal lists all that may be uncounted.
 */
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { getIndexActions } from 'dynalite/db';
import { checkTypes, checkValidations } from 'dynalite/validations';
import { tableDefinition } from '../../lambdas/store/bulk/upkeep';
import { Database } from '../../lambdas/store/database';
import { after, DamagedRow, ROWS_SCHEMA, Rows } from './rows';
import { SQLITE_CODE, type Sqlite, sqliteCodeOf } from './sqlite-file';

export const LOCAL_TABLE = 'gridgames';
export const ITEM_PREFIX = 'item~';
const INDEX_PREFIX = 'index~';
export const TABLE = { ...tableDefinition(LOCAL_TABLE), TableStatus: 'ACTIVE' };
const SCHEMA = `${ROWS_SCHEMA}; CREATE TABLE file.journal (id INTEGER PRIMARY KEY, entry TEXT)`;
const ADD_TO_JOURNAL = 'INSERT OR REPLACE INTO journal VALUES (?, ?)';

type Done<Value = never> = (error: unknown, value?: Value) => void;
type Range = Partial<Record<'gt' | 'gte' | 'lt' | 'lte', string>> & { reverse?: boolean; limit: number };

/** An HTTP reply. dynalite throws its refusals, such as a failed condition, in this shape too. */
interface Reply {
  readonly statusCode: number;
  readonly body: object;
}

interface Call {
  /** Such as 'getItem'. */
  readonly action: string;
  readonly input: object;
  answer(reply: Reply): void;
}

export interface Failures {
  /** What a call is told when it meets damage. */
  readonly damaged: string;
  onFailedWrite(error: unknown): never;
}

/** Fills a new file with items, each under dynalite's key. The entries that `isUncounted` accepts go into the journal. */
export function fillTable(
  sqlite: Sqlite,
  items: Iterable<[string, string]>,
  isUncounted: (key: string) => boolean,
): void {
  sqlite.exec(`PRAGMA file.journal_mode = MEMORY; BEGIN; ${SCHEMA}`);
  const [rows, addToJournal] = [new Rows(sqlite), sqlite.prepare(ADD_TO_JOURNAL)];
  for (const [key, value] of items) {
    rows.put(key, value);
    for (const row of getIndexActions(TABLE.GlobalSecondaryIndexes, undefined, JSON.parse(value), TABLE).puts) {
      rows.put(INDEX_PREFIX + row.key, JSON.stringify(row.item));
      if (isUncounted(key)) addToJournal.run(null, JSON.stringify(row.item));
    }
  }
  sqlite.exec('COMMIT');
}

/** dynalite's key holds a hash, and then the partition key and the sort key in hexadecimal. */
export function describeKey(key: string): string {
  const [pk, sk] = [1, 2].map((part) => Buffer.from(key.split('/')[part] ?? '', 'hex'));
  return key.startsWith(ITEM_PREFIX) ? `the item ${pk} ${sk}` : `an index row of the leaderboard ${pk}`;
}

const unsigned = async <Request>(request: Request): Promise<Request> => request;

export function isDamage(error: unknown): boolean {
  const code = sqliteCodeOf(error);
  return error instanceof DamagedRow || code === SQLITE_CODE.corrupt || code === SQLITE_CODE.notADatabase;
}

export class EmbeddedTable {
  readonly database: Database;
  private readonly rows: Rows;
  private readonly store: object;
  private readonly queue: Call[] = [];
  private running?: Promise<void>;
  /** The journal's rows from `journalStart` up to `journalEnd` are in the file. */
  private journalStart = 0;
  private journalEnd = 0;
  /** The requests under way, the oldest first, each with the journal's end at the time that it began. */
  private readonly requests = new Set<{ readonly journalEnd: number }>();
  /** A write that failed in the open transaction, which must then not be committed. */
  private failedWrite?: unknown;

  constructor(
    private readonly sqlite: Sqlite,
    private readonly failures: Failures,
  ) {
    this.rows = new Rows(sqlite);
    const [items, index] = [this.level(ITEM_PREFIX), this.level(INDEX_PREFIX)];
    this.store = {
      options: { maxItemSize: 400 * 1024 },
      getTable: (_name: string, ...rest: Done<object>[]) => rest.at(-1)?.(null, TABLE),
      getItemDb: () => items,
      getIndexDb: () => index,
    };
    const transport = { requestHandler: { handle: this.handle.bind(this) }, signer: { sign: unsigned } };
    // The endpoint is never contacted. Naming one keeps the SDK from looking for the owner's credentials.
    this.database = new Database({ tableName: LOCAL_TABLE, endpoint: 'http://localhost', transport });
  }

  /** Keeps every entry that is written during `request` in the journal until `request` ends. */
  async journaled<Value>(request: () => Promise<Value>): Promise<Value> {
    const begun = { journalEnd: this.journalEnd };
    this.requests.add(begun);
    return request().finally(() => this.requests.delete(begun));
  }

  /** Passes `complete` the index rows that a dead process has left in the journal, and then empties the journal. */
  async emptyJournal(complete: (indexRows: string[]) => Promise<void>): Promise<void> {
    const left = this.sqlite.prepare('SELECT DISTINCT entry FROM journal').all();
    if (left.length === 0) return;
    await complete(left.map(({ entry }) => entry));
    this.sqlite.exec('DELETE FROM journal');
  }

  /** Answers every call, and then trims the journal, so that the next start has nothing to count again. */
  async settle(): Promise<void> {
    await this.running;
    try {
      this.trimJournal();
    } catch {
      // On a full disk the rows stay, which only costs that recount.
    }
  }

  private async handle(request: { headers: Record<string, string>; body: Uint8Array }): Promise<object> {
    const operation = request.headers['x-amz-target']?.split('.')[1] ?? '';
    const action = operation.charAt(0).toLowerCase() + operation.slice(1);
    const { statusCode, body } = await new Promise<Reply>((answer) => {
      this.queue.push({ action, input: JSON.parse(new TextDecoder().decode(request.body)), answer });
      this.running ??= this.runQueue();
    });
    return { response: { statusCode, headers: {}, body: Buffer.from(JSON.stringify(body)) } };
  }

  private async runQueue(): Promise<void> {
    while (this.queue.length > 0) {
      await nextTurn();
      const calls = this.queue.splice(0);
      const replies = await this.transact(calls).catch((error: unknown) => {
        this.sqlite.rollBack();
        if (!isDamage(error) && sqliteCodeOf(error) !== SQLITE_CODE.busy) this.failures.onFailedWrite(error);
        return calls.map(() => this.replyTo(error));
      });
      for (const [at, reply] of replies.entries()) calls[at]?.answer(reply);
    }
    this.running = undefined;
  }

  private async transact(calls: readonly Call[]): Promise<Reply[]> {
    const writes = calls.some(({ action }) => /put|update|delete|Write/.test(action));
    this.sqlite.exec(writes ? 'BEGIN IMMEDIATE' : 'BEGIN');
    this.failedWrite = undefined;
    const replies: Reply[] = [];
    for (const call of calls) {
      replies.push(await this.perform(call).catch((error: unknown) => this.replyTo(error)));
      if (this.failedWrite) throw this.failedWrite;
    }
    if (writes) this.trimJournal();
    this.sqlite.exec('COMMIT');
    return replies;
  }

  private perform({ action, input }: Call): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const { types, custom } = require(`dynalite/validations/${action}`);
      const checked = checkTypes(input, types);
      checkValidations(checked, types, custom, this.store);
      const done: Done<object> = (error, body = {}) => (error ? reject(error) : resolve({ statusCode: 200, body }));
      require(`dynalite/actions/${action}`)(this.store, checked, done);
    });
  }

  /** The SDK sends a call again after a 500, and not after a 400. */
  private replyTo(error: unknown): Reply {
    if (isDamage(error)) return { statusCode: 400, body: { __type: 'Damaged', message: this.failures.damaged } };
    const { statusCode = 500, body = { __type: 'InternalServerError', message: String(error) } } = Object(error);
    return { statusCode, body };
  }

  /** Deletes the journal's rows whose requests have ended. */
  private trimJournal(): void {
    const [oldest = { journalEnd: this.journalEnd }] = this.requests;
    if (this.journalStart === oldest.journalEnd) return;
    this.sqlite.prepare('DELETE FROM journal WHERE id < ?').run(oldest.journalEnd);
    this.journalStart = oldest.journalEnd;
  }

  /** The part of LevelDB's interface that dynalite uses. It needs no locks, since no two calls overlap. */
  private level(prefix: string): object {
    const write = (change: () => void, done: Done): void => {
      try {
        change();
      } catch (error) {
        this.failedWrite ??= error;
      }
      done(null);
    };
    return {
      lock: (_key: string, work: (release: (done: Done) => Done) => void) => work((done) => done),
      get: (key: string, done: Done<object>) =>
        done(null, JSON.parse(this.rows.get(prefix + key) ?? 'null') ?? undefined),
      del: (key: string, done: Done) => write(() => this.rows.delete(prefix + key), done),
      put: (key: string, value: object, done: Done) =>
        write(() => {
          const text = JSON.stringify(value);
          this.rows.put(prefix + key, text);
          if (prefix === INDEX_PREFIX && this.requests.size > 0)
            this.sqlite.prepare(ADD_TO_JOURNAL).run(this.journalEnd++, text);
        }, done),
      createValueStream: ({ gt, gte = '', lt = '\x7f', lte, reverse, limit }: Range) => {
        const [lower, upper] = [prefix + (gt ? after(gt) : gte), prefix + (lte ? after(lte) : lt)];
        const values = this.rows.between(lower, upper, reverse, limit < 0 ? undefined : limit);
        return Readable.from(values.map((value) => JSON.parse(value)));
      },
    };
  }
}
