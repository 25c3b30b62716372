/* P*G on one flat array, with the bonus by trying every line. It echoes nothing and prints no blank lines. */
#include <stdio.h>
#include <string.h>

static int move(char *board, char key) {
  int star = strchr(board, '*') - board, row = star / 4, col = star % 4;
  if (key == 'A') col--;
  if (key == 'S') col++;
  if (key == 'W') row--;
  if (key == 'Z') row++;
  if (row < 0 || row > 3 || col < 0 || col > 3) return 0;
  char letter = board[row * 4 + col];
  int points = letter == 'G' ? 5 : letter == 'P' ? 1 : 0;
  board[star] = points ? 'I' : letter;
  board[row * 4 + col] = '*';
  return points;
}

static int best(const char *board, int moves) {
  int most = 0;
  for (const char *key = "ASWZ"; moves > 0 && *key; key++) {
    char copy[17];
    strcpy(copy, board);
    int points = move(copy, *key);
    points += best(copy, moves - 1);
    if (points > most) most = points;
  }
  return most;
}

static void show(const char *board) {
  for (int row = 0; row < 4; row++) printf("%.4s\n", board + 4 * row);
}

int main(void) {
  char board[17] = "ABGGRTFPPKVIGVJ*", start[17], answer[16], key;
  int limit, total = 0;
  printf("Default board? ");
  if (scanf("%15s", answer) != 1) return 1;
  for (int row = 0; answer[0] == 'N' && row < 4; row++) {
    printf("Row %d: ", row + 1);
    if (scanf("%4s", board + 4 * row) != 1) return 1;
  }
  strcpy(start, board);
  show(board);
  printf("How many moves? ");
  if (scanf("%d", &limit) != 1) return 1;
  for (int made = 0; made < limit && scanf(" %c", &key) == 1; made++) {
    total += move(board, key);
    show(board);
    printf("Your total score is %d\n", total);
  }
  printf("The maximum possible score with %d moves is %d\n", limit, best(start, limit));
  return 0;
}
