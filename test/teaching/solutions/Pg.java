import java.util.Scanner;

/** P*G on a two-dimensional array. It echoes its input, draws the board with bars, and leaves the bonus out. */
public class Pg {
  static final Scanner in = new Scanner(System.in);
  static final char[][] board = new char[4][];

  static String ask(String question) {
    String answer = in.nextLine();
    System.out.println(question + "\n" + answer);
    return answer;
  }

  static void print() {
    for (char[] row : board) System.out.println("|" + String.join("|", new String(row).split("")) + "|\n");
  }

  public static void main(String[] args) {
    String[] classic = {"ABGG", "RTFP", "PKVI", "GVJ*"};
    boolean own = ask("Do you want to use the default board configuration?").equals("No");
    int row = 0, col = 0, score = 0;
    for (int r = 0; r < 4; r++) {
      String cells = own ? ask("Enter row " + (r + 1) + " of the board:") : classic[r];
      board[r] = cells.toCharArray();
      if (cells.contains("*")) {
        row = r;
        col = cells.indexOf('*');
      }
    }
    print();
    int moves = Integer.parseInt(ask("How many moves do you want to make?"));
    while (moves-- > 0) {
      String key = ask("Move:");
      int toRow = Math.min(3, Math.max(0, row + (key.equals("Z") ? 1 : key.equals("W") ? -1 : 0)));
      int toCol = Math.min(3, Math.max(0, col + (key.equals("S") ? 1 : key.equals("A") ? -1 : 0)));
      char letter = board[toRow][toCol];
      if (letter == 'G' || letter == 'P') {
        score += letter == 'G' ? 5 : 1;
        letter = 'I';
      }
      board[row][col] = letter;
      row = toRow;
      col = toCol;
      board[row][col] = '*';
      print();
      System.out.println("Total score: " + score + " points.");
    }
  }
}
