/**
 * Memory that one search after another uses for its large arrays. Left to the collector, the arrays of two or three
 * searches would be held at once. The system supplies a page only when it is first written, so a small search is cheap.
 */

interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
}

export class Arena {
  private readonly buffer: ArrayBuffer;
  private used = 0;

  constructor(bytes = 0) {
    this.buffer = new ArrayBuffer(bytes);
  }

  /** The array may hold what an earlier search left. One that does not fit gets memory of its own. */
  take<T>(Type: ArrayType<T>, length: number): T {
    const bytes = Math.ceil((length * Type.BYTES_PER_ELEMENT) / 8) * 8;
    if (this.used + bytes > this.buffer.byteLength) return new Type(new ArrayBuffer(bytes), 0, length);
    this.used += bytes;
    return new Type(this.buffer, this.used - bytes, length);
  }

  /** Makes all of it free again. No array that was taken may still be in use. */
  clear(): void {
    this.used = 0;
  }
}
