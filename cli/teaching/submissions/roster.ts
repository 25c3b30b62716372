/** Finds the students in a class's folder or zip, and the files that belong to each. */
import { basename, join, parse, resolve } from 'node:path';
import { CommandError, shown } from '../../command';
import { byName, isHidden, listFolder, typeOf } from '../folders';
import { type Group, groupBy } from '../lists';
import { fileItem, folderItems, type Item, isZip, zipItems } from './archives';
import { isSource } from './languages';

export interface Submission {
  readonly student: string;
  /** The number by which Moodle knows the student in this assignment. */
  readonly participant?: string;
  /** Set if the submission is a folder on the disk. */
  readonly folder?: string;
  items(): Iterable<Item>;
}

/** A file or a folder at the top of the class's folder or zip. */
interface Part {
  readonly name: string;
  readonly isFolder: boolean;
  /** Set for a folder on the disk. */
  readonly folder?: string;
  items(): Iterable<Item>;
  /** What a folder holds. */
  parts(): Part[];
}

/**
 * How course sites name what a student handed in. `file` is the name that the student gave it, and may itself look like
 * such a name, so the first match in a name counts.
 */
const SITES = [
  // Moodle names a folder so, or in a download without folders, each file.
  /^(?<student>.+?)_(?<id>(?<participant>\d+))_assignsubmission_[a-z]+(?:_(?<file>.+))?/,
  // Blackboard adds a receipt, without a name of its own, to each attempt.
  /^(?<id>.+?_(?<student>[^_]+))_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$/,
  // Canvas numbers each upload, and adds -1 to a name that the student has used before.
  /^(?<student>[^_]+)_(?:LATE_|late_)?(?<id>\d+)_(?:\d+_(?<file>.+?)(?:-\d+)?(?<type>\.\w+)|text\.html|link\.html)$/,
];
const MOST_FILES_IN_A_CLASS = 200_000;

/** A loose source file counts as a submission only if `builds`. `warn` is called for each file that is left out. */
export async function readClass(path: string, builds: boolean, warn: (line: string) => void): Promise<Submission[]> {
  const zipped = typeOf(path) === 'file';
  const parts = unwrapped(
    zipped ? partsOfZip(await zipItems(path, path, MOST_FILES_IN_A_CLASS)) : partsOfFolder(path),
    zipped,
  );
  const folders = new Set(parts.flatMap(({ name, isFolder }) => (isFolder ? name : [])));
  const submitted = parts.filter(({ name, isFolder }) => {
    if (isFolder || labelOf(name)) return true;
    const isProgram = isZip(name) || (builds && isSource(name));
    if (isProgram && !folders.has(parse(name).name)) return true;
    warn(`${shown(name)} ${isProgram ? 'has a folder of the same name' : 'is no folder or zip'}, so it is left out`);
    return false;
  });
  const groups = groupBy(submitted, ({ name }) => labelOf(name)?.id ?? `/${name}`);
  // A teacher's lab_3_101_Ann.zip and lab_3_102_Bo.zip look like two uploads by one student of Canvas.
  const isNumbered =
    groups.length === 1 && submitted.length > 1 && submitted.every(({ name }) => labelOf(name)?.type === '.zip');
  const students = isNumbered
    ? submitted.map((part) => ({ ...part, id: part.name, student: parse(part.name).name }))
    : groups.map(studentOf);
  if (students.length === 0) throw new CommandError(`${shown(path)} needs a subfolder or a zip for each student`);
  const hasNamesake = (name: string): boolean => students.filter(({ student }) => student === name).length > 1;
  return students
    .map(({ id, student, ...rest }) => ({ ...rest, student: hasNamesake(student) ? `${student} (${id})` : student }))
    .sort((a, b) => byName(a.student, b.student));
}

/** One student's folder, zip or source file. */
export function readSubmission(path: string): Submission {
  const { name, folder, items } = partOnDisk(path);
  return { student: name, folder, items };
}

function labelOf(name: string): Partial<Record<string, string>> | undefined {
  return SITES.map((site) => site.exec(name)?.groups).find(Boolean);
}

/** A site gives a student a part for each file, text or attempt. Only the last attempt counts. */
function studentOf(all: Group<Part>): Submission & { id: string } {
  const [first] = all;
  const plainName = first.isFolder ? first.name : parse(first.name).name;
  const { student = plainName, id = first.name, participant } = labelOf(first.name) ?? {};
  const attemptOf = ({ name }: Part): string => labelOf(name)?.attempt ?? '';
  const parts = all.filter((part) => all.every((other) => attemptOf(other) <= attemptOf(part)));
  function* items(): Generator<Item> {
    for (const part of parts) {
      const { file = part.name, type = '' } = labelOf(part.name) ?? {};
      for (const item of part.items()) yield { ...item, path: part.isFolder ? item.path : file + type };
    }
  }
  // macOS stores an accent apart from its letter, and the name would then not match a class list.
  return { student: student.normalize(), id, participant, folder: all.length === 1 ? first.folder : undefined, items };
}

/** Unpacking Moodle's zip, or zipping a class's folder, often puts one more folder around the students. */
function unwrapped(parts: Part[], zipped: boolean): Part[] {
  const [only] = parts;
  if (!only?.isFolder || parts.length > 1 || labelOf(only.name)) return parts;
  const inner = only.parts();
  return zipped || inner.some(({ name }) => labelOf(name)) ? inner : parts;
}

function partsOfFolder(folder: string): Part[] {
  return listFolder(folder).map(({ name }) => partOnDisk(join(folder, name)));
}

function partOnDisk(path: string): Part {
  const name = basename(resolve(path));
  if (typeOf(path) !== 'folder') return { name, isFolder: false, items: () => [fileItem(path, name)], parts: () => [] };
  return { name, isFolder: true, folder: path, items: () => folderItems(path), parts: () => partsOfFolder(path) };
}

function partsOfZip(items: readonly Item[]): Part[] {
  const topOf = ({ path }: Item): string => /^\/*[^/]*\/?/.exec(path)?.[0] ?? '';
  return groupBy(items, topOf).flatMap((group) => {
    const top = topOf(group[0]);
    const name = top.replaceAll('/', '');
    if (name === '' || isHidden(name)) return [];
    const isFolder = top.endsWith('/');
    const inner = isFolder ? group.map((item) => ({ ...item, path: item.path.slice(top.length) })) : group;
    return { name, isFolder, items: () => inner, parts: () => partsOfZip(inner) };
  });
}
