/** What students' programs really do, each as a change to one of our solutions, and what it may cost them. */
import { check, jewelsCases, runCheck, sourceOf } from './programs';

jest.setTimeout(600_000);

const only = jewelsCases();
const only2022 = jewelsCases('--edition', '2022');
const A_FEW = /^(long-game|game-ends|rank-between-others|saving.*|plus-left|no-match-is-refused)$/;
const checkC = (changes, flags = []) => check('jewels.c', sourceOf('jewels.c', ...changes), flags);

describe('a program of the 2022 edition, which also crashes on an empty leaderboard,', () => {
  const file = 'jewels2022.py';

  test('passes with the flag', async () => {
    expect(await check(file, sourceOf(file), ['--edition', '2022'])).toMatchObject({ status: 0, failed: [] });
  });

  test('prints just what `cases` writes for that edition', async () => {
    const flags = ['--edition', '2022', '--exact', ...only2022(/^(long-game|rank-between-others|.*-is-refused)$/)];
    expect(await check(file, sourceOf(file), flags)).toMatchObject({ status: 0, passed: 7 });
  });

  test('is pointed to the flag', async () => {
    expect((await runCheck(file, sourceOf(file), only(A_FEW))).stdout).toContain('Check it with --edition 2022');
    expect((await runCheck(file, sourceOf(file), only2022(A_FEW))).stderr).toContain('need --edition 2022');
  });

  test('loses only saving if it adds a newline before its entry, and then trips over the blank line', async () => {
    const source = sourceOf(file, [
      'open("leaderboard.txt", "w").write(f"{text.strip()}\\n{commands[-1]} {total}")',
      'open("leaderboard.txt", "a").write(f"\\n{commands[-1]} {total}")\n[line.split()[1] for line in open("leaderboard.txt")]',
    ]);
    const { failed } = await check(file, source, ['--edition', '2022', ...only2022(A_FEW)]);
    expect(failed.filter(({ topic }) => topic !== 'saving')).toEqual([]);
  });
});

test('a leaderboard that is saved in order of score costs only saving', async () => {
  const sorted = ['fclose(file);', 'fclose(file); system("sort -k2,2nr -o leaderboard.txt leaderboard.txt");'];
  expect((await checkC([sorted])).failedTopics).toEqual(['saving']);
});

test('a middle maths symbol that must go the same way costs the cases about partners', async () => {
  const strict = ['if (!accepts(', 'if ((is_maths(me) && !strchr(directions(near), *d)) || !accepts('];
  expect((await checkC([strict])).failedNames).toEqual(
    ['slash', 'minus', 'plus', 'backslash', 'bar'].map((jewel) => `${jewel}-takes-every-partner`),
  );
});

test('another way to rank a tie costs nothing, unless the open rules are asked for', async () => {
  const ties = [
    ['if (score > total) place++', 'if (score >= total) place++'],
    ['score < high', 'score <= high'],
  ];
  expect((await checkC(ties)).status).toBe(0);
  expect((await checkC(ties, ['--open-rules'])).failedTopics).toEqual(['rank']);
});

test('a crash on an empty leaderboard costs one case', async () => {
  const crash = ['printf("Your rank is', 'if (count == 1) abort(); printf("Your rank is'];
  expect((await checkC([crash])).failedNames).toEqual(['saving-to-an-empty-leaderboard']);
});

test('an exit code after a finished game gets a remark', async () => {
  expect(await checkC([['rank(line, total);\n  return 0', 'rank(line, total);\n  return 1']])).toMatchObject({
    status: 0,
    remarks: [expect.stringContaining('exit code 1')],
  });
});

test('a newline before the entry costs at most saving, also if the program then trips over the blank line', async () => {
  const changes = [
    [`if (last != '\\n') fputc`, 'fputc'],
    ['fclose(file);', `fclose(file); if (last == '\\n') abort();`],
  ];
  expect((await checkC(changes)).failedTopics).toEqual(['saving']);
});

test("a tab after a neighbour's name costs nothing", async () => {
  expect((await checkC([['higher than %s"', 'higher than %s\\t"']], only(/^rank/))).status).toBe(0);
});

test.each(['The maximum point with %d moves is %d', 'With %d moves the maximum is %d point'])(
  "P*G's bonus counts as %j",
  async (sentence) => {
    const source = sourceOf('pg.c', ['The maximum possible score with %d moves is %d', sentence]);
    const { total, bonus } = await check('pg.c', source);
    expect(bonus).toEqual({ right: total, wrong: 0 });
  },
);

test('Java may look for its classes in the current folder, and make a new Scanner for each question', async () => {
  const source = sourceOf(
    'Jewels.java',
    ['Scanner in = new', 'Files.size(Paths.get("Jewels$Wildcard.class"));\nScanner in = new'],
    ['if (!in.hasNextInt())', 'in = new Scanner(System.in);\nif (!in.hasNextInt())'],
    ['rank(in.next(), total)', 'rank(new Scanner(System.in).next(), total)'],
  );
  expect(await check('Jewels.java', source, only(A_FEW))).toMatchObject({ status: 0, failed: [] });
});

describe('the report', () => {
  const reportOf = async (file, change, pattern) =>
    (await runCheck(file, sourceOf(file, change), only(pattern))).stdout;

  test('leads with the topics, and gives a crash once, with its exception and the move that caused it', async () => {
    const unguarded = ['if (game.at(row, col) == null)', 'if (false)'];
    const report = await reportOf('Jewels.java', unguarded, /^(empty-cell-is-refused|off-the-grid|square-left$)/);
    expect(report).toMatch(/^Topic +Passed +Cases\nsquare +1 +1\nrefusals +0 +2 +FAIL\n/);
    expect(report.match(/^FAIL/gm)).toHaveLength(1);
    expect(report).toMatch(/one of 2 cases.*It threw java.lang.NullPointerException.*The answer to move 2 /s);
  });

  test('shows standard error after exit code 0, and gives no advice on printing', async () => {
    const missing = ['fopen("gameGrid.txt", "r");', 'fopen("grid.txt", "r"); if (!file) return perror("grid.txt"), 0;'];
    const report = await reportOf('jewels.c', missing, A_FEW);
    expect(report).toContain('grid.txt: No such file');
    expect(report).not.toContain('Print the grid');
  });

  test('says that a move was refused, and not that its score is missing', async () => {
    const report = await reportOf('jewels.c', [`'S': return "46"`, `'S': return "6"`], /^(empty-grid|square-left)$/);
    expect(report).toContain('seems to have refused it');
    expect(report).not.toContain('"Score"');
  });
});
