/** Picks out what matters in a program's standard error. */
import { LINE_END } from '../../../shared/text/text';

/** How Java, Python and Node name an exception, and then how C++ does. */
const EXCEPTION =
  /^(?:Exception in thread "[^"]*" |Caused by: )?([\w.$]*(?:Exception|Error)(?::.*)?)$|throwing an instance of '(.+)'/;
/** A stack frame inside Java's or Node's own library, which says nothing about the student's code. */
const LIBRARY_FRAME = /^\s*at (?:java\.|jdk\.|sun\.|.*\bnode:)/;
/** A run's folder has a random name. It is cut from messages, so that a report is the same at every run. */
const TEMPORARY_FOLDER = /(?<![\w/.-])[\w/.-]*\/gridgames-\w{6}\//g;
const KEPT_AT_EACH_END = 4;

/**
 * The first exception that the text names, with its message, since later ones often only follow from it. Java prints
 * the cause of an exception after it.
 */
export function exceptionIn(stderr: string): string | undefined {
  const matches = linesOf(stderr).flatMap((line) => [EXCEPTION.exec(line)].filter((match) => match !== null));
  const match = matches.find((_, index) => !matches[index + 1]?.input.startsWith('Caused by'));
  return match?.[1] ?? match?.[2];
}

/** A program that has said that a file is missing often carries on, and then crashes for want of its content. */
export function missingFileIn(output: string): string | undefined {
  const line = linesOf(output).find((text) => /No such file|cannot find the file|file.{0,30}not ?found/i.test(text));
  return line && (exceptionIn(line) ?? line);
}

/** The first and the last lines, since Java starts with the place of a crash and Python ends with it. */
export function excerptOf(stderr: string): string | undefined {
  const lines = linesOf(stderr).filter((line) => !LIBRARY_FRAME.test(line));
  const surplus = lines.length - 2 * KEPT_AT_EACH_END;
  return (surplus > 1 ? lines.toSpliced(KEPT_AT_EACH_END, surplus, '…') : lines).join('\n') || undefined;
}

function linesOf(text: string): string[] {
  return text
    .split(LINE_END)
    .map((line) => line.slice(0, 500).replace(TEMPORARY_FOLDER, '').trimEnd())
    .filter(Boolean);
}
