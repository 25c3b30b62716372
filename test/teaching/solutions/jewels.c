/* Jewels with tables and global arrays. It echoes nothing, prints no blank lines, and takes the three open triples. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char grid[64][64];
static int rows, cols;

static int is_maths(char c) { return c && strchr("/-+\\|", c); }
static char family(char c) { return is_maths(c) ? 'M' : c; }

static int points(char c) {
  switch (c) {
    case 'D': return 30;
    case 'S': return 15;
    case 'T': return 15;
    case 'W': return 10;
    default: return 20;
  }
}

static const char *directions(char c) {
  switch (c) {
    case 'D': return "1937";
    case 'S': return "46";
    case 'T': return "28";
    case 'W': return "28461937";
    case '/': return "37";
    case '-': return "46";
    case '+': return "4628";
    case '\\': return "19";
    case '|': return "28";
    default: return "";
  }
}

static int inside(int r, int c) { return r >= 0 && r < rows && c >= 0 && c < cols; }
static char at(int r, int c) { return inside(r, c) ? grid[r][c] : ' '; }

static int accepts(char me, char near, char far) {
  if (near == ' ' || far == ' ') return 0;
  if (me == 'W') return family(near) == family(far) || near == 'W' || far == 'W';
  return family(near) == family(me) && family(far) == family(me);
}

static void fall(void) {
  for (int c = 0; c < cols; c++)
    for (int pass = 0; pass < 3; pass++)
      for (int r = rows - 1; r > 0; r--)
        if (grid[r][c] == ' ') {
          grid[r][c] = grid[r - 1][c];
          grid[r - 1][c] = ' ';
        }
}

static int take(int r, int c) {
  char me = grid[r][c];
  for (const char *d = directions(me); *d; d++) {
    int dr = (*d - '1') / 3 - 1, dc = (*d - '1') % 3 - 1;
    char near = at(r + dr, c + dc), far = at(r + 2 * dr, c + 2 * dc);
    if (!accepts(me, near, far)) continue;
    for (int i = 0; i < 3; i++) grid[r + i * dr][c + i * dc] = ' ';
    fall();
    return points(me) + points(near) + points(far);
  }
  return 0;
}

static void show(void) {
  for (int r = 0; r < rows; r++) {
    for (int c = 0; c < cols; c++) printf("%c ", grid[r][c]);
    puts("");
  }
}

static void rank(const char *name, int total) {
  char other[64], above[64] = "", below[64] = "";
  int score, place = 1, count = 1, high = 0, low = 0, last = '\n';
  FILE *file = fopen("leaderboard.txt", "a+");
  rewind(file);
  while (fscanf(file, "%63s %d", other, &score) == 2) {
    count++;
    if (score > total) place++;
    if (score > total && (!*above || score < high)) high = score, strcpy(above, other);
    if (score < total && (!*below || score > low)) low = score, strcpy(below, other);
  }
  if (fseek(file, -1, SEEK_END) == 0) last = fgetc(file);
  fseek(file, 0, SEEK_END);
  if (last != '\n') fputc('\n', file);
  fprintf(file, "%s %d\n", name, total);
  fclose(file);
  printf("Your rank is %d/%d", place, count);
  if (*above || *below) printf(", your score is ");
  if (*below) printf("%d points higher than %s", total - low, below);
  if (*above && *below) printf(" and ");
  if (*above) printf("%d points lower than %s", high - total, above);
  puts(".");
}

int main(void) {
  char line[256];
  int total = 0;
  FILE *file = fopen("gameGrid.txt", "r");
  for (; fgets(line, sizeof line, file); rows++) {
    cols = 0;
    for (char *cell = strtok(line, " \r\n"); cell; cell = strtok(NULL, " \r\n")) grid[rows][cols++] = *cell;
  }
  show();
  for (;;) {
    int r, c, earned;
    printf("Select coordinate or enter E to end the game: ");
    if (!fgets(line, sizeof line, stdin) || line[0] == 'E') break;
    if (sscanf(line, "%d %d", &r, &c) != 2 || at(r, c) == ' ') {
      puts("Please enter a valid coordinate");
    } else if ((earned = take(r, c)) == 0) {
      puts("Nothing matches there");
    } else {
      total += earned;
      show();
      printf("Score: %d points\n", earned);
    }
  }
  printf("Total score: %d points\nEnter name: ", total);
  if (scanf("%63s", line) != 1) return 1;
  rank(line, total);
  return 0;
}
