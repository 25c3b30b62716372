declare module 'dynalite' {
  import type { Server } from 'node:http';

  export default function dynalite(options?: { path?: string; createTableMs?: number }): Server;
}

declare module 'dynalite/db' {
  import type { Level } from 'level';

  export type Done = (error: unknown) => void;

  /** dynalite gives the writes callbacks. */
  export interface Files extends Pick<Level<string, { TableStatus?: string }>, 'open' | 'clear' | 'iterator' | 'once'> {
    put(key: string, value: unknown, done: Done): void;
    del(key: string, done: Done): void;
  }

  const stores: { create(options: object): { db: Files } };
  export default stores;
}
