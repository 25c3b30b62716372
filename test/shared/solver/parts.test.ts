import fc from 'fast-check';
import { JEWELS } from '../../../shared/kinds/jewels/definitions';
import { CHANGED_AT, CHANGED_IDS, Children, FIELDS, PARENT } from '../../../shared/kinds/jewels/solver/children';
import { JewelCodes } from '../../../shared/kinds/jewels/solver/codes';
import { Features, WEIGHT_COUNT } from '../../../shared/kinds/jewels/solver/features';
import { formatWeights, parseWeights } from '../../../shared/kinds/jewels/solver/network';
import { Position } from '../../../shared/kinds/jewels/solver/position';
import { standInFor } from '../../../shared/kinds/jewels/solver/stand-ins';
import stored from '../../../shared/kinds/jewels/solver/weights.json';

const weights = parseWeights(stored);

test('the stored weights are as many as the features, and survive a round trip', () => {
  expect(weights).toHaveLength(WEIGHT_COUNT);
  expect(formatWeights(weights)).toBe(stored);
});

test('each of the nine jewels stands in for itself', () => {
  const standIns = JEWELS.slice(0, 9).map((jewel) => standInFor(jewel, JEWELS));
  expect(standIns).toMatchObject(standIns.map((_, type) => ({ type, surplus: 0 })));
});

test('while a proof is at stake, positions with one hash are still told apart', () => {
  const children = new Children(4, 100);
  const admit = (parent, changedAt, ids) => {
    const at = children.count * FIELDS;
    children.fields[at + PARENT] = parent;
    children.fields[at + CHANGED_AT] = changedAt;
    children.fields.set(ids, at + CHANGED_IDS);
    return children.admit(7);
  };
  children.open(Int32Array.of(1, 1, 1, 2, 3, 1, 1, 1), 0);
  for (let id = 0; id < 50; id++) expect(admit(0, 0, [3, id, 5])).toBe(id);
  expect(admit(1, 1, [9, 5, 2])).toBe(9);
  expect(admit(1, 1, [9, 5, 4])).toBe(50);
});

test('a mirrored position is rated as its mirror image', () => {
  const codes = new JewelCodes(JEWELS);
  const wasteOf = (board, turns) => {
    const position = new Position(codes, new Features(codes), weights, 3, 4);
    for (let turn = 0; turn < turns; turn++) position.mirror();
    position.load(position.idsOf(codes.columnsOf(board)), 0);
    return position.waste;
  };
  const board = ['DS/.', 'W+T-', '|DSW'];
  expect(wasteOf(board, 1)).toBe(wasteOf(['.\\SD', '-T+W', 'WSD|'], 0));
  expect(wasteOf(board, 1)).not.toBe(wasteOf(board, 0));
  expect(wasteOf(board, 2)).toBe(wasteOf(board, 0));
});

test("a child's waste, worked out from its parent, is that of the whole position", () => {
  const codes = new JewelCodes(JEWELS);
  const position = new Position(codes, new Features(codes), weights, 14, 6);
  const column = fc.uint8Array({ min: 1, max: 9, maxLength: 14, size: 'max' });
  const fields = new Int32Array(FIELDS);
  let checked = 0;
  fc.assert(
    fc.property(fc.array(column, { minLength: 6, maxLength: 6 }), (columns) => {
      const parent = position.idsOf(columns);
      position.load(parent, 0);
      for (const move of position.moves.slice(0, position.listMoves())) {
        position.load(parent, 0);
        position.writeChild(move, fields, 0);
        const waste = position.wasteOf(fields, 0);
        const child = parent.slice();
        child.set(fields.subarray(CHANGED_IDS), fields[CHANGED_AT]);
        position.load(child, 0);
        expect(waste).toBe(position.waste);
        checked++;
      }
    }),
  );
  expect(checked).toBeGreaterThan(200);
});
