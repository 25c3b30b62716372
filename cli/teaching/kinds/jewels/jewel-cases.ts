/** The test cases that follow from the jewels' definitions, so that a new jewel needs nothing here. */
import type { Cell } from '../../../../shared/engine/board';
import { pick, type Random } from '../../../../shared/engine/random';
import { colStep, type Direction, type Jewel, rowStep } from '../../../../shared/kinds/jewels/definitions';
import { type JewelsRules, jewelsRules } from '../../../../shared/kinds/jewels/rules';
import type { Draft } from '../../cases/exercise';
import { shuffled } from '../../lists';
import {
  buildGame,
  DIRECTIONS,
  type Game,
  inTheCentre,
  type Partners,
  type Plan,
  type Selection,
  startOfLine,
  tiled,
} from './case-boards';

/** A case as a game, before it is written out as files. */
export interface GameCase extends Game, Pick<Draft, 'name' | 'rule' | 'extra'> {}

const WORDS: Readonly<Record<Direction, string>> = {
  1: 'up-left',
  2: 'up',
  3: 'up-right',
  4: 'left',
  6: 'right',
  7: 'down-left',
  8: 'down',
  9: 'down-right',
};

/** More lines than this make a board that is hard to read, and hard to keep free of stray lines. */
const MOST_TILES = 8;

/** What the exercise leaves open about the wildcard. gridgames takes all three, and a student may refuse any. */
const OPEN_RULES: Readonly<Record<string, (partners: Partners) => boolean>> = {
  'takes maths symbols': ({ near, far }) => near.family === 'maths' || far.family === 'maths',
  'takes a jewel and then a wildcard': ({ near, far }) => !isWild(near) && isWild(far),
  'takes a pair outside its own directions': ({ near, far, direction }) =>
    !isWild(near) && !isWild(far) && !near.directions.includes(direction),
};

export function isWild(jewel: Jewel): boolean {
  return jewel.family === 'wildcard';
}

function openRulesOf(jewel: Jewel, partners: Partners): string[] {
  return isWild(jewel) ? Object.keys(OPEN_RULES).filter((rule) => OPEN_RULES[rule]?.(partners)) : [];
}

export class JewelCases {
  readonly #rules: JewelsRules;
  readonly #random: Random;
  readonly #jewel: Jewel;
  /** Every pair that the jewel accepts, in every direction, its own or not. */
  readonly #accepted: readonly Partners[];
  /** The accepted pairs that depend on no open rule. */
  readonly #settled: readonly Partners[];

