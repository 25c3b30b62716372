import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jewelsExercise } from '../../../cli/teaching/kinds/jewels/exercise';
import { pgExercise } from '../../../cli/teaching/kinds/pg/exercise';

const expectedOf = (name) => readFileSync(join(__dirname, '../cases', name, 'expected.txt'), 'utf8');
const outputOf = (stdout) => ({ stdout, stderr: '' });
const without = (pattern) => (text) => text.replace(pattern, '');
const replaced = (right, wrong) => (text) => text.replace(right, wrong);
const noBlankLines = replaced(/\n+/g, '\n');

describe('Jewels', () => {
  const compare = (name, change) => jewelsExercise().compare(expectedOf(name), outputOf(change(expectedOf(name))));
  const noEcho = replaced(/(game: |name: ).*\n/g, '$1');
  const gridOf = (text, index) => text.match(/(^[DSTW ]+\n){10}/gm)[index];

  test.each([
    ['no echo', noEcho],
    ['a grid on the line of its prompt', (text) => noEcho(noBlankLines(text))],
    ['no prompts at all', without(/^(Select|Game grid|Enter name).*\n/gm)],
    ['an introduction', replaced(/^/, 'Diamonds score 30 points each!\n')],
    ['other prompts', replaced(/Select.*game:/g, 'Row and column?')],
    ['blank lines between the rows', replaced(/\n/g, '\n\n')],
    ['CRLF and trailing blanks', replaced(/\n/g, ' \r\n')],
    ['no full stops', without(/\.$/gm)],
    ['more full stops', replaced(/^Your rank.*/m, '$&.')],
    ['the clauses the other way round', replaced(/score is (.*) and (.*)/, 'score is $2 and $1')],
    ['clauses split by a comma', replaced(' and ', ', your score is ')],
    ['a sentence for each clause', replaced(/, your score is (.*) and (.*)/, '. You are $1! You are $2.')],
    ['other words for a refusal', replaced(/^(No match|Please).*/gm, 'Nothing goes with this jewel: S')],
    ['a score of 0 for a refusal', replaced(/^(No match|Please).*/gm, 'Score: 0 points')],
  ])('%s does not count', (_, change) => {
    for (const name of ['jewels-classic', 'jewels-warnings', 'jewels-every-jewel', 'jewels-ties']) {
      expect(compare(name, change)).toBeUndefined();
    }
  });

  describe.each([
    ['one blank between cells', (cells) => cells.join(' ')],
    ['two blanks between cells', (cells) => cells.join('  ')],
    ['nothing between cells', (cells) => cells.join('')],
    ['an indent', (cells) => `    ${cells.join(' ')}`],
  ])('a grid with %s', (_, join) => {
    const respaced = replaced(/^[-DSTW/+\\| ]+$/gm, (row) => join([...row].filter((_, index) => index % 2 === 0)));

    test.each(['Move: ', 'Your move ', 'Pick a jewel (row col). '])(
      'is read on the line of the prompt %j',
      (prompt) => {
        const change = (text) => noBlankLines(respaced(text)).replace(/^Select.*\n/gm, prompt);
        for (const name of ['jewels-classic', 'jewels-every-jewel']) expect(compare(name, change)).toBeUndefined();
      },
    );

    test('is wrong where a jewel has slid into a gap', () => {
      const change = (text) => respaced(text.replace('D D S   W S D T W S', 'D D S W S D T W S'));
      expect(compare('jewels-classic', change).where).toBe('The grid after move 1 (7 3)');
    });
  });

  describe.each([
    ['before each row', (row, n) => `${n} ${row}`],
    ['after a word', (row, n) => `Row ${n}: ${row}`],
    ['after each row', (row, n) => `${row.padEnd(19)}  ${n}`],
  ])('a number %s', (_, number) => {
    const numbered = replaced(/(^[DSTW ]+\n){10}/gm, (grid) => `${grid.split('\n', 10).map(number).join('\n')}\n`);

    test('does not count, also on the line of a prompt', () => {
      expect(compare('jewels-classic', numbered)).toBeUndefined();
      expect(compare('jewels-classic', (text) => noEcho(noBlankLines(numbered(text))))).toBeUndefined();
    });

    test('is told from a total of 0', () => {
      const expected = `${gridOf(expectedOf('jewels-classic'), 0)}Total: 0\n`;
      expect(jewelsExercise().compare(expected, outputOf(numbered(expected)))).toBeUndefined();
    });
  });

  test('a score that cannot be found comes with the words to print', () => {
    const difference = compare('jewels-classic', replaced(/^Score:/gm, 'You earned'));
    expect(difference).toMatchObject({ came: '(nothing)', hint: expect.stringContaining('the word "Score"') });
  });

  test('a grid printed again after a refusal does not count', () => {
    expect(compare('jewels-warnings', (text) => text.replace(/^Please.*\n/gm, `$&${gridOf(text, 1)}`))).toBeUndefined();
  });

  test.each([
    ['The starting grid', replaced('D D S T W S D T W S', 'D D S T W S D T W')],
    ['The grid after move 1 (7 3)', replaced('D D S   W S D T W S', 'D D S W S D T W S')],
    ['The score for move 2 (5 8)', replaced('Score: 40', 'Score: 35')],
    ['The score for move 1 (7 3)', without(/^Score.*\n/gm)],
    ['The total', replaced('Total score: 85', 'Total score: 40')],
    ['The rank', replaced('5/15', '5/14')],
    ['The rank', replaced('ELVIS', 'ELVI')],
    ['The rank', replaced('higher', 'lower')],
    ['The rank', without(/ and 10 points.*/)],
    ['The starting grid', () => ''],
  ])('%s is named when it is wrong', (where, change) => {
    expect(compare('jewels-classic', (text) => noEcho(change(text))).where).toBe(where);
  });

  test('a move that should have been refused is named, though nothing is echoed', () => {
    const difference = compare('jewels-warnings', (text) => {
      const lastColumn = [...'   STSTSSS'];
      const grid = gridOf(text, 0).replace(/.$/gm, () => lastColumn.shift());
      return noEcho(text.replace(/^No match.*\n/m, `${grid}Score: 45\n`));
    });
    expect(difference).toMatchObject({ where: 'The answer to move 1 (6 9)', expected: '(a refusal)' });
  });

  test('a refusal needs some message, on either stream', () => {
    const expected = expectedOf('jewels-classic').replace(/Select.*5 8/, 'end the game: 0 3\nNo\n$&');
    const stdout = expectedOf('jewels-classic')
      .replace('Game grid:', '')
      .replace(/Select.*5 8/, '$&\n$&');
    expect(jewelsExercise().compare(expected, { stdout, stderr: '' }).where).toBe('The answer to move 2 (0 3)');
    expect(jewelsExercise().compare(expected, { stdout, stderr: 'No' })).toBeUndefined();
  });
});

