/** Types for the packages of this folder that ship none. */

declare module 'dynalite' {
  export default function dynalite(options: { createTableMs: number }): import('node:http').Server;
}

declare module 'dynalite/db' {
  export function createKey(item: object, table: object): string;
  export function getIndexActions(
    indexes: unknown,
    oldItem: undefined,
    item: object,
    table: object,
  ): { puts: { key: string; item: object }[] };
}

declare module 'dynalite/validations' {
  export function checkTypes(input: object, types: object): object;
  export function checkValidations(input: object, types: object, custom: unknown, store: object): void;
}

declare module 'snappyjs' {
  export function uncompress(compressed: Buffer): Buffer;
}

declare module 'crc-32/crc32c' {
  export function buf(bytes: Uint8Array): number;
}
