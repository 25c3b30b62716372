import { Readable } from 'node:stream';
import fc from 'fast-check';
import { CommandError } from '../../../cli/command';
import { playJewels } from '../../../cli/kinds/jewels/command';
import { playPg } from '../../../cli/kinds/pg/command';
import { Dialogue } from '../../../cli/terminal/dialogue';
import { jewelsRules } from '../../../shared/kinds/jewels/rules';
import { ENCODERS, savedForms } from '../../support/saved-forms';

const rules = jewelsRules();
const save = async ({ name, score }) => `saved <${name}> ${score}`;
const jewelsOn = (board) => (dialogue) => playJewels(dialogue, rules, board, save);
const jewels = jewelsOn(rules.classic);

async function talk(game, input, screen = {}) {
  let output = '';
  const streams = {
    input: Readable.from([input].flat().map((chunk) => Buffer.from(chunk))),
    typed: false,
    coloured: false,
    async write(text) {
      output += text;
    },
    ...screen,
  };
  const error = await Dialogue.run(streams, game).catch((caught) => caught);
  return { output, error, lines: output.split('\n') };
}

describe('a command file', () => {
  test.each([
    ['Jewels', jewels, [['7', '3'], ['5', '8'], ['e'], ['Zoë Jo']], /(?<=(?:game|name): ).*/g, 'saved <Zoë Jo> 85'],
    [
      'P*G',
      playPg,
      [['no'], ...['PPGG', '*XXO', 'GOPP', 'KJHG'].map((row) => [...row]), ['2'], ['w'], ['S']],
      /(?<=configuration\?|board: |make\? ).*|.*(?=\nThis is)/g,
      'Your total score is 2.',
    ],
  ])('of %s plays the same in every layout, line end and encoding', async (_, game, table, echoes, result) => {
    const forms = savedForms(table);
    const clean = (await talk(game, forms[0][1])).output;
    expect(clean).toContain(result);
    for (const [form, bytes] of forms) {
      const { output } = await talk(game, bytes);
      expect([form, output.replace(echoes, '')]).toEqual([form, clean.replace(echoes, '')]);
    }
  });

  // The bytes of č and Ċ in UTF-16 include those of CR and LF.
  test.each([...Object.keys(ENCODERS)])('in %s may arrive a byte at a time', async (encoding) => {
    const name = encoding === 'Windows-1252' ? 'Zoë€' : 'čĊ💎';
    const bytes = [...ENCODERS[encoding](`7 3\r\nE\r${name}`)].map((byte) => Buffer.of(byte));
    expect((await talk(jewels, bytes)).lines).toContain(`saved <${name}> 45`);
  });

  test.each(['7.0,3.0', '"7.00","3.00"', '7,0;3,0', '7,00\t3,00', '7.0 3'])(
    'reads the move %j as 7 3',
    async (move) => {
      expect((await talk(jewels, `${move}\nE\nAnn`)).lines).toContain('saved <Ann> 45');
    },
  );

  test.each([
    ['6,0;', 'No match at 6 0, please select another coordinate'],
    ['6.0,0.0', 'No match at 6 0, please select another coordinate'],
    ['7.0', 'Please enter a valid coordinate'],
    ['7.5,3.0', 'Please enter a valid coordinate'],
    ['7,0,3', 'Please enter a valid coordinate'],
  ])('answers %j with: %s', async (move, reply) => {
    expect((await talk(jewelsOn(Array(10).fill('DSTD')), `${move}\nE\nAnn`)).lines).toContain(reply);
  });

  test('reads a limit of 2.0 as 2, and does not guess at 1.000', async () => {
    const { lines } = await talk(playPg, 'Yes\n1.000\n2.0\nW\nW');
    expect(lines).toContain('Please enter a whole number from 0 to 1000.');
    expect(lines).toContain('The maximum possible score with 2 moves is 1.');
  });

  test('has a mistyped first answer refused, not dropped as a title', async () => {
    expect((await talk(jewels, 'seven\nE\nA')).lines).toContain('Please enter a valid coordinate');
    expect((await talk(playPg, 'Yes:\ny\n0')).lines).toContain('Please answer Yes or No.');
  });

  test.each([
    ['7 3\nE\n\n', /input ended/],
    ['\x7fELF\0\0\n', /binary/],
    ['7'.repeat(70_000), /64 KB/],
  ])('that cannot be played records nothing (%#)', async (input, message) => {
    const { output, error } = await talk(jewels, input);
    expect(error.message).toMatch(message);
    expect(output).toMatch(/(game|name): \n$/);
  });

  test('of any bytes ends in a game or a plain error, with no control character echoed', async () => {
    const answers = fc.constantFrom('y', 'n', '2', 'w', 'E', '7 3', '0 0', 'AB*G', 'GGPP', '\x1b[2J', '\x9b');
    const files = fc.array(fc.oneof(answers, fc.string({ unit: 'binary' })), { size: 'medium' });
    const inputs = fc.oneof(
      fc.uint8Array(),
      files.map((lines) => lines.join('\n')),
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(jewels, playPg), inputs, async (game, input) => {
        const { output, error } = await talk(game, input);
        if (error) expect(error).toBeInstanceOf(CommandError);
        expect(output).not.toMatch(/[^\P{Cc}\n\t]/u);
      }),
      { numRuns: 500 },
    );
  });
});

