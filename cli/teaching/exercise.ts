/** What a kind supplies to be set as a programming exercise. */
import type { Random } from '../../shared/engine/random';
import type { Dialogue } from '../terminal/dialogue';

export interface Exercise {
  readonly name: string;
  /** A case for each rule. The same numbers give the same cases. */
  draftCases(random: Random): Draft[];
  /** The kind's terminal game, on the files in the folder. */
  play(dialogue: Dialogue, folder: string): Promise<void>;
  /** The first fact of the expected output that a program got wrong. */
  compare(expected: string, output: Output): Difference | undefined;
  /** An optional part, marked apart from the rest. */
  compareBonus?(expected: string, output: Output): Difference | 'right' | 'left out';
}

/** Cases that are left out unless asked for, by the flag of this name. */
export const EXTRAS = ['open-rules', 'odd-input'] as const;
export type Extra = (typeof EXTRAS)[number];

/** A case before the terminal game has supplied its expected output. */
export interface Draft {
  /** A few words. They become the folder's name. */
  readonly name: string;
  /** One sentence for the student who fails it. */
  readonly rule: string;
  readonly input: readonly string[];
  readonly files?: Readonly<Record<string, string>>;
  readonly extra?: Extra;
}

export interface Output {
  readonly stdout: string;
  readonly stderr: string;
}

export interface Difference {
  /** Such as "The grid after move 2 (7 3)". */
  readonly where: string;
  /** The board on which the move was made. */
  readonly before?: string;
  readonly expected: string;
  readonly came: string;
  /** The rule for a fact that every case has, which the case's own rule would not explain. */
  readonly hint?: string;
}

/** Stands for a fact that is missing from one of the two outputs. */
export const NOTHING = '(nothing)';

/**
 * Where two lists first differ, and what came there. An item that only repeats the one before it is passed over, since
 * a program may print the board again after a refusal.
 */
export function firstMismatch<Item>(
  expected: readonly Item[],
  came: readonly Item[],
  start?: Item,
): { index: number; came: Item | undefined } | undefined {
  let next = 0;
  for (let index = 0; index <= expected.length; index++, next++) {
    const first = came[next];
    const previous = expected[index - 1] ?? start;
    while (next < came.length && came[next] !== expected[index] && came[next] === previous) next++;
    if (came[next] !== expected[index]) return { index, came: index < expected.length ? first : came[next] };
  }
  return undefined;
}

/**
 * A program that does not echo its input leaves no line end after a prompt, so what follows starts on the prompt's line.
 * No board has small letters.
 */
export function splitPrompt(line: string): { prompt: string; rest: string } {
  const prompt = /^.*(?:[:?>]|\p{Ll}[.!)\]]*)/su.exec(line)?.[0] ?? '';
  return { prompt, rest: line.slice(prompt.length) };
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  const item = items[random(items.length)];
  if (item === undefined) throw new Error('There is nothing to pick from');
  return item;
}

export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const left = [...items];
  return items.flatMap(() => left.splice(random(left.length), 1));
}
