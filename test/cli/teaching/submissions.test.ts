import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unpack } from '../../../cli/teaching/submissions/archives';
import { readClass } from '../../../cli/teaching/submissions/roster';
import { folderWith } from '../../support/run';
import { zipOf } from '../../support/zip';

/** Each student's paths, or why their submission is refused. */
async function read(path, warn = () => {}) {
  const found = {};
  for (const { student, items } of await readClass(path, true, warn)) {
    found[student] = await unpack(items()).then(
      ({ files }) => [...files.keys()],
      ({ message }) => message,
    );
  }
  return found;
}

const asZip = async (files) => join(folderWith({ 'all.zip': await zipOf(files) }), 'all.zip');

function asFolder(files) {
  const folder = folderWith();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

describe.each([
  ['zip', asZip],
  ['folder', asFolder],
])("Moodle's %s", (_, pack) => {
  test.each(['', 'Assignment 4/'])('gives every student their name and files, inside %j', async (wrapper) => {
    const own = await zipOf({ 'src/Main.java': '', '__MACOSX/src/._Main.java': '', 'venv/lib/pip.py': '' });
    const files = {
      'Zoe\u0308 van_Dijk_101_assignsubmission_file_/b1.ZIP': own,
      'Zoe\u0308 van_Dijk_101_assignsubmission_onlinetext_/onlinetext.html': '',
      'Ann Lee_102_assignsubmission_file/game.py': '',
      'Ann Lee_103_assignsubmission_file_Main.java': '',
      'Ann Lee_103_assignsubmission_file_Grid.java': '',
      'Bo.zip': await zipOf({ 'work/again.zip': own }),
      'Cy.c': '',
      'grades.csv': '',
    };
    const warn = jest.fn();
    const wrapped = Object.fromEntries(Object.entries(files).map(([path, content]) => [wrapper + path, content]));
    expect(await read(await pack(wrapped), warn)).toEqual({
      'Ann Lee (102)': ['game.py'],
      'Ann Lee (103)': expect.arrayContaining(['Main.java', 'Grid.java']),
      Bo: ['work/src/Main.java'],
      Cy: ['Cy.c'],
      'Zoë van_Dijk': ['onlinetext.html', 'src/Main.java'],
    });
    expect(warn.mock.calls).toEqual([['grades.csv is no folder or zip, so it is left out']]);
  });
});

test("Canvas's and Blackboard's files are gathered by student, under their own names", async () => {
  const attempt = (user, day) => `Project_1_${user}_attempt_2026-03-0${day}-10-15-00`;
  const names = [
    'leeann_11_901_main.py',
    'leeann_11_902_game_rules-1.py',
    'libo_LATE_12_903_Main.java',
    'libo_13_text.html',
    `${attempt('cng', 1)}_old.py`,
    `${attempt('cng', 2)}_main.py`,
    `${attempt('cng', 2)}_my_game.py`,
    `${attempt('doz', 1)}.txt`,
  ];
  expect(await read(await asZip(Object.fromEntries(names.map((name) => [name, '']))))).toEqual({
    leeann: ['main.py', 'game_rules.py'],
    'libo (12)': ['Main.java'],
    'libo (13)': ['libo_13_text.html'],
    cng: ['main.py', 'my_game.py'],
    doz: [`${attempt('doz', 1)}.txt`],
  });
});

test("a file that is named like another student's stays with the student who handed it in", async () => {
  const own = 'Bo_12_assignsubmission_file_main.py';
  expect(await read(asFolder({ [`Ann_11_assignsubmission_file_${own}`]: '' }))).toEqual({ Ann: [own] });
});

test('folders and zips that a teacher numbered are not taken for one student of Canvas', async () => {
  const zip = await zipOf({ 'main.py': '' });
  const files = { 'lab_3_101_Ann.zip': zip, 'lab_3_102_Bo.zip': zip };
  expect(Object.keys(await read(asFolder(files)))).toEqual(['lab_3_101_Ann', 'lab_3_102_Bo']);
});

test('a bad archive is refused for its own student only', async () => {
  let nested = await zipOf({ 'Main.java': '' });
  for (let depth = 0; depth < 3; depth++) nested = await zipOf({ 'inner.zip': nested });
  const claiming = async (size) => {
    const zip = await zipOf({ 'Main.java': 'x'.repeat(1000) });
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  };
  const path = await asZip({
    'cut/a.zip': nested.subarray(0, 50),
    'deep/a.zip': nested,
    'fine/Main.java': '',
    'large/a.zip': await claiming(2 ** 31),
    'leaves/a.zip': await zipOf({ '^^/Main.java': '' }, { compress: false }),
    'leaves too/^^/^^/Main.java': '',
    'lies/a.zip': await claiming(10),
    [`long/${'a/'.repeat(40)}Main.java`]: '',
  });
  expect(await read(path)).toEqual({
    cut: expect.stringContaining('a.zip: it is damaged'),
    deep: expect.stringContaining('zips nested over 3 deep'),
    fine: ['Main.java'],
    large: expect.stringContaining('over 100 MB'),
    leaves: expect.stringContaining('leaves its folder: ../Main.java'),
    'leaves too': expect.stringContaining('leaves its folder: ../../Main.java'),
    lies: expect.stringContaining('it is damaged'),
    long: expect.stringContaining('folders nested over 30 deep'),
  });
});

test('names are read as macOS and Windows write them', async () => {
  const zip = await zipOf({ 'Çağla/src/Main.java': '', 'Bo/Main.java': '' });
  // The first entry loses its flag for UTF-8, and gets backslashes.
  const directory = zip.indexOf('PK\x01\x02');
  zip[directory + 9] = 0;
  zip.write('\\src\\', zip.indexOf('/src/', directory));
  expect(await read(join(folderWith({ 'all.zip': zip }), 'all.zip'))).toEqual({
    Bo: ['Main.java'],
    Çağla: ['src/Main.java'],
  });
});

test("a link in a student's folder is not followed", async () => {
  const folder = asFolder({ 'Ann/game.py': '' });
  symlinkSync('..', join(folder, 'Ann/circle'));
  expect(await read(folder)).toEqual({ Ann: ['game.py'] });
});

test("only a student's own files count towards the limit", async () => {
  const filesIn = (folder) => Array.from({ length: 5001 }, (_, index) => ({ path: `${folder}/${index}`, size: 0 }));
  const main = { path: 'main.py', size: 0, read: async () => Buffer.alloc(0) };
  const { files } = await unpack([...filesIn('venv'), ...filesIn('.git'), ...filesIn('__MACOSX'), main]);
  expect([...files.keys()]).toEqual(['main.py']);
  await expect(unpack(filesIn('src'))).rejects.toThrow('over 5000 files');
});
