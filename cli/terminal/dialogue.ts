/** Questions and answers, the same for someone typing and for a redirected command file. */

import type { Outcome } from '../../shared/engine/outcome';
import { isTitle, parseField } from '../../shared/text/leaderboard-text';
import { parseName } from '../../shared/text/name';
import { printable, trimFiller } from '../../shared/text/text';
import { CommandError } from '../command';
import { inputLines } from './input-lines';
import type { Streams } from './streams';

/** Reads an answer, or gives the one line that says why it cannot be used. */
export type AnswerReader<Answer> = (line: string) => Outcome<Answer>;

export class Dialogue {
  readonly #streams: Streams;
  readonly #lines: AsyncGenerator<string>;
  #mayMeetTitle: boolean;

  private constructor(streams: Streams) {
    this.#streams = streams;
    this.#lines = inputLines(streams.input);
    this.#mayMeetTitle = !streams.typed;
  }

  /** Lets go of the input afterwards, since an open terminal would keep the process alive. */
  static async hold(streams: Streams, talk: (dialogue: Dialogue) => Promise<void>): Promise<void> {
    const dialogue = new Dialogue(streams);
    try {
      await talk(dialogue);
    } finally {
      await dialogue.#lines.return(undefined);
    }
  }

  get coloured(): boolean {
    return this.#streams.coloured;
  }

  say(...lines: string[]): Promise<void> {
    return this.#streams.write(`${lines.join('\n')}\n`);
  }

  /** Asks until an answer can be used. */
  async ask<Answer>(prompt: string, read: AnswerReader<Answer>): Promise<Answer> {
    for (;;) {
      await this.#streams.write(prompt);
      const line = await this.#nextLine(prompt, read).catch(async (error: unknown) => {
        // The error gets a line of its own.
        if (prompt) await this.say('');
        throw error;
      });
      if (!this.#streams.typed) await this.say(echoOf(line));
      const answer = read(line);
      if (answer.ok) return answer.value;
      await this.say(answer.refusal.detail);
    }
  }

  askName(): Promise<string> {
    return this.ask('Enter name: ', (line) => parseName(parseField(line)));
  }

  async #nextLine(prompt: string, read: AnswerReader<unknown>): Promise<string> {
    const { typed, write } = this.#streams;
    for (;;) {
      const { done, value: line } = await this.#lines.next();
      if (done) throw new CommandError('The input ended before the game did, so nothing was recorded');
      if (!typed && line.includes('\0')) throw new CommandError('The input is binary data, not text');
      const words = trimFiller(line);
      if (words === '') {
        if (typed) await write(prompt);
        continue;
      }
      // `Yes:` is a mistyped answer, and is refused aloud.
      const skip = this.#mayMeetTitle && isTitle(words) && !read(words.slice(0, -1)).ok;
      this.#mayMeetTitle = false;
      if (!skip) return line.trim();
    }
  }
}

function echoOf(line: string): string {
  return line.replace(/[^\t]+/g, (text) => printable(text, text.length));
}
