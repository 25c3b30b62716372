/** What a kind supplies so that it can be set as a programming exercise. */
import type { Random } from '../../../shared/engine/random';
import type { Dialogue } from '../../terminal/dialogue';
import type { Run } from '../programs/run';

export interface Exercise {
  readonly name: string;
  /** In the order of the report. */
  readonly topics: readonly Topic[];
  /** The parts of the mark, with their default weights. */
  readonly weights: Weights;
  /** The course's versions of the exercise, with the default first. Empty if there is only one. */
  readonly editions: readonly Edition[];
  /** Drafts a case for each rule. The same random numbers give the same cases. */
  draftCases(random: Random): Draft[];
  /** Plays the kind's terminal game on the files in the folder. */
  play(dialogue: Dialogue, folder: string): Promise<void>;
  /** Finds the first fact that a program got wrong, among the aspects given (by default, all). */
  compare(expected: string, run: Run, aspects?: readonly Aspect[]): Difference | undefined;
  /** Whether the program played the game to its end, rightly or not. */
  isFinished(expected: string, run: Run): boolean;
  /** Whether a move changed the board in this output. */
  showsMove(expected: string, output: string): boolean;
  /** Names a mistake that shows only in which cases fail. */
  diagnose?(cases: readonly { files: ReadonlyMap<string, Buffer>; passed: boolean }[]): string | undefined;
  /** Judges an optional part of the exercise, which is marked apart from the cases. */
  compareBonus?(expected: string, run: Run): Difference | 'right' | 'left out';
}

export type Weights = Readonly<Record<string, number>>;

/** The parts of a program's behaviour on which a case can be judged. */
export const ASPECTS = [
  /** The starting board is printed. */
  'start',
  /** Each move changes the right cells, or is refused. */
  'moves',
  /** Jewels end up in the right rows after a move. */
  'falls',
  /** A move earns the right points, in whatever way the program reports them. */
  'points',
  /** The score is printed after each move. */
  'scores',
  /** The sum of the points is printed. */
  'total',
  /** A refused move gets a message. */
  'refusals',
  /** The rank and the neighbours on the leaderboard. */
  'rank',
  /** The files that the game saves. */
  'saved',
  /** The program ends by itself, and does not crash before the game is over. */
  'ending',
] as const;
export type Aspect = (typeof ASPECTS)[number];

/**
 * A group of cases that is marked together. A case's name decides its topic, so a teacher's own case can
 * join a topic by its name.
 */
export interface Topic {
  readonly name: string;
  /**
   * Patterns for the words of a case's name, each with the aspects to judge, and with its part of the mark if that is
   * not named as the topic is. The first match counts.
   */
  readonly cases: readonly (readonly [words: RegExp, aspects: readonly Aspect[], part?: string])[];
}

export interface Edition {
  readonly name: string;
  /** Set if the edition's programs use files in place of standard input and output. */
  readonly files?: { readonly arguments: readonly string[]; readonly input: string; readonly output: string };
  /** Matches the names of the cases that this edition's text rules out. */
  readonly leavesOut?: RegExp;
  /** Turns what the terminal game printed into this edition's wording. */
  reword?(dialogue: string): string;
}

/** Groups of cases that are left out unless the flag of that name asks for them. */
export const EXTRAS = ['open-rules', 'odd-input'] as const;
export type Extra = (typeof EXTRAS)[number];

/** A case before the terminal game has supplied its expected output. */
export interface Draft {
  /** A few words, which become the folder's name. */
  readonly name: string;
  /** One sentence for the student who fails the case. */
  readonly rule: string;
  readonly input: readonly string[];
  readonly files?: Readonly<Record<string, string>>;
  readonly extra?: Extra;
}

export interface Difference {
  /**
   * The sort of mistake, such as "rank" or "move/refused". Failures of one sort are reported together. Within a topic,
   * so are sorts that agree up to the slash.
   */
  readonly sort: string;
  /** Such as "The grid after move 2 (7 3)". */
  readonly where: string;
  /** The board on which the move was made. */
  readonly before?: string;
  readonly expected: string;
  /** What the program gave instead. */
  readonly came: string;
  /** The fact is absent from the output, so a crash, if there was one, may be the real cause. */
  readonly missing?: boolean;
  /** Advice that the case's own rule does not give. */
  readonly hint?: string;
}

/** Stands for a fact that is missing from one of the two outputs. */
export const NOTHING = '(nothing)';

/**
 * Finds where a program's list first differs from the expected one. An item that only repeats the one before it is
 * skipped, since a program may print the board again after a refusal.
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
 * No board has lower-case letters, so the prompt runs to the last of those, or to the last `:`, `?` or `>`.
 */
export function splitPrompt(line: string): { prompt: string; rest: string } {
  const prompt = /^.*(?:[:?>]|\p{Ll}[.!)\]]*)/su.exec(line)?.[0] ?? '';
  return { prompt, rest: line.slice(prompt.length) };
}
