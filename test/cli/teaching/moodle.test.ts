/** From Moodle's zip and worksheet to the files that it takes back. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { readWorksheet } from '../../../cli/teaching/marking/worksheet';
import { zipItems } from '../../../cli/teaching/submissions/archives';
import { folderWith, runCommand } from '../../support/run';
import { zipOf } from '../../support/zip';

const ENGLISH = `\ufeffIdentifier,"Full name","ID number",Status,Grade,"Maximum grade","Grade can be changed","Last modified (submission)","Online text","Last modified (grade)","Feedback comments"
"Participant 4711","Ann Lee",901,Submitted,,30.00,Yes,"Monday, 2 March 2026, 9:15 AM",=1+1,-,"- see me"
"Participant 471","Bo Li",902,"No submission",,30.00,Yes,-,,-,
`;
const GERMAN = `ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Bewertung);Feedback als Kommentar\r
Teilnehmer/in4711;Jörg Öz;Zur Bewertung abgegeben;3,00;12,50;Ja;-;7\r
`;

function fill(text, mark, warn = () => {}, error = undefined) {
  const worksheet = readWorksheet(join(folderWith({ 'grades.csv': text }), 'grades.csv'), warn);
  worksheet.checkRows([{ name: 'Ann Lee', participant: '4711' }]);
  return parse(worksheet.fill([{ student: 'Ann Lee', participant: '4711', mark, error }]), { bom: true });
}

test("the grade is scaled, a student's text stays text, and nothing else changes", () => {
  const [headings, ann, bo] = parse(ENGLISH, { bom: true });
  expect(fill(ENGLISH, 85)).toEqual([headings, ann.with(4, '25.50').with(8, "'=1+1"), bo]);
});

test('a student whose online text is her name is not taken for a team', () => {
  expect(fill(ENGLISH.replace('=1+1', 'Ann Lee'), 100)[1][4]).toBe('30.00');
});

test('a program that could not be started gets no grade', () => {
  expect(fill(ENGLISH, 0, undefined, 'Cannot start Ann/game: there is no such program')[1][4]).toBe('');
});

test('a German worksheet that a spreadsheet saved keeps its headings and its decimal comma', () => {
  const warn = jest.fn();
  const [headings, row] = parse(GERMAN, { delimiter: ';' });
  expect(fill(Buffer.from(`sep=;\r\n${GERMAN};;;;;;;\r\n`, 'latin1'), 50, warn)).toEqual([
    headings,
    row.with(3, '6,25'),
  ]);
  expect(warn.mock.calls).toEqual([['Ann Lee had the grade 3,00, and now has 6,25']]);
});

test.each([
  ['a scale', ENGLISH.replaceAll('30.00', '"Fail\nPass"'), 'A scale cannot be filled in'],
  ['a word for a grade', ENGLISH.replace('submission",,', 'submission",absent,'), "'absent' stands where"],
  ['another assignment', ENGLISH.replace('4711', '5711'), 'no row matches'],
  ['teams', ENGLISH.replace('"Ann Lee",901', 'Cy,"Ann Lee"'), 'Ann Lee is a team'],
  ['a team whose name Moodle has changed', ENGLISH.replace('"Ann Lee",901', 'Cy,Ann_Lee?'), 'Ann Lee is a team'],
  ['a row below the headings', ENGLISH.replace('\n', '\n,,,,points,points,,,,,\n'), 'needs a participant'],
  ['a short row', `${ENGLISH}Total,2\n`, "the row 'Total,2'"],
  ['another file', 'student,mark\nAnn,3\n', 'Download grading worksheet'],
])('a worksheet with %s is refused', (_, text, cause) => {
  expect(() => fill(text, 100)).toThrow(cause);
});

describe('one command', () => {
  const PG = join(__dirname, '../cases/pg-classic');
  const CHECK = ['check', 'pg', '--cases', PG, '--timeout', '50', '--no-sandbox', '--each', 'all.zip'];
  const check = (cwd, ...flags) => runCommand([...CHECK, ...flags, '--', 'bash', '{}/game.sh'], '', cwd);
  const download = async () =>
    folderWith({
      'grades.csv': ENGLISH,
      'all.zip': await zipOf({
        'Ann Lee_4711_assignsubmission_file/game.sh': `cat '${PG}/expected.txt'`,
        '~Cy_Ng_12_assignsubmission_file_/game.sh': '',
      }),
    });

  test('gives the worksheet and the feedback zip, and names a submission without a row', async () => {
    const cwd = await download();
    const { stdout, stderr } = await check(cwd, '--worksheet', 'grades.csv', '--feedback', 'back.zip');
    expect(parse(stdout, { bom: true, columns: true }).map(({ Grade }) => Grade)).toEqual(['30.00', '']);
    expect(stderr).toMatch(/~Cy_Ng has no row.*\n {2}A person should look/s);
    const items = await zipItems(readFileSync(join(cwd, 'back.zip')), 'back.zip', 10);
    expect(items.map(({ path }) => path)).toEqual([
      'Cy Ng_12_assignsubmission_file_feedback.txt',
      'Ann Lee_4711_assignsubmission_file_feedback.txt',
    ]);
    expect(String(await items[1].read())).toContain('Mark: 100 of 100');
    expect(await check(cwd, '--feedback', 'back.zip')).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining('exists already'),
    });
  });

  test('leaves a report to which the teacher has added', async () => {
    const cwd = await download();
    await check(cwd, '--feedback', 'out');
    writeFileSync(join(cwd, 'out/Ann Lee.txt'), 'Well done');
    expect((await check(cwd, '--feedback', 'out')).stderr).toContain('is in Ann Lee (2).txt');
    expect(readdirSync(join(cwd, 'out'))).toEqual(['Ann Lee (2).txt', 'Ann Lee.txt', '_Cy_Ng.txt']);
    expect(readFileSync(join(cwd, 'out/Ann Lee.txt'), 'utf8')).toBe('Well done');
  });
});