  constructor(rules: JewelsRules, random: Random, jewel: Jewel) {
    this.#rules = rules;
    this.#random = random;
    this.#jewel = jewel;
    this.#accepted = DIRECTIONS.flatMap((direction) =>
      rules.jewels.flatMap((near) =>
        rules.jewels.filter((far) => jewel.accepts(near, far)).map((far) => ({ direction, near, far })),
      ),
    );
    this.#settled = this.#accepted.filter((partners) => openRulesOf(jewel, partners).length === 0);
  }

  all(): GameCase[] {
    return [
      ...this.#directions(),
      ...this.#orders(),
      ...this.#otherDirections(),
      ...this.#acceptedPartners(),
      ...this.#refusedPartners(),
      ...this.#edges(),
      ...this.#openRules(),
    ];
  }

  /** Selects the jewel where it stands between two partners that it would accept. */
  inTheMiddle(): Selection {
    const partners = this.#plainPartners(pick(this.#random, this.#jewel.directions));
    return this.#selection({ ...partners, farSteps: -1 }, { row: 1, col: 1 });
  }

  #directions(): GameCase[] {
    const { directions, points } = this.#jewel;
    return directions.map((direction) => {
      const rule = `takes a line going ${WORDS[direction]}. It is worth ${points}, and a triple earns the sum of its jewels`;
      const plan = (): Plan => inTheCentre(this.#jewel, [this.#plainPartners(direction)]);
      return this.#case(WORDS[direction], rule, plan);
    });
  }

  /** Leaves out an order that cannot be seen: five triangles in a column leave the same two, whichever three go. */
  #orders(): GameCase[] {
    const { directions } = this.#jewel;
    const order = directions.map((direction) => WORDS[direction]).join(', ');
    return directions.flatMap((first, index) =>
      directions.slice(index + 1).flatMap((second) => {
        const name = `${WORDS[first]} before ${WORDS[second]}`;
        const plan = (): Plan => inTheCentre(this.#jewel, [this.#partners(first), this.#partners(second)]);
        const wrong = jewelsRules(
          this.#rules.jewels.map((jewel) => (jewel === this.#jewel ? { ...jewel, directions: [second] } : jewel)),
        );
        for (let tries = 0; tries < 50; tries++) {
          const found = this.#case(name, `tries ${name}, and takes only the first line that fits (${order})`, plan);
          const result = (rules: JewelsRules): string | undefined => {
            const step = rules.apply(found.board, { row: 2, col: 2 });
            return step.ok ? step.value.board.join() : undefined;
          };
          if (result(wrong) !== result(this.#rules)) return [found];
        }
        return [];
      }),
    );
  }

  #otherDirections(): GameCase[] {
    const { directions } = this.#jewel;
    const others = DIRECTIONS.filter((direction) => !directions.includes(direction));
    if (others.length === 0) return [];
    const rule = `takes no line in any direction but ${directions.map((direction) => WORDS[direction]).join(', ')}`;
    const partners = (): Partners[] => others.map((direction) => this.#partners(direction));
    return [this.#case('refuses other directions', rule, () => inTheCentre(this.#jewel, partners()))];
  }

  /** Each partner appears once as the nearer jewel and once as the farther. Trying every pair would take too many lines. */
  #acceptedPartners(): GameCase[] {
    const own = this.#settled.filter(({ direction }) => this.#jewel.directions.includes(direction));
    const choose = (among: readonly Partners[]): Selection[] => {
      const seen = new Set<string>();
      return shuffled(this.#random, among).flatMap((partners) => {
        const { near, far } = partners;
        const alike = near.family === far.family;
        const known = seen.size;
        seen.add(`near ${near.symbol} ${alike}`).add(`far ${far.symbol} ${alike}`);
        return seen.size > known ? this.#selection(partners) : [];
      });
    };
    const count = choose(own).length;
    const parts = count < 2 ? 0 : Math.ceil((count - 1) / MOST_TILES);
    return Array.from({ length: parts }, (_, part) => {
      const among = own.filter(({ far }) => this.#rules.jewels.indexOf(far) % parts === part);
      const name = `takes every partner${part > 0 ? ` ${part + 1}` : ''}`;
      return this.#case(name, `takes ${this.#jewel.needs}, whichever way those go themselves`, () =>
        tiled(choose(among)),
      );
    });
  }

  /** One jewel stands for each family. The lines vary in direction, since programs often have separate code for each. */
  #refusedPartners(): GameCase[] {
    const jewel = this.#jewel;
    const families = [...new Map(shuffled(this.#random, this.#rules.jewels).map((one) => [one.family, one])).values()];
    const pairs = families.flatMap((near) => families.map((far) => ({ near, far })));
    const refused = pairs.filter(({ near, far }) => !jewel.accepts(near, far));
    const wrongNear = refused.filter(({ far }) => jewel.accepts(far, far));
    const wrongFar = refused.filter(({ near, far }) => jewel.accepts(near, near) && !jewel.accepts(far, far));
    const mixed = [...wrongNear, ...wrongFar];
    const groups: [string, typeof mixed][] = [['refuses one wrong partner', mixed.slice(0, MOST_TILES)]];
    for (let from = MOST_TILES, part = 1; from < mixed.length; from += MOST_TILES, part++) {
      groups.push([`refuses more wrong partners${part > 1 ? ` ${part}` : ''}`, mixed.slice(from, from + MOST_TILES)]);
    }
    groups.push(['refuses a wrong pair', refused.filter(({ near, far }) => near === far)]);
    return groups.flatMap(([name, group]) => {
      const selections = group.map((pair, index) =>
        this.#selection({ ...pair, direction: jewel.directions[index % jewel.directions.length] ?? 1 }),
      );
      const rule = `takes nothing but ${jewel.needs}`;
      return group.length === 0 ? [] : this.#case(name, rule, () => tiled(shuffled(this.#random, selections)));
    });
  }

  /** The board is a strip three cells wide. Every line across it runs one cell off the edge, except one that fits. */
  #edges(): GameCase[] {
    const { directions } = this.#jewel;
    const strips = [
      { edges: 'the sides', shape: 'tall', crossing: directions.filter(colStep), middle: { col: 1 } },
      { edges: 'the top and bottom', shape: 'wide', crossing: directions.filter(rowStep), middle: { row: 1 } },
    ] as const;
    return strips.flatMap(({ edges, shape, crossing, middle }) => {
      const rule = `finds no line that runs off ${edges} of the grid, and then goes on to its next direction`;
      const offTheGrid = (direction: Direction): Selection =>
        this.#selection(this.#plainPartners(direction), { ...startOfLine(direction), ...middle });
      const fromTheEdge = (direction: Direction): Selection => this.#selection(this.#plainPartners(direction));
      const plan = (): Plan =>
        tiled(shuffled(this.#random, [...crossing.map(offTheGrid), ...crossing.slice(-1).map(fromTheEdge)]), shape);
      return crossing.length === 0 ? [] : this.#case(`stops at ${edges}`, rule, plan);
    });
  }

  #openRules(): GameCase[] {
    return Object.keys(OPEN_RULES).flatMap((rule) => {
      const lines = this.#accepted.filter((partners) => openRulesOf(this.#jewel, partners).join() === rule);
      const plan = (): Plan => tiled(Array.from({ length: 4 }, () => this.#selection(pick(this.#random, lines))));
      return lines.length === 0 ? [] : { ...this.#case(rule, rule, plan), extra: 'open-rules' };
    });
  }

  /**
   * Many programs wrongly require the middle jewel to go in the line's direction too. Choosing such a middle jewel
   * keeps that mistake from failing cases that are not about partners.
   */
  #partners(direction: Direction): Partners {
    return this.#preferring(direction, ({ near }) => near.directions.includes(direction));
  }

  /** Picks two more of the same jewel. A wildcard gets a pair of another jewel, since more wildcards form stray lines. */
  #plainPartners(direction: Direction): Partners {
    const jewel = this.#jewel;
    return this.#preferring(
      direction,
      ({ near, far }) => near === far && (isWild(jewel) ? !isWild(near) : near === jewel),
    );
  }

  #preferring(direction: Direction, isPreferred: (partners: Partners) => boolean): Partners {
    const all = this.#settled.filter((partners) => partners.direction === direction);
    return pick(this.#random, all.some(isPreferred) ? all.filter(isPreferred) : all);
  }

  #selection(partners: Partners, cell: Cell = startOfLine(partners.direction)): Selection {
    return { cell, jewel: this.#jewel, partners: [partners] };
  }

  #case(name: string, rule: string, plan: () => Plan): GameCase {
    const jewel = this.#jewel;
    const game = buildGame(this.#rules, this.#random, plan);
    return { ...game, name: `${jewel.name} ${name}`, rule: `The ${jewel.name} (${jewel.symbol}) ${rule}.` };
  }
}