describe('P*G', () => {
  const expected = expectedOf('pg-custom-board');
  const noEcho = (text) => text.replace(/([?:] ?)(No|3|[A-Z*]{4})\n/g, '$1').replace(/^[ASWZ]\n/gm, '');

  test.each([
    ['no echo', noEcho],
    ['an echo on its own line', replaced(/(board: )/g, '$1\n')],
    ['no headings or blank lines', (text) => noBlankLines(noEcho(text).replace(/This is.*\n/g, ''))],
    ['bars between the cells', replaced(/^([A-Z*])([A-Z*])([A-Z*])([A-Z*])$/gm, '|$1|$2|$3|$4|')],
    ['no full stops', without(/\.$/gm)],
    ['other instructions', replaced(/Make a move.*/, 'G gives 5 points, P gives 1.')],
    ['a total before the first move', replaced('How many', 'Your total score is 0\nHow many')],
  ])('%s does not count', (_, change) => {
    const output = outputOf(change(expected));
    expect([pgExercise.compare(expected, output), pgExercise.compareBonus(expected, output)]).toEqual([
      undefined,
      'right',
    ]);
  });

  test.each([
    ['The starting board', replaced('now:\nPPGG', 'now:\nPPGA')],
    ['The board after move 3 (S)', replaced('O*PP', 'I*PP')],
    ['The total after move 1 (Z)', replaced('score is 5', 'score is 1')],
    ['The board after the last move', replaced('Thank', 'PPGG\nIXXO\nOI*P\nKJHG\nThank')],
  ])('%s is named when it is wrong', (where, change) => {
    expect(pgExercise.compare(expected, outputOf(noEcho(change(expected)))).where).toBe(where);
  });

  test.each([
    ['left out', without(/The maximum.*/)],
    ['right', replaced(/The maximum.*/, 'Best score: 7 in 3 moves')],
    [expect.objectContaining({ expected: '7', came: '6' }), replaced('is 7', 'is 6')],
  ])('the bonus is judged apart from the rest (%#)', (bonus, change) => {
    const output = outputOf(change(expected));
    expect([pgExercise.compare(expected, output), pgExercise.compareBonus(expected, output)]).toEqual([
      undefined,
      bonus,
    ]);
  });
});