describe('P*G', () => {
  test('gives one reason for each unusable answer, and asks again', async () => {
    const board = 'ABGG\nRTFP\nPKVI\n';
    const { output } = await talk(playPg, `maybe\nno\nAB1G\n${board}GVJI\n${board}GVJ*\n-1\n1001\n1.5\n1\nWW\nw`);
    expect(output).toContain('?maybe\nPlease answer Yes or No.\nDo you want');
    expect(output).toContain('AB1G\nUnknown symbol "1" (use the letters A to Z and one *).\nEnter row 1');
    expect(output).toContain('GVJI\nThe board needs exactly one *, and has none.\nEnter row 1');
    expect(output.match(/Please enter a whole number from 0 to 1000\.\nHow many/g)).toHaveLength(3);
    expect(output).toMatch(/WW\nThat is not a move\..*\nw\nThis is/);
    expect(output).toMatch(/with 1 move is 0\.\n$/);
  });

  test('with a limit of 0 prints the instructions and ends', async () => {
    expect((await talk(playPg, 'y\n0')).output).toMatch(
      /Z for Down\.\n\nThank you for playing this game\.\nThe maximum possible score with 0 moves is 0\.\n$/,
    );
  });

  test('plays 1,000 moves on a board of nothing but prizes', async () => {
    const { lines } = await talk(playPg, `n\n*GGG\nGGGG\nGGGG\nGGGG\n1000\n${'a\n'.repeat(1000)}`);
    expect(lines.at(-2)).toBe('The maximum possible score with 1000 moves is 75.');
  });
});

describe('Jewels', () => {
  test('goes on until E when no triple is left', async () => {
    const { output } = await talk(jewelsOn(['SSSD']), '0 0\n0 3\n0 0\nE\nA');
    expect(output).toMatch(/No match at 0 3, please select another coordinate\n.*\nPlease enter a valid coordinate\n/);
    expect(output).toContain('saved <A> 45');
  });

  test('asks again for a name that cannot be used', async () => {
    const { output } = await talk(jewels, `E\n${'x'.repeat(33)}\nA\x07\nE`);
    expect(output).toMatch(
      /1 to 32 characters\nEnter name: AU\+0007\n.*control characters\nEnter name: E\nsaved <E> 0/,
    );
  });
});

describe('on a terminal', () => {
  test('nothing is echoed, and a blank line gets the prompt again', async () => {
    const prompt = 'Select coordinate or enter E to end the game: ';
    const { output } = await talk(jewels, ['\n', 'E\r\n', 'Ann\r\n'], { typed: true });
    expect(output).toContain(`\n\n${prompt}${prompt}\nTotal score: 0 points.\n\nEnter name: saved <Ann> 0`);
  });

  test.each([
    [jewels, '7 3\nE\nA', 4],
    [playPg, 'y\n1\nw', 3],
  ])('colour changes neither layout nor words (%#)', async (game, input, colours) => {
    const pieces = (await talk(game, input, { coloured: true })).output.split('\x1b');
    expect(new Set(pieces.flatMap((piece) => piece.match(/^\[1;3\dm/) ?? [])).size).toBe(colours);
    expect(pieces.map((piece) => piece.replace(/^\[[\d;]+m/, '')).join('')).toBe((await talk(game, input)).output);
  });
});
