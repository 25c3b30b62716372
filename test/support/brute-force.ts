/** What a challenge and a review claim, worked out through a kind's plain rules alone. */
export function bruteForce(kind) {
  // Plain letters of P*G are all made alike, or no two lines would meet.
  const keyOf = (board) => (kind.name === 'pg' ? board.join().replace(/[^GP*,]/g, 'I') : board.join());
  const remembering = (work) => {
    const known = new Map();
    return (board, ...rest) => {
      const key = `${keyOf(board)} ${rest}`;
      if (!known.has(key)) known.set(key, work(board, ...rest));
      return known.get(key);
    };
  };
  const allSteps = remembering((board) => kind.legalMoves(board).map((move) => kind.apply(board, move).value));
  const steps = (board, left) => (left === 0 ? [] : allSteps(board));

  /** The most that `left` moves can earn. Without a move limit, `left` is Infinity. */
  const best = remembering((board, left) =>
    Math.max(0, ...steps(board, left).map((step) => step.points + best(step.board, left - 1))),
  );

  const lookAhead = remembering((board, left, depth) => {
    const run = Math.min(depth, left);
    const richest = steps(board, left).filter((step) => step.points + best(step.board, run - 1) === best(board, run));
    return Math.max(0, ...richest.map((step) => step.points + lookAhead(step.board, left - 1, depth)));
  });

  return { best, lookAhead };
}
