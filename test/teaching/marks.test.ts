/** Programs that are correct but for one thing, and the mark and the feedback that each should get. */
import { folderWith, runCommand } from '../support/run';
import { check, jewelsCases, runCheck, sourceOf } from './programs';

jest.setTimeout(600_000);

const only = jewelsCases();
const only2022 = jewelsCases('--edition', '2022');
const checkC = (changes, flags = []) => check('jewels.c', sourceOf('jewels.c', ...changes), flags);
const reportOf = async (file, changes, flags) => (await runCheck(file, sourceOf(file, ...changes), flags)).stdout;
const NO_RANK = ['  rank(line, total);', ''];
const SHOW_ROW = 'for (int c = 0; c < cols; c++) printf("%c ", grid[r][c]);';

describe('the mark of a program that', () => {
  test('prints only the prompts is 0, and a person should look', async () => {
    const source = `#include <stdio.h>
      int main(void) {
        char line[99];
        do printf("Select coordinate or enter E to end the game: "); while (fgets(line, 99, stdin) && *line != 'E');
        puts("Total score: 0 points\\nEnter name: \\nGood bye!");
      }`;
    expect(await check('jewels.c', source)).toMatchObject({ mark: 0, review: expect.stringContaining('should look') });
  });

  test('refuses every move holds nothing for the moves that it rightly refuses', async () => {
    const { topics } = await checkC([['if (!accepts(', 'if (1 || !accepts(']], only(/^(triangle|.*refused)/));
    expect(topics.map(({ passed }) => passed)).toEqual([0, 0, 0]);
  });

  test('never lets jewels fall is 80 to 86', async () => {
    const { mark, review } = await checkC([['    fall();', '']]);
    expect([mark >= 80 && mark <= 86 ? 'within' : mark, review]).toEqual(['within', undefined]);
  });

  test('has no rank and saves nothing is 80, or what --weights makes it', async () => {
    expect((await checkC([NO_RANK])).mark).toBe(80);
    const some = only(/^(rank-first|square-left|saving-keeps)/);
    expect((await checkC([NO_RANK], [...some, '--weights', 'jewels=30, saving=0'])).mark).toBe(75);
  });

  test('works only on 10 × 10 is at least 85, and it is told why', async () => {
    const { mark, remarks } = await checkC([
      ['  show();\n  for', '  if (rows != 10 || cols != 10) abort();\n  show();\n  for'],
    ]);
    expect(mark).toBeGreaterThanOrEqual(85);
    expect(remarks).toEqual([expect.stringContaining('10 × 10')]);
  });

  test.each([
    ['before each row', 'printf("%d ", r);', '', () => []],
    ['in a frame', 'printf("%2d | ", r);', 'printf("| %d", r);', () => only(/^(long|tall|wide|bar|empty)/)],
    ['from 1, with a colon', 'printf("%d: ", r + 1);', '', () => only(/^(long|tall|wide|minus|empty)/)],
  ])('prints numbers %s is 100', async (_, before, after, flags) => {
    const heading = ['show(void) {', 'show(void) { for (int c = 0; c < cols; c++) printf(" %d", c); puts("");'];
    const { mark, failedNames } = await checkC([heading, [SHOW_ROW, before + SHOW_ROW + after]], flags());
    expect([mark, failedNames]).toEqual([100, []]);
  });

  test.each([
    ['says "points" once', ['%d points lower than', '%d lower than']],
    ['puts a tab between two sentences', ['" and "', '"\\tYour score is "']],
  ])('%s about its rank is 100', async (_, change) => {
    expect((await checkC([change], only(/^rank/))).mark).toBe(100);
  });

  test.each([
    ['prints no board', [['printf("%.4s\\n", board + 4 * row);', ';']], 0],
    ['numbers its rows', [['"%.4s\\n", board', '"%d %.4s\\n", row + 1, board']], 100],
    ['wraps round at one edge', [['col--;', 'col = (col + 3) % 4;']], expect.closeTo(93, -1)],
  ])('in P*G %s', async (_, changes, mark) => {
    expect((await check('pg.c', sourceOf('pg.c', ...changes))).mark).toEqual(mark);
  });
});

