import java.io.IOException;
import java.nio.file.*;
import java.util.*;

/**
 * Jewels with a class for each jewel and a list for each column. It refuses the three open triples, answers a refused
 * move with the grid and a score of 0, and names the higher neighbour first.
 */
public class Jewels {
  enum Way {
    NW(-1, -1), N(-1, 0), NE(-1, 1), W(0, -1), E(0, 1), SW(1, -1), S(1, 0), SE(1, 1);

    final int down, right;

    Way(int down, int right) {
      this.down = down;
      this.right = right;
    }
  }

  static class Jewel {
    final String symbol;
    final int points;
    final List<Way> ways;

    Jewel(String symbol, int points, Way... ways) {
      this.symbol = symbol;
      this.points = points;
      this.ways = Arrays.asList(ways);
    }

    boolean takes(Jewel near, Jewel far, Way way) {
      return near == this && far == this;
    }
  }

  static class Maths extends Jewel {
    Maths(String symbol, Way... ways) {
      super(symbol, 20, ways);
    }

    boolean takes(Jewel near, Jewel far, Way way) {
      return near instanceof Maths && far instanceof Maths;
    }
  }

  static class Wildcard extends Jewel {
    Wildcard() {
      super("W", 10, Way.N, Way.S, Way.W, Way.E, Way.NW, Way.SE, Way.NE, Way.SW);
    }

    boolean takes(Jewel near, Jewel far, Way way) {
      if (far instanceof Maths) return false;
      return near == this || (near == far && near.ways.contains(way));
    }
  }

  static final Jewel[] KINDS = {
    new Jewel("D", 30, Way.NW, Way.SE, Way.NE, Way.SW),
    new Jewel("S", 15, Way.W, Way.E),
    new Jewel("T", 15, Way.N, Way.S),
    new Wildcard(),
    new Maths("/", Way.NE, Way.SW),
    new Maths("-", Way.W, Way.E),
    new Maths("+", Way.W, Way.E, Way.N, Way.S),
    new Maths("\\", Way.NW, Way.SE),
    new Maths("|", Way.N, Way.S),
  };

  /** Each from the top down. */
  final List<List<Jewel>> columns = new ArrayList<>();

  Jewels(List<String> lines) {
    for (String line : lines) {
      String[] cells = line.trim().split(" ");
      for (int col = 0; col < cells.length; col++) {
        if (col == columns.size()) columns.add(new ArrayList<>());
        for (Jewel kind : KINDS) if (kind.symbol.equals(cells[col])) columns.get(col).add(kind);
      }
    }
  }

  Jewel at(int row, int col) {
    try {
      return columns.get(col).get(row);
    } catch (IndexOutOfBoundsException offTheGrid) {
      return null;
    }
  }

  int select(int row, int col) {
    Jewel jewel = at(row, col);
    for (Way way : jewel.ways) {
      Jewel near = at(row + way.down, col + way.right), far = at(row + 2 * way.down, col + 2 * way.right);
      if (near == null || far == null || !jewel.takes(near, far, way)) continue;
      for (int i = 0; i < 3; i++) columns.get(col + i * way.right).set(row + i * way.down, null);
      for (List<Jewel> column : columns) column.sort((a, b) -> Boolean.compare(a != null, b != null));
      return jewel.points + near.points + far.points;
    }
    return 0;
  }

  void print() {
    StringBuilder text = new StringBuilder("\nThe grid:\n");
    for (int row = 0; row < columns.get(0).size(); row++) {
      for (List<Jewel> column : columns) text.append(' ').append(column.get(row) == null ? " " : column.get(row).symbol);
      text.append("\r\n");
    }
    System.out.println(text);
  }

  static void rank(String name, int total) throws IOException {
    Path path = Paths.get("leaderboard.txt");
    List<String> lines = new ArrayList<>(Files.readAllLines(path));
    TreeMap<Integer, String> holders = new TreeMap<>();
    int rank = 1;
    for (String line : lines) {
      String[] words = line.split(" ");
      holders.putIfAbsent(Integer.parseInt(words[1]), words[0]);
      if (Integer.parseInt(words[1]) > total) rank++;
    }
    lines.add(name + " " + total);
    Files.write(path, String.join("\r\n", lines).getBytes());
    StringJoiner clauses = new StringJoiner(" and ", ", your score is ", "").setEmptyValue("");
    Integer above = holders.higherKey(total), below = holders.lowerKey(total);
    if (above != null) clauses.add((above - total) + " points lower than " + holders.get(above));
    if (below != null) clauses.add((total - below) + " points higher than " + holders.get(below));
    System.out.println("\nYour rank is " + rank + "/" + lines.size() + clauses + "\n\nGood bye!");
  }

  public static void main(String[] args) throws IOException {
    Jewels game = new Jewels(Files.readAllLines(Paths.get("gameGrid.txt")));
    Scanner in = new Scanner(System.in);
    int total = 0;
    game.print();
    while (true) {
      System.out.println("Your move, or E?");
      if (!in.hasNextInt()) break;
      int row = in.nextInt(), col = in.nextInt();
      if (game.at(row, col) == null) {
        System.out.println("There is no jewel at " + row + " " + col);
        continue;
      }
      int points = game.select(row, col);
      total += points;
      game.print();
      System.out.println("Score: " + points + " points");
    }
    in.next();
    System.out.println("Total score: " + total + " points\n\nWho played?");
    rank(in.next(), total);
  }
}
