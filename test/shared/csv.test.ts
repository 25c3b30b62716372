import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'csv-parse/sync';
import { buildSync } from 'esbuild';
import fc from 'fast-check';

// Bundled as for the page, and run where none of Node's globals exist.
const entryPoints = [join(__dirname, '../../shared/text/csv.ts')];
const [bundle] = buildSync({ entryPoints, bundle: true, write: false, globalName: 'csv' }).outputFiles;
const { formatCsv } = runInNewContext(`${bundle.text}; csv`, { self: {} });

test('names are quoted, numbers stay numbers, and null is empty', () => {
  const rows = [
    ['name', 'score', 'note'],
    ['Ann', -5, 'fine'],
    ['Zoë "Z"', null, '=1;+2'],
  ];
  expect(formatCsv(rows)).toBe(`\ufeffname,score,note\r\n"Ann",-5,fine\r\n"Zoë ""Z""",,"'=1;'+2"\r\n`);
});

test('any text reads back as one cell, and never starts a formula', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'=+-@＝;," \t\r\naé💎') }), (text) => {
      const [[cell, last]] = parse(formatCsv([[text, 1]]), { bom: true });
      expect([cell.replaceAll("'", ''), last]).toEqual([text, '1']);
      expect(cell).not.toMatch(/(^|;)[\s"]*[=+\-@＝]/);
    }),
    { numRuns: 500 },
  );
});
