/** Writes each student's report, to a folder or to a zip that Moodle takes. It never overwrites a file. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { printable } from '../../../shared/text/text';
import { CommandError, explained, shown } from '../../command';
import { typeOf, writeFiles } from '../folders';
import { isZip } from '../submissions/archives';
import type { StudentMarks } from './gradebook';
import { formatReport } from './report';

export interface Feedback {
  add(marks: StudentMarks): void;
  close(): Promise<void>;
}

/** A place that cannot be written is refused now, and not after the first student. */
export function openFeedback(path: string, warn: (line: string) => void): Feedback {
  const zip = isZip(path) ? new ZipFile() : undefined;
  if (zip && existsSync(path)) throw new CommandError(`${shown(path)} exists already. Name a new file`);
  writeFiles(zip ? dirname(path) : path, []);
  // Some disks do not tell Ann from ann.
  const taken = new Set<string>();
  return {
    add(marks) {
      const { student, participant } = marks;
      const text = Buffer.from(`${printable(student, 200)}\n\n${formatReport(marks)}\n`);
      const plain = [...student.replace(/[\p{Cc}<>:"/\\|?*]|^[.~]/gu, '_')].slice(0, 60).join('');
      // Moodle's upload splits a name at its underscores, and finds the student by the second piece.
      const stem =
        zip && participant
          ? `${plain.replaceAll('_', ' ').trim()}_${participant}_assignsubmission_file_feedback`
          : plain;
      const differs = (file: string): boolean =>
        existsSync(file) && !(typeOf(file) === 'file' && readFileSync(file).equals(text));
      let name = `${stem}.txt`;
      for (let copy = 2; taken.has(name.toLowerCase()) || differs(join(path, name)); copy++)
        name = `${stem} (${copy}).txt`;
      taken.add(name.toLowerCase());
      if (name !== `${stem}.txt`) warn(`${shown(stem)}.txt exists already, so the report is in ${shown(name)}`);
      if (zip) zip.addBuffer(text, name);
      else writeFiles(path, [[name, text]]);
    },
    async close() {
      if (!zip) return;
      zip.end();
      const bytes = await buffer(zip.outputStream);
      explained(`write ${shown(path)}`, () => writeFileSync(path, bytes, { flag: 'wx' }));
    },
  };
}