describe('a program that hangs', () => {
  const HANG = ['#include <string.h>', '#include <string.h>\n#include <unistd.h>'];

  test('on every case gets eight of them', async () => {
    const { mark, cases, remarks, review } = await checkC(
      [HANG, ['  int total = 0;', '  int total = pause();']],
      ['--timeout', '0.2'],
    );
    expect([mark, cases.filter(({ hung }) => hung).length, remarks[0], review]).toEqual([
      0,
      8,
      expect.stringContaining('145 more were not run'),
      expect.stringContaining('ended early'),
    ]);
  });

  test('on one jewel keeps the other topics', async () => {
    const hang = ['  char me = grid[r][c];', `  char me = grid[r][c]; if (me == 'W') pause();`];
    const flags = [...only(/^(wildcard-up|rank|saving)/), '--timeout', '2'];
    expect((await checkC([HANG, hang], flags)).failedTopics).toEqual(['wildcard']);
  });

  test('only after its game keeps its marks, and is not waited for', async () => {
    const hang = ['rank(line, total);\n  return 0', 'rank(line, total);\n  fflush(stdout);\n  return pause()'];
    const { mark, remarks } = await checkC([HANG, hang], [...only(/^diamond/), '--timeout', '2']);
    expect([mark, remarks.join()]).toEqual([100, expect.stringContaining('after 0.4 seconds')]);
  });
});

describe('the feedback', () => {
  test('shows the grid and the input of a crash at the start', async () => {
    const report = await reportOf(
      'jewels.c',
      [['int total = 0;', 'int total = 0; abort();']],
      only(/^fall-after-a-row/),
    );
    expect(report).toMatch(/SIGABRT.*gameGrid.txt +leaderboard.txt +input.txt\n +D T \+ W .* Bo 2 +3 0\n/s);
  });

  test('shows the leaderboard of a wrong rank, and quotes the sentence as it was printed', async () => {
    const changes = [
      ['count = 1', 'count = 0'],
      ['Your rank is %d/%d', 'Rank: %d of %d'],
    ];
    expect(await reportOf('jewels.c', changes, only(/^rank-first/))).toMatch(
      /Rank: 1 of 3, your score is.*Cy 9.*Di 15/s,
    );
  });

  test('shows a wrong fall to a program whose jewels never fall, and not a refusal that followed from it', async () => {
    const report = await reportOf('jewels.c', [['    fall();', '']], only(/^(empty-grid|fall-after)/));
    expect(report).toMatch(/one of 4 cases.*fall straight down/s);
    expect(report).not.toContain('refused');
  });

  test('does not blame debugging text for a missing rank', async () => {
    const report = await reportOf('jewels.c', [[NO_RANK[0], 'fputs("debug", stderr);']], only(/^rank-first/));
    expect(report).toMatch(/The rank is wrong.*Print 1 \+.*debug/s);
  });

  test('quotes the output in which it finds no grid', async () => {
    const report = await reportOf('jewels.c', [['"%c ", grid', '"[%c]", grid']], only(/^fall-after-a-row/));
    expect(report).toContain('[D][T][+][W]');
    expect(report).not.toContain('(nothing)');
  });

  test('names monitoring.txt to a 2022 program that prints its grid on the console', async () => {
    const change = ['said.append("\\n".join(lines))', 'print("\\n".join(lines))'];
    const some = /^square-(left|right)$/;
    const report = await reportOf('jewels2022.py', [change], ['--edition', '2022', ...only2022(some)]);
    expect(report).toContain('with the grids, to monitoring.txt');
    expect(await reportOf('jewels2022.py', [change], only(some))).toMatch(/monitoring.txt.*--edition 2022/);
  });

  test('does not show a later move’s grid for a move that was wrongly refused', async () => {
    const change = ['  char me = grid[r][c];', '  char me = grid[r][c]; if (r == 1) return 0;'];
    const { failed } = await checkC([change], only(/^fall-twice/));
    expect(failed[0].difference).toMatchObject({
      where: 'The grid after move 1 (1 0)',
      came: '(no grid for this move)',
    });
  });

  test('in the CSV names a missing file before what followed from it, and an empty program as empty', async () => {
    const cwd = folderWith({
      'Ann.java': `class Ann { public static void main(String[] args) {
        java.util.Scanner in = null;
        try { in = new java.util.Scanner(new java.io.File("grid.txt")); } catch (Exception e) { e.printStackTrace(); }
        in.next();
      } }`,
      'Bo.c': 'int main(void) {}',
    });
    const flags = only(/^(rank-without-a-move|square-left|plus-left)$/);
    const { stdout } = await runCommand(['check', 'jewels', '--timeout', '60', ...flags, '--each', '.'], '', cwd);
    expect(stdout).toMatch(
      /Ann,.*FileNotFoundException: grid.txt.*\r\nBo,.*The program printed nothing\..*,0,A person should look/,
    );
  });
});
