// biome-ignore-all lint/style/noNonNullAssertion: typed arrays in inner loops, read within their bounds
/** Plays a board with a narrow beam, and looks back to see what each position on the way was really worth. */
import { Children, FIELDS, PARENT } from '../../shared/kinds/jewels/solver/children';
import { PARTS } from '../../shared/kinds/jewels/solver/network';
import type { Position } from '../../shared/kinds/jewels/solver/position';
import { Selection } from '../../shared/kinds/jewels/solver/selection';

export interface Lesson {
  readonly ids: Int32Array;
  /** The points on the board. */
  readonly worth: number;
  /** The network's waste, in points. */
  readonly foretold: number;
  /** The least waste among its moves: with hindsight where the beam went on, and as foretold where it did not. */
  target: number;
}

interface Child {
  readonly parents: Lesson[];
  readonly worth: number;
  readonly foretold: number;
  lesson: Lesson | undefined;
}

export class SelfPlay {
  private readonly children: Children;
  private readonly selection: Selection;

  constructor(
    private readonly position: Position,
    private readonly width: number,
  ) {
    this.children = new Children(position.span, width * position.moves.length + 1);
    this.selection = new Selection(position.cols, width);
  }

  /** The positions of each depth. */
  play(start: Int32Array, worth: number): Lesson[][] {
    const { position } = this;
    position.load(start, 0);
    const depths: Lesson[][] = [];
    const broods: Child[][] = [];
    let lessons: Lesson[] = [{ ids: start, worth, foretold: position.waste / PARTS, target: worth }];
    while (lessons.length > 0) {
      const brood = this.expand(lessons);
      depths.push(lessons);
      broods.push(brood);
      lessons = this.keepBest(brood);
    }
    for (const { parents, foretold, lesson } of broods.reverse().flat()) {
      const waste = Math.max(0, lesson?.target ?? foretold);
      for (const parent of parents) parent.target = Math.min(parent.target, waste);
    }
    return depths;
  }

  private expand(lessons: readonly Lesson[]): Child[] {
    const { position, children } = this;
    const ids = new Int32Array(lessons.length * position.span);
    const brood: Child[] = [];
    children.open(ids, 30 * lessons.length);
    lessons.forEach((lesson, parent) => {
      if (position.fullness >= 1) throw new Error('The beam is too wide for the store of columns');
      ids.set(lesson.ids, parent * position.span);
      position.load(lesson.ids, 0);
      for (const move of position.moves.subarray(0, position.listMoves())) {
        const at = children.count * FIELDS;
        children.fields[at + PARENT] = parent;
        const child = children.admit(position.sketch(move, children.fields, at));
        if (child === brood.length) {
          const waste = position.wasteOf(children.fields, at);
          const worth = lesson.worth - position.pointsOf(move);
          children.ratings[child] = waste + position.leanAfter(move);
          brood.push({ parents: [], worth, foretold: waste / PARTS, lesson: undefined });
        }
        brood[child]!.parents.push(lesson);
      }
    });
    return brood;
  }

  private keepBest(brood: readonly Child[]): Lesson[] {
    const { selection, children, position, width } = this;
    return Array.from(selection.chosen.subarray(0, selection.choose(children, width)), (chosen) => {
      const child = brood[chosen]!;
      const ids = new Int32Array(position.span);
      children.write(chosen, ids, 0);
      child.lesson = { ids, worth: child.worth, foretold: child.foretold, target: child.worth };
      return child.lesson;
    });
  }
}
