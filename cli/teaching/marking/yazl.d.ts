declare module 'yazl' {
  export class ZipFile {
    readonly outputStream: import('node:stream').Readable;
    addBuffer(bytes: Buffer, path: string): void;
    end(): void;
  }
}
